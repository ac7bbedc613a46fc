#include "base/decimal.h"
#include "base/words.h"
#include "import/designer/designer.h"

#define KEY(name, member)                                                                                              \
    { name, offsetof(mote_designer, member) }
#define VARIED(name, variance_name, member) KEY(name, member.base), KEY(variance_name, member.variance)
#define CHANNEL(name, index)                                                                                           \
    VARIED("startColor" name, "startColorVariance" name, color[START][index]),                                         \
        VARIED("finishColor" name, "finishColorVariance" name, color[FINISH][index])

static const struct {
    const char *name;
    size_t offset;
} numbers[] = {
    KEY("maxParticles", capacity),
    KEY("duration", duration),
    KEY("emitterType", emitter_type),
    KEY("positionType", position_type),
    KEY("yCoordFlipped", y_flipped),
    KEY("blendFuncSource", blend_source),
    KEY("blendFuncDestination", blend_destination),
    KEY("sourcePositionVariancex", box[0]),
    KEY("sourcePositionVariancey", box[1]),
    KEY("gravityx", gravity[0]),
    KEY("gravityy", gravity[1]),
    VARIED("particleLifespan", "particleLifespanVariance", life),
    VARIED("angle", "angleVariance", angle),
    VARIED("speed", "speedVariance", speed),
    VARIED("radialAcceleration", "radialAccelVariance", radial),
    KEY("radialAccelerationVariance", radial.variance),
    VARIED("tangentialAcceleration", "tangentialAccelVariance", tangential),
    KEY("tangentialAccelerationVariance", tangential.variance),
    VARIED("rotatePerSecond", "rotatePerSecondVariance", turn_rate),
    VARIED("startParticleSize", "startParticleSizeVariance", size[START]),
    VARIED("finishParticleSize", "finishParticleSizeVariance", size[FINISH]),
    VARIED("rotationStart", "rotationStartVariance", rotation[START]),
    VARIED("rotationEnd", "rotationEndVariance", rotation[FINISH]),
    VARIED("maxRadius", "maxRadiusVariance", radius[START]),
    VARIED("minRadius", "minRadiusVariance", radius[FINISH]),
    CHANNEL("Red", 0),
    CHANNEL("Green", 1),
    CHANNEL("Blue", 2),
    CHANNEL("Alpha", 3),
};

/* These say nothing about how the effect looks. */
static const char *const editor_keys[] = {"sourcePositionx", "sourcePositiony", "absolutePosition", "configName",
                                          "version"};

static const char spaces[] = " \t\r\n";

static bool parse_number(const char *text, double *value) {
    text += strspn(text, spaces);
    bool is_true = mote_words_equal(text, "true");
    *value = is_true;
    if (!*text || is_true || mote_words_equal(text, "false")) return true;
    const char *digits = text + (*text == '-' || *text == '+');
    size_t length = mote_decimal_parse(digits, strlen(digits), value);
    bool fits = *value <= LARGEST_NUMBER;
    if (*text == '-') *value = -*value;
    return length && fits && !digits[length + strspn(digits + length, spaces)];
}

static bool set_texture(mote_designer *designer, const char **field, const char *prefix, const char *value,
                        mote_place place) {
    value += strspn(value, spaces);
    if (!*value) return true;
    size_t length = strlen(value);
    while (strchr(spaces, value[length - 1])) length--;
    designer->texture.place = place;
    *field = mote_importer_format(designer->importer, "%s%.*s", prefix, (int)length, value);
    return true;
}

bool mote_designer_set(mote_designer *designer, const char *key, const char *value, mote_place place) {
    if (mote_words_equal(key, "textureFileName"))
        return set_texture(designer, &designer->texture.path, "", value, place);
    if (mote_words_equal(key, "textureImageData"))
        return set_texture(designer, &designer->texture.data, "data:;base64,", value, place);
    if (mote_words_equal(key, "maxParticles")) designer->has_capacity = true;

    double number;
    bool is_number = parse_number(value, &number);
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        if (!mote_words_equal(key, numbers[i].name)) continue;
        memcpy((char *)designer + numbers[i].offset, &number, sizeof number);
        return is_number ||
               mote_importer_refuse(designer->importer, place,
                                    "%s is \"%s\"; it must be a number such as 12 or -0.5, and no more than 1e9",
                                    numbers[i].name, mote_excerpt_of(value, strlen(value)).text);
    }
    for (int i = 0; i < COUNT_OF(editor_keys); i++) {
        if (mote_words_equal(key, editor_keys[i])) return true;
    }
    if (!is_number || number != 0) {
        mote_importer_warn(designer->importer, place, "\"%s\" is not a key of Particle Designer's, and is left out",
                           mote_excerpt_of(key, strlen(key)).text);
    }
    return true;
}
