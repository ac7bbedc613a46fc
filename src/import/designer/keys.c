#include "base/decimal.h"
#include "base/words.h"
#include "import/designer/designer.h"

#define KEY(mode, name, member)                                                                                        \
    { name, offsetof(mote_designer, member), mode##_MODE }
#define VARIED(mode, name, variance_name, member)                                                                      \
    KEY(mode, name, member.base), KEY(mode, variance_name, member.variance)
#define CHANNEL(name, index)                                                                                           \
    VARIED(EITHER, "startColor" name, "startColorVariance" name, color[START][index]),                                 \
        VARIED(EITHER, "finishColor" name, "finishColorVariance" name, color[FINISH][index])

static const struct {
    const char *name;
    size_t offset;
    int mode; /* that reads it */
} numbers[] = {
    KEY(EITHER, "maxParticles", capacity),
    KEY(EITHER, "rotation", turn),
    KEY(EITHER, "duration", duration),
    KEY(EITHER, "emitterType", emitter_type),
    KEY(EITHER, "positionType", position_type),
    KEY(EITHER, "yCoordFlipped", y_flipped),
    KEY(EITHER, "blendFuncSource", blend_source),
    KEY(EITHER, "blendFuncDestination", blend_destination),
    KEY(GRAVITY, "sourcePositionVariancex", box[0]),
    KEY(GRAVITY, "sourcePositionVariancey", box[1]),
    KEY(GRAVITY, "gravityx", gravity[0]),
    KEY(GRAVITY, "gravityy", gravity[1]),
    VARIED(EITHER, "particleLifespan", "particleLifespanVariance", life),
    VARIED(EITHER, "angle", "angleVariance", angle),
    VARIED(GRAVITY, "speed", "speedVariance", speed),
    VARIED(GRAVITY, "radialAcceleration", "radialAccelVariance", radial),
    KEY(GRAVITY, "radialAccelerationVariance", radial.variance),
    VARIED(GRAVITY, "tangentialAcceleration", "tangentialAccelVariance", tangential),
    KEY(GRAVITY, "tangentialAccelerationVariance", tangential.variance),
    VARIED(RADIUS, "rotatePerSecond", "rotatePerSecondVariance", turn_rate),
    VARIED(EITHER, "startParticleSize", "startParticleSizeVariance", size[START]),
    VARIED(EITHER, "finishParticleSize", "finishParticleSizeVariance", size[FINISH]),
    VARIED(EITHER, "rotationStart", "rotationStartVariance", rotation[START]),
    VARIED(EITHER, "rotationEnd", "rotationEndVariance", rotation[FINISH]),
    VARIED(RADIUS, "maxRadius", "maxRadiusVariance", radius[START]),
    VARIED(RADIUS, "minRadius", "minRadiusVariance", radius[FINISH]),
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

static bool refuse_number(const mote_designer *designer, const char *key, const char *value, mote_place place) {
    return mote_importer_refuse(designer->importer, place,
                                "%s is \"%s\"; it must be a number such as 12 or -0.5, and no more than 1e9", key,
                                excerpt_of(value).text);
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
        if (numbers[i].offset == offsetof(mote_designer, turn) && !designer->is_felgo) continue;
        if (is_number) {
            memcpy((char *)designer + numbers[i].offset, &number, sizeof number);
        } else if (numbers[i].mode == EITHER_MODE) {
            return refuse_number(designer, numbers[i].name, value, place);
        } else if (!designer->junk[numbers[i].mode].key) {
            designer->junk[numbers[i].mode].key = numbers[i].name;
            designer->junk[numbers[i].mode].value =
                mote_importer_format(designer->importer, "%s", excerpt_of(value).text);
            designer->junk[numbers[i].mode].place = place;
        }
        return true;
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

bool mote_designer_check(mote_designer *designer) {
    mote_importer *importer = designer->importer;
    int mode = is_radius_mode(designer);
    if (designer->junk[mode].key)
        return refuse_number(designer, designer->junk[mode].key, designer->junk[mode].value,
                             designer->junk[mode].place);
    if (!designer->has_capacity) {
        return mote_importer_refuse(importer, NOWHERE, "it has no maxParticles, so it is not a particle effect%s",
                                    designer->is_pex ? "" : "; it may be a sprite sheet");
    }
    designer->capacity = floor(designer->capacity);
    if (designer->capacity < 1 || designer->capacity > MOST_BIRTHS) {
        return mote_importer_refuse(importer, NOWHERE, "maxParticles is %s; it must be from 1 to 100 million",
                                    mote_number_text(designer->capacity).text);
    }
    if (designer->emitter_type != 0 && !is_radius_mode(designer)) {
        return mote_importer_refuse(importer, NOWHERE, "emitterType is %s; it must be 0 (gravity) or 1 (radius)",
                                    mote_number_text(designer->emitter_type).text);
    }
    return true;
}
