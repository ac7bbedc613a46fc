/* libGDX's values, in the plainest form that says the same. */
#include "import/libgdx/libgdx.h"
#include "import/plane.h"
#include "import/ranges.h"

mote_gdx_value mote_gdx_scaled(mote_gdx_value value, double factor) {
    for (int i = 0; i < 2; i++) value.low[i] *= factor, value.high[i] *= factor;
    return value;
}

static double blend(const mote_gdx_value *value, double low, double high, double share) {
    return low + share * (value->is_relative ? high : high - low);
}

double mote_gdx_mean(const mote_gdx_value *value, double time) {
    return blend(value, value->low[0] + value->low[1], value->high[0] + value->high[1],
                 mote_hermite_at(value->curve, time)) /
           2;
}

/* Whether the curve is ever other than `share`. */
static bool leaves(const mote_gdx_value *value, double share) {
    for (size_t i = 0; i < value->curve.count; i++) {
        if (value->curve.items[i].value != share) return true;
    }
    return false;
}

static bool low_varies(const mote_gdx_value *value) {
    return value->low[0] != value->low[1] && (value->is_relative || leaves(value, 1));
}

static bool high_varies(const mote_gdx_value *value) {
    return value->high[0] != value->high[1] && leaves(value, 0);
}

bool mote_gdx_varies(const mote_gdx_value *value) {
    return low_varies(value) || high_varies(value);
}

bool mote_gdx_changes(const mote_gdx_value *value) {
    bool has_room =
        value->high[0] != value->high[1] ||
        (value->is_relative ? value->high[0] != 0 : value->high[0] != value->low[0] || value->low[0] != value->low[1]);
    return has_room && leaves(value, mote_hermite_at(value->curve, -1));
}

/* Right if at most one of its two draws matters. */
static mote_track as_track(mote_importer *importer, const mote_gdx_value *value) {
    if (value->low[0] == 0 && value->low[1] == 0) return track_of(value->high[0], value->high[1], value->curve);
    mote_track track = track_between(1, 1);
    for (int end = 0; end < 2; end++) {
        for (const mote_curve_key *key = value->curve.items; key < value->curve.items + value->curve.count; key++)
            mote_hermite_line_to(importer, &track.ends[end].curve, key->time,
                                 blend(value, value->low[end], value->high[end], key->value));
    }
    if (!mote_gdx_varies(value)) track.ends[1] = track.ends[0];
    return track;
}

typedef struct {
    mote_importer *importer;
    const mote_json *low, *high;
    bool is_relative;
} draws;

static draws declare(mote_emitter_draft *emitter, const char *name, const mote_gdx_value *value) {
    mote_importer *importer = emitter->importer;
    bool both = low_varies(value) && high_varies(value);
    return (draws){
        importer,
        mote_as_operand(emitter, mote_importer_format(importer, "%s%s", name, both || low_varies(value) ? "_low" : ""),
                        mote_json_interval(importer, value->low[0], value->low[low_varies(value)])),
        mote_as_operand(emitter, mote_importer_format(importer, "%s%s", name, both ? "_high" : ""),
                        mote_json_interval(importer, value->high[0], value->high[high_varies(value)])),
        value->is_relative};
}

static mote_json *at_share(draws from, const mote_json *share) {
    mote_importer *importer = from.importer;
    double low, high, fixed;
    bool has_low = mote_is_constant(from.low, &low), has_share = mote_is_constant(share, &fixed);
    if (from.is_relative || (has_low && low == 0) || (has_share && fixed == 0))
        return mote_sum(importer, from.low, mote_product(importer, from.high, share));
    if (fixed == 1) return mote_json_of(importer, "%v", from.high);
    if (has_low && has_share && mote_is_constant(from.high, &high))
        return mote_json_of(importer, "%g", low + (high - low) * fixed);
    return mote_formula_of(importer, "mix(%v, %v, %v)", from.low, from.high, share);
}

static mote_json *at_key(draws from, const mote_curve_key *key) {
    return at_share(from, mote_json_of(from.importer, "%g", mote_tidy(key->value, 1)));
}

mote_json *mote_gdx_operand(mote_emitter_draft *emitter, const char *name, const mote_gdx_value *value,
                            mote_over over) {
    if (!mote_gdx_changes(value) && !(low_varies(value) && high_varies(value)))
        return mote_track_operand(emitter, name, as_track(emitter->importer, value), over);
    draws from = declare(emitter, name, value);
    return at_share(from, mote_track_operand(emitter, name, track_of(1, 1, value->curve), over));
}

mote_json *mote_gdx_json(mote_emitter_draft *emitter, const char *name, const mote_gdx_value *value, mote_over over,
                         double least, double most) {
    mote_importer *importer = emitter->importer;
    if (!low_varies(value) || !high_varies(value))
        return mote_track_json(importer, mote_track_clamped(importer, as_track(importer, value), least, most), over);
    if (!mote_gdx_changes(value)) return mote_gdx_operand(emitter, name, value, over);
    draws from = declare(emitter, name, value);
    mote_json *keys = mote_json_of(importer, "[]");
    for (const mote_curve_key *key = value->curve.items; key < value->curve.items + value->curve.count; key++)
        mote_json_add(importer, keys, "[%g, %v]", over.start + mote_tidy(key->time, 1) * over.length,
                      at_key(from, key));
    return mote_json_of(importer, "{over: %s, keys: %v}", over.is_default ? NULL : over.formula, keys);
}

void mote_gdx_add_speed(mote_emitter_draft *emitter, const char *name, const mote_gdx_value *speed,
                        const mote_json *heading, mote_over over) {
    const mote_curve_key *keys = speed->curve.items;
    if (!mote_gdx_changes(speed)) {
        mote_json *steady = mote_gdx_operand(emitter, name, speed, over);
        mote_add_glide(emitter, heading, steady, steady);
    } else if (over.is_default && speed->curve.count == 2 && keys[0].time == 0 && keys[1].time == 1) {
        draws from = declare(emitter, name, speed);
        mote_json *start = at_key(from, &keys[0]);
        mote_add_glide(emitter, heading, start, at_key(from, &keys[1]));
    } else if (!low_varies(speed) || !high_varies(speed)) {
        mote_add_track_travel(emitter, name, heading, as_track(emitter->importer, speed), over);
    } else {
        mote_add_travel(emitter, heading, mote_gdx_operand(emitter, name, speed, over));
    }
}
