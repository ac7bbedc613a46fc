/* A preset as an emitter of points. */
#include "import/draft.h"
#include "import/presets/presets.h"
#include "import/presets/tokens.h"

static void add_emission(mote_emitter_draft *emitter, const mote_preset *preset, mote_place place) {
    mote_importer *importer = emitter->importer;
    double rate = clamp(preset->rate, 0, MOST_BIRTHS), duration = fmax(preset->duration, 0);
    if (rate != preset->rate) {
        mote_importer_warn(importer, place, "particlesPerSecond must be from 0 to 100 million; it becomes %s",
                           mote_number_text(rate).text);
    }
    if (preset->life > duration)
        mote_json_add(importer, emitter->keys, "capacity: %g", clamp(round(rate * duration), 1, MOST_BIRTHS));
    mote_json_add(importer, emitter->emit, "rate: %g", rate);
    if (preset->endless == 0 && !isinf(duration)) mote_json_add(importer, emitter->emit, "duration: %g", duration);
}

static void add_start(mote_emitter_draft *emitter, const mote_preset *preset) {
    mote_importer *importer = emitter->importer;
    mote_range position = preset->ranges[PRESET_POSITION], speed = preset->ranges[PRESET_SPEED];
    bool centered = position.base[0] == 0 && position.base[1] == 0 && position.base[2] == 0;
    mote_json *center = centered ? NULL : mote_json_numbers(importer, position.base, 3);

    mote_json *zone = center ? mote_json_of(importer, "{type: 'point', center: %v}", center) : NULL;
    if (preset->position_shape == SHAPE_SPHERE && preset->radius != 0) {
        zone = mote_json_of(importer, "{type: 'sphere', center: %v, radius: %g, shell: true}", center,
                            fabs(preset->radius));
    } else if (preset->position_shape != SHAPE_SPHERE && mote_range_varies(position)) {
        zone = mote_json_of(importer, "{type: 'box', center: %v, size: %v}", center,
                            mote_json_numbers(importer, position.spread, 3));
    }
    if (zone) mote_json_add(importer, emitter->init, "{type: 'position', zone: %v}", zone);

    if (preset->velocity_shape != SHAPE_SPHERE) {
        mote_add_init(emitter, "velocity", mote_range_unless(importer, preset->ranges[PRESET_VELOCITY], 0));
    } else if (!mote_range_is(speed, 0)) {
        mote_json_add(importer, emitter->init, "{type: 'radial_velocity', speed: %v, center: %v}",
                      mote_range_json(importer, speed), center);
    }
}

static void add_turn(mote_emitter_draft *emitter, const char *type, mote_range range, double factor) {
    mote_add_init(emitter, type, mote_range_unless(emitter->importer, mote_range_scaled(range, factor), 0));
}

static void add_looks(mote_emitter_draft *emitter, const mote_preset *preset) {
    mote_importer *importer = emitter->importer;
    const mote_range *ranges = preset->ranges;
    /* That engine turns clockwise, and mixes up its units. */
    add_turn(emitter, "angle", ranges[PRESET_ANGLE], -180 / PI);
    add_turn(emitter, "spin", ranges[PRESET_SPIN], -1);
    add_turn(emitter, "spin_acceleration", ranges[PRESET_SPIN_ACCELERATION], -PI / 180);

    mote_range size = mote_range_bounded(ranges[PRESET_SIZE], 0, INFINITY);
    if (!preset->tweens[PRESET_SIZE].count) mote_add_init(emitter, "size", mote_range_unless(importer, size, 1));
    mote_range color = ranges[PRESET_COLOR], opacity = ranges[PRESET_OPACITY];
    if (!preset->tweens[PRESET_COLOR].count && color.base[2] - color.spread[2] / 2 < 1) {
        if (!is_within(color.base[0], 0, 1)) color.base[0] -= floor(color.base[0]); /* a hue wraps */
        mote_json_add(importer, emitter->init, "{type: 'color', model: 'hsl', value: %v}",
                      mote_range_json(importer, mote_range_bounded(color, 0, 1)));
    }
    if (!preset->tweens[PRESET_OPACITY].count && opacity.base[0] - opacity.spread[0] / 2 < 1)
        mote_add_init(emitter, "opacity", mote_range_json(importer, mote_range_bounded(opacity, 0, 1)));
}

static void add_tween(mote_emitter_draft *emitter, const char *type, const mote_preset *preset,
                      mote_preset_quantity look) {
    mote_importer *importer = emitter->importer;
    const mote_tween *tween = &preset->tweens[look];
    if (!tween->count) return;
    bool is_color = look == PRESET_COLOR;
    int count = is_color ? 3 : 1;
    mote_json *keys = mote_json_of(importer, "[]");
    for (int k = 0; k < tween->count; k++) {
        mote_tween_key key = tween->keys[k];
        for (int i = is_color; i < count; i++)
            key.value[i] = clamp(key.value[i], 0, look == PRESET_SIZE ? INFINITY : 1);
        mote_json_add(importer, keys, "[%g, %v]", key.time, mote_json_numbers(importer, key.value, count));
    }
    mote_json_add(importer, emitter->update, "{type: %s, model: %s, value: {over: 'age', keys: %v}}", type,
                  is_color ? "hsl" : NULL, keys);
}

static void add_draw(mote_emitter_draft *emitter, const mote_preset *preset, mote_place place) {
    mote_importer *importer = emitter->importer;
    mote_json *draw = mote_json_of(importer, "{type: 'point', attenuation: 300, texture: %v}",
                                   mote_sprite_texture(mote_texture_fetch(importer, &preset->texture)));
    if (preset->blending != BLENDING_NORMAL) {
        const char *blend = preset->blending == BLENDING_ADDITIVE   ? "add"
                            : preset->blending == BLENDING_MULTIPLY ? "multiply"
                                                                    : NULL;
        if (!blend) mote_importer_warn(importer, place, "Mote has no blend like this blendStyle; \"alpha\" stands in");
        mote_json_add(importer, draw, "blend: %s, depth_test: false", blend);
    }
    mote_json_add(importer, emitter->draws, "%v", draw);
}

static bool convert(mote_importer *importer, const void *start) {
    mote_preset preset;
    if (!mote_preset_read(importer, start, &preset)) return false;
    mote_place place = place_in_text(importer, start);
    if (!preset.tweens[PRESET_SIZE].count && mote_range_is(preset.ranges[PRESET_SIZE], 0)) {
        mote_importer_warn(importer, place, "%s has no sizeBase or sizeTween above 0, so it draws nothing",
                           importer->effect_name);
    }
    mote_emitter_draft emitter = mote_emitter_begin(importer, NULL);
    add_emission(&emitter, &preset, place);
    mote_add_init(&emitter, "life", mote_range_unless(importer, number_range(fmax(preset.life, 0), 0), INFINITY));
    add_start(&emitter, &preset);
    add_looks(&emitter, &preset);
    mote_add_update(&emitter, "accelerate", mote_range_unless(importer, preset.ranges[PRESET_ACCELERATION], 0));
    add_tween(&emitter, "scale", &preset, PRESET_SIZE);
    add_tween(&emitter, "tint", &preset, PRESET_COLOR);
    add_tween(&emitter, "fade", &preset, PRESET_OPACITY);
    add_draw(&emitter, &preset, place);

    mote_effect_draft effect = mote_effect_begin(importer);
    mote_emitter_finish(&effect, &emitter);
    return mote_effect_finish(&effect, "a three.js ParticleEngine preset");
}

const mote_format_reader mote_presets_reader = {mote_presets_find, convert, .needs_text = true};
