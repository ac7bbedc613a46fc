#include "import/curves.h"

#include "import/ranges.h"

enum { MOST_KEYS = 4096, MOST_FORMULA_KEYS = 9, STRAIGHT_PIECES = 4 };

double mote_tidy(double value, double scale) {
    double grain = pow(10, floor(log10(clamp(fabs(scale), 1e-9, 1e30))) - 3);
    return round(value / grain) * grain;
}

void mote_hermite_add(mote_importer *importer, mote_hermite *curve, mote_curve_key key) {
    if (curve->count) key.time = fmax(key.time, curve->items[curve->count - 1].time);
    if (curve->count < MOST_KEYS) {
        (void)scratch_push(importer, curve, key);
    } else {
        mote_importer_warn(importer, NOWHERE, "a curve has more keys than the limit of %d; the rest are left out",
                           MOST_KEYS);
    }
}

void mote_hermite_line_to(mote_importer *importer, mote_hermite *curve, double time, double value) {
    mote_curve_key *last = curve->count ? &curve->items[curve->count - 1] : NULL;
    double slope = curve->count && time - last->time > 1e-6 ? (value - last->value) / (time - last->time) : 0;
    if (curve->count) last->out = slope;
    mote_hermite_add(importer, curve, (mote_curve_key){time, value, slope});
}

void mote_hermite_jump_to(mote_importer *importer, mote_hermite *curve, double time, double value) {
    if (curve->count) mote_hermite_line_to(importer, curve, time, curve->items[curve->count - 1].value);
    mote_hermite_line_to(importer, curve, time, value);
}

double mote_hermite_at(mote_hermite curve, double time) {
    if (!curve.count) return 1;
    size_t low = 0, high = curve.count;
    while (high - low > 1) *(curve.items[(low + high) / 2].time <= time ? &low : &high) = (low + high) / 2;
    mote_curve_key a = curve.items[low];
    if (high == curve.count || time <= a.time) return a.value;
    mote_curve_key b = curve.items[high];
    double length = b.time - a.time, t = (time - a.time) / length;
    return a.value + (b.value - a.value) * t * t * (3 - 2 * t) + length * t * (1 - t) * (a.out * (1 - t) - b.in * t);
}

static double peak_of(mote_hermite curve) {
    double peak = curve.count ? 0 : 1;
    for (size_t i = 0; i < curve.count; i++) peak = fmax(peak, fabs(curve.items[i].value));
    return peak;
}

typedef enum { SEGMENT_LEVEL = 1, SEGMENT_STRAIGHT = 2, SEGMENT_SMOOTH = 4 } segment_shape;

/* The shapes that the segment from this key has, as near as can be seen in a curve of this height. */
static int shapes_of(const mote_curve_key *key, double height) {
    double length = key[1].time - key->time, rise = key[1].value - key->value, slack = 2e-3 * height;
    double out = key->out * length, in = key[1].in * length;
    bool straight = length == 0 || (fabs(out - rise) <= slack && fabs(in - rise) <= slack);
    bool smooth = fabs(out) <= slack && fabs(in) <= slack;
    return (smooth && fabs(rise) <= slack / 20) * SEGMENT_LEVEL | straight * SEGMENT_STRAIGHT | smooth * SEGMENT_SMOOTH;
}

static int common_shapes(mote_hermite curve) {
    int shapes = SEGMENT_LEVEL | SEGMENT_STRAIGHT | SEGMENT_SMOOTH;
    double height = peak_of(curve);
    for (size_t i = 1; i < curve.count; i++) shapes &= shapes_of(&curve.items[i - 1], height);
    return shapes;
}

static bool is_level(mote_track track, int end) {
    return track.ends[end].factor == 0 || common_shapes(track.ends[end].curve) & SEGMENT_LEVEL;
}

static double end_at(mote_track track, int end, double time) {
    return track.ends[end].factor * mote_hermite_at(track.ends[end].curve, time);
}

bool mote_track_is_steady(mote_track track) {
    return is_level(track, 0) && is_level(track, 1);
}

static bool shares_curve(mote_track track) {
    return track.ends[0].curve.items == track.ends[1].curve.items;
}

bool mote_track_is_shared(mote_track track) {
    return mote_track_is_steady(track) ? end_at(track, 0, 0) == end_at(track, 1, 0)
                                       : shares_curve(track) && track.ends[0].factor == track.ends[1].factor;
}

bool mote_track_is(mote_track track, double value) {
    const double noise = 1e-7; /* editors leave such numbers where 0 was typed */
    return mote_track_is_steady(track) && fabs(end_at(track, 0, 0) - value) < noise &&
           fabs(end_at(track, 1, 0) - value) < noise;
}

double mote_track_at(mote_track track, double time) {
    return (end_at(track, 0, time) + end_at(track, 1, time)) / 2;
}

double mote_track_peak(mote_track track) {
    return fmax(fabs(track.ends[0].factor) * peak_of(track.ends[0].curve),
                fabs(track.ends[1].factor) * peak_of(track.ends[1].curve));
}

mote_track mote_track_clamped(mote_importer *importer, mote_track track, double least, double most) {
    for (int end = 0; end < 2; end++) {
        double factor = track.ends[end].factor;
        mote_hermite curve = track.ends[end].curve, clamped = {0};
        bool inside = true;
        for (size_t i = 0; i < curve.count; i++) inside &= is_within(factor * curve.items[i].value, least, most);
        for (size_t i = 0; !inside && i < curve.count; i++) {
            mote_curve_key key = curve.items[i];
            key = (mote_curve_key){key.time, clamp(factor * key.value, least, most), factor * key.in, factor * key.out};
            mote_hermite_add(importer, &clamped, key);
        }
        if (!curve.count) track.ends[end].factor = clamp(factor, least, most);
        if (inside) continue;
        track.ends[end].factor = 1;
        track.ends[end].curve = clamped;
    }
    return track;
}

static mote_json *scaled_vector(mote_importer *importer, const double *vector, int count, double factor, double scale) {
    double scaled[3];
    for (int i = 0; i < count; i++) scaled[i] = scale != 0 ? mote_tidy(vector[i] * factor, scale) : vector[i] * factor;
    return mote_json_numbers(importer, scaled, count);
}

static mote_json *end_json(mote_importer *importer, mote_track track, int end, mote_over over, const double *vector,
                           int count) {
    if (is_level(track, end)) return scaled_vector(importer, vector, count, end_at(track, end, 0), 0);
    mote_hermite curve = track.ends[end].curve;
    double factor = track.ends[end].factor, length = 0;
    for (int i = 0; i < count; i++) length = fmax(length, fabs(vector[i]));
    double height = factor * length * peak_of(curve), steep = height / over.length;
    int shapes = common_shapes(curve);
    bool is_cubic = !(shapes & (SEGMENT_STRAIGHT | SEGMENT_SMOOTH));
    mote_json *keys = mote_json_of(importer, "[]");
    for (const mote_curve_key *key = curve.items; key < curve.items + curve.count; key++) {
        mote_json_add(importer, keys, "[%g, %v, %v, %v]", over.start + mote_tidy(key->time, 1) * over.length,
                      scaled_vector(importer, vector, count, factor * key->value, height),
                      is_cubic ? scaled_vector(importer, vector, count, factor * key->in / over.length, steep) : NULL,
                      is_cubic ? scaled_vector(importer, vector, count, factor * key->out / over.length, steep) : NULL);
    }
    const char *ease = is_cubic ? "cubic" : shapes & SEGMENT_STRAIGHT ? NULL : "smooth";
    return mote_json_of(importer, "{over: %s, ease: %s, keys: %v}", over.is_default ? NULL : over.formula, ease, keys);
}

mote_json *mote_track_along(mote_importer *importer, mote_track track, mote_over over, const double *vector,
                            int count) {
    return mote_json_between(importer, end_json(importer, track, 0, over, vector, count),
                             end_json(importer, track, 1, over, vector, count));
}

mote_json *mote_track_json(mote_importer *importer, mote_track track, mote_over over) {
    if (mote_track_is_steady(track)) return mote_json_interval(importer, end_at(track, 0, 0), end_at(track, 1, 0));
    return mote_track_along(importer, track, over, (double[]){1}, 1);
}

mote_json *mote_track_unless(mote_importer *importer, mote_track track, mote_over over, double usual) {
    return mote_track_is(track, usual) ? NULL : mote_track_json(importer, track, over);
}

/* Adds to a formula a rise between two times. */
static mote_json *add_rise(mote_importer *importer, const mote_json *sum, mote_over over, double from, double to,
                           double rise, bool smooth) {
    from = over.start + mote_tidy(from, 1) * over.length;
    to = over.start + mote_tidy(to, 1) * over.length;
    const char *x = over.formula;
    mote_json *share = to - from < 1e-4 * over.length ? mote_formula_of(importer, "step(%g, %s)", from, x)
                       : smooth                       ? mote_formula_of(importer, "smoothstep(%g, %g, %s)", from, to, x)
                       : from != 0 ? mote_formula_of(importer, "saturate((%s - %g) / %g)", x, from, to - from)
                       : to != 1   ? mote_formula_of(importer, "saturate(%s / %g)", x, to)
                                   : mote_formula_of(importer, "saturate(%s)", x);
    if (!sum) return NULL;
    if (strcmp(sum->text, "0") == 0) return mote_formula_of(importer, "%g * %v", mote_tidy(rise, rise), share);
    return mote_formula_of(importer, "%s %s %g * %v", sum->text, rise < 0 ? "-" : "+", mote_tidy(fabs(rise), rise),
                           share);
}

/* A formula cannot hold a curve, so it adds up the rise of each segment. A bent one is cut into straight pieces. */
static mote_json *curve_formula(mote_importer *importer, mote_hermite curve, double factor, mote_over over) {
    double height = peak_of(curve);
    mote_hermite fewer = {0};
    for (int i = 0; curve.count > MOST_FORMULA_KEYS && i <= MOST_FORMULA_KEYS * STRAIGHT_PIECES; i++) {
        double time = (double)i / (MOST_FORMULA_KEYS * STRAIGHT_PIECES);
        mote_hermite_line_to(importer, &fewer, time, mote_hermite_at(curve, time));
    }
    if (fewer.count) curve = fewer;
    mote_json *sum =
        mote_json_of(importer, "%g", mote_tidy(factor * mote_hermite_at(curve, -INFINITY), factor * height));
    for (size_t i = 1; factor != 0 && i < curve.count; i++) {
        const mote_curve_key *key = &curve.items[i - 1];
        int shapes = shapes_of(key, height), pieces = shapes ? 1 : STRAIGHT_PIECES;
        double step = (key[1].time - key->time) / pieces, value = key->value;
        for (int piece = 1; !(shapes & SEGMENT_LEVEL) && piece <= pieces; piece++) {
            double time = key->time + piece * step, next = piece < pieces ? mote_hermite_at(curve, time) : key[1].value;
            sum = add_rise(importer, sum, over, time - step, time, factor * (next - value), shapes == SEGMENT_SMOOTH);
            value = next;
        }
    }
    return sum;
}

mote_json *mote_track_operand(mote_emitter_draft *emitter, const char *name, mote_track track, mote_over over) {
    mote_importer *importer = emitter->importer;
    if (mote_track_is_steady(track)) return mote_as_operand(emitter, name, mote_track_json(importer, track, over));
    mote_hermite low = track.ends[0].curve, high = track.ends[1].curve;
    double least = track.ends[0].factor, most = track.ends[1].factor;
    if (mote_track_is_shared(track)) return curve_formula(importer, low, least, over);
    if (shares_curve(track)) {
        return mote_formula_of(importer, "%v * %v",
                               mote_as_operand(emitter, name, mote_json_interval(importer, least, most)),
                               curve_formula(importer, low, 1, over));
    }
    return mote_formula_of(importer, "mix(%v, %v, %v)", curve_formula(importer, low, least, over),
                           curve_formula(importer, high, most, over),
                           mote_as_operand(emitter, name, mote_json_interval(importer, 0, 1)));
}
