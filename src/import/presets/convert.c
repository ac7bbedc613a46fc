/* A preset as an emitter of points. */
#include "import/presets/presets.h"

#include <math.h>

static void write_emit(mote_writer *writer, const mote_preset *preset, size_t offset) {
    double rate = clamp(preset->rate, 0, MOST_BIRTHS), duration = fmax(preset->duration, 0);
    if (rate != preset->rate) {
        mote_importer_warn(writer->importer, offset, "particlesPerSecond must be from 0 to 100 million; it becomes %s",
                           mote_number_phrase(rate).text);
    }
    if (preset->life > duration) {
        mote_writer_key(writer, "capacity: %s", mote_number_phrase(clamp(round(rate * duration), 1, MOST_BIRTHS)).text);
    }
    if (preset->endless != 0 || isinf(duration)) {
        mote_writer_key(writer, "emit: { rate: %s }", mote_number_phrase(rate).text);
    } else {
        mote_writer_key(writer, "emit: { rate: %s, duration: %s }", mote_number_phrase(rate).text,
                        mote_number_phrase(duration).text);
    }
}

static void write_start(mote_writer *writer, const mote_preset *preset) {
    mote_range position = preset->ranges[PRESET_POSITION], speed = preset->ranges[PRESET_SPEED];
    bool centered = position.base[0] == 0 && position.base[1] == 0 && position.base[2] == 0;
    mote_phrase center =
        centered ? (mote_phrase){""} : mote_phrase_of(", center: %s", mote_numbers_phrase(position.base, 3).text);

    mote_phrase zone = mote_phrase_of("\"point\"%s", center.text);
    bool is_sphere = preset->position_shape == SHAPE_SPHERE,
         is_point = is_sphere ? preset->radius == 0 : !mote_range_varies(position);
    if (!is_point && is_sphere) {
        zone = mote_phrase_of("\"sphere\"%s, radius: %s, shell: true", center.text,
                              mote_number_phrase(fabs(preset->radius)).text);
    } else if (!is_point) {
        zone = mote_phrase_of("\"box\"%s, size: %s", center.text, mote_numbers_phrase(position.spread, 3).text);
    }
    if (!is_point || !centered) mote_writer_item(writer, "{ type: \"position\", zone: { type: %s } },", zone.text);

    if (preset->velocity_shape != SHAPE_SPHERE) {
        mote_writer_module(writer, "velocity", preset->ranges[PRESET_VELOCITY], 0);
    } else if (!mote_range_is(speed, 0)) {
        mote_writer_item(writer, "{ type: \"radial_velocity\", speed: %s%s },", mote_range_phrase(speed).text,
                         center.text);
    }
}

/* A size, colour or opacity. A hue may be any number, since it wraps. */
static mote_phrase look_phrase(mote_preset_quantity look, mote_range range) {
    if (look == PRESET_COLOR) range.base[0] -= range.base[0] < 0 || range.base[0] > 1 ? floor(range.base[0]) : 0;
    return mote_bounded_phrase(range, 0, look == PRESET_SIZE ? INFINITY : 1);
}

static void write_looks(mote_writer *writer, const mote_preset *preset) {
    const mote_range *ranges = preset->ranges;
    /* That engine turns clockwise, and mixes up its units. */
    mote_writer_module(writer, "angle", mote_range_scaled(ranges[PRESET_ANGLE], -180 / PI), 0);
    mote_writer_module(writer, "spin", mote_range_scaled(ranges[PRESET_SPIN], -1), 0);
    mote_writer_module(writer, "spin_acceleration", mote_range_scaled(ranges[PRESET_SPIN_ACCELERATION], -PI / 180), 0);

    if (!preset->tweens[PRESET_SIZE].count && !mote_range_is(ranges[PRESET_SIZE], 1)) {
        mote_writer_item(writer, "{ type: \"size\", value: %s },", look_phrase(PRESET_SIZE, ranges[PRESET_SIZE]).text);
    }
    mote_range color = ranges[PRESET_COLOR], opacity = ranges[PRESET_OPACITY];
    if (!preset->tweens[PRESET_COLOR].count && color.base[2] - color.spread[2] / 2 < 1) {
        mote_writer_item(writer, "{ type: \"color\", model: \"hsl\", value: %s },",
                         look_phrase(PRESET_COLOR, color).text);
    }
    if (!preset->tweens[PRESET_OPACITY].count && opacity.base[0] - opacity.spread[0] / 2 < 1) {
        mote_writer_item(writer, "{ type: \"opacity\", value: %s },", look_phrase(PRESET_OPACITY, opacity).text);
    }
}

static mote_phrase key_phrase(mote_preset_quantity look, mote_tween_key key) {
    int count = look == PRESET_COLOR ? 3 : 1;
    for (int i = look == PRESET_COLOR; i < count; i++)
        key.value[i] = clamp(key.value[i], 0, look == PRESET_SIZE ? INFINITY : 1);
    return mote_phrase_of("[%s, %s]", mote_number_phrase(key.time).text, mote_numbers_phrase(key.value, count).text);
}

static void write_tween(mote_writer *writer, const char *type, const mote_preset *preset, mote_preset_quantity look) {
    enum { SHORT_LINE = 56, LONG_LINE = 90 };
    const mote_tween *tween = &preset->tweens[look];
    if (!tween->count) return;
    mote_phrase opening = mote_phrase_of("{ type: \"%s\", %svalue: { over: \"age\", keys: [", type,
                                         look == PRESET_COLOR ? "model: \"hsl\", " : "");
    mote_phrase line = key_phrase(look, tween->keys[0]);
    int next = 1;
    for (; next < tween->count && strlen(line.text) <= SHORT_LINE; next++) {
        line = mote_phrase_of("%s, %s", line.text, key_phrase(look, tween->keys[next]).text);
    }
    if (strlen(line.text) <= SHORT_LINE) {
        mote_writer_item(writer, "%s%s] } },", opening.text, line.text);
        return;
    }
    mote_writer_item(writer, "%s", opening.text);
    for (; next < tween->count; next++) {
        mote_phrase key = key_phrase(look, tween->keys[next]);
        bool full = strlen(line.text) > LONG_LINE;
        if (full) mote_writer_item(writer, "  %s,", line.text);
        line = full ? key : mote_phrase_of("%s, %s", line.text, key.text);
    }
    mote_writer_item(writer, "  %s,", line.text);
    mote_writer_item(writer, "] } },");
}

static const char *blend_fields(mote_importer *importer, const mote_preset *preset, size_t offset) {
    if (preset->blending == BLENDING_NORMAL) return "";
    if (preset->blending == BLENDING_ADDITIVE) return "blend: \"add\", depth_test: false";
    if (preset->blending == BLENDING_MULTIPLY) return "blend: \"multiply\", depth_test: false";
    mote_importer_warn(importer, offset, "Mote has no blend like this blendStyle; \"alpha\" stands in");
    return "depth_test: false";
}

bool mote_preset_convert(mote_importer *importer, mote_found_effect effect) {
    mote_preset preset;
    mote_writer writer;
    if (!mote_preset_read(importer, effect.offset, &preset) ||
        !mote_writer_begin(&writer, importer, effect.name, "a three.js ParticleEngine preset", &preset.texture)) {
        return false;
    }
    if (!preset.tweens[PRESET_SIZE].count && mote_range_is(preset.ranges[PRESET_SIZE], 0)) {
        mote_importer_warn(importer, effect.offset, "%s has no sizeBase or sizeTween above 0, so it draws nothing",
                           effect.name);
    }
    write_emit(&writer, &preset, effect.offset);

    mote_writer_section(&writer, "init: [");
    mote_writer_module(&writer, "life", number_range(fmax(preset.life, 0), 0), INFINITY);
    write_start(&writer, &preset);
    write_looks(&writer, &preset);

    mote_writer_section(&writer, "update: [");
    mote_writer_module(&writer, "accelerate", preset.ranges[PRESET_ACCELERATION], 0);
    write_tween(&writer, "scale", &preset, PRESET_SIZE);
    write_tween(&writer, "tint", &preset, PRESET_COLOR);
    write_tween(&writer, "fade", &preset, PRESET_OPACITY);
    return mote_writer_finish(&writer, "type: \"point\", attenuation: 300",
                              blend_fields(importer, &preset, effect.offset), "");
}
