/* Curves, gradients, and the values that use them. */
#include "import/unity/unity.h"

#include <stdlib.h>

enum { WEIGHTED_IN = 1, WEIGHTED_OUT = 2, WEIGHTED_PIECES = 8, GRADIENT_SLOTS = 8 };

static mote_curve_key key_of(const unity_value *key) {
    return (mote_curve_key){mote_unity_number(key, "time", 0), mote_unity_number(key, "value", 0),
                            mote_unity_number(key, "inSlope", 0), mote_unity_number(key, "outSlope", 0)};
}

static double weight_of(const unity_value *key, int side) {
    if (!(unity_choice(key, "weightedMode", 0) & side)) return 1.0 / 3;
    return clamp(mote_unity_number(key, side == WEIGHTED_IN ? "inWeight" : "outWeight", 0), 0, 1);
}

static double bezier(double a, double b, double c, double d, double t) {
    return (1 - t) * (1 - t) * ((1 - t) * a + 3 * t * b) + t * t * (3 * (1 - t) * c + t * d);
}

/* An infinite slope is a step. A segment with weights is a Bezier curve in time too, and is cut into straight pieces.
 */
static void add_segment(mote_importer *importer, mote_hermite *curve, const unity_value *from, const unity_value *to) {
    mote_curve_key a = key_of(from), b = key_of(to);
    double out = weight_of(from, WEIGHTED_OUT) * (b.time - a.time), in = weight_of(to, WEIGHTED_IN) * (b.time - a.time);
    if (fmax(fabs(a.out), fabs(b.in)) >= LARGEST_NUMBER) {
        mote_hermite_jump_to(importer, curve, b.time, b.value);
    } else if (fabs(3 * out - (b.time - a.time)) + fabs(3 * in - (b.time - a.time)) > 0.01) {
        for (int i = 1; i <= WEIGHTED_PIECES; i++) {
            double t = (double)i / WEIGHTED_PIECES;
            mote_hermite_line_to(importer, curve, bezier(a.time, a.time + out, b.time - in, b.time, t),
                                 bezier(a.value, a.value + out * a.out, b.value - in * b.in, b.value, t));
        }
    } else {
        if (curve->count) curve->items[curve->count - 1].out = a.out;
        mote_hermite_add(importer, curve, (mote_curve_key){b.time, b.value, b.in});
    }
}

static mote_hermite curve_of(const unity_value *value, const char *path) {
    mote_importer *importer = value->file->importer;
    const unity_value *key = unity_first(value, path);
    mote_hermite curve = {0};
    mote_hermite_line_to(importer, &curve, key_of(key).time, key_of(key).value);
    for (; key && key->next && !has_failed(importer); key = key->next) add_segment(importer, &curve, key, key->next);
    return curve;
}

mote_track mote_unity_track(const unity_value *map, const char *key, double usual) {
    enum { CURVE = 1, TWO_CURVES, TWO_CONSTANTS };
    const unity_value *value = mote_unity_get(map, key);
    double most = mote_unity_number(value, value && value->text ? "" : "scalar", usual);
    int mode = unity_choice(value, "minMaxState", 0);
    if (!value || mode < CURVE || mode > TWO_CONSTANTS) return track_between(most, most);
    if (mode == TWO_CONSTANTS && mote_unity_get(value, "minScalar"))
        return track_between(mote_unity_number(value, "minScalar", 0), most);
    mote_track track = track_of(most, most, curve_of(value, "maxCurve.m_Curve"));
    if (mode != CURVE) track.ends[0].curve = curve_of(value, "minCurve.m_Curve");
    /* Before Unity 5.6, two constants were the first keys of two curves. */
    if (mode == TWO_CONSTANTS)
        return track_between(most * mote_hermite_at(track.ends[0].curve, -1),
                             most * mote_hermite_at(track.ends[1].curve, -1));
    return track;
}

void mote_unity_color(const unity_value *value, double rgba[4]) {
    mote_unity_vector(value, "rgba", rgba);
    const char *packed = unity_text(value, "rgba");
    for (int i = 0; *packed && i < 4; i++) rgba[i] = (double)(strtoull(packed, NULL, 10) >> 8 * i & 255) / 255;
}

/* Each slot holds one key of the colours and one of the alphas. When they are stepped, a key holds until its time. */
static mote_gradient gradient_of(mote_importer *importer, const unity_value *value) {
    mote_gradient gradient = {0};
    bool steps = unity_choice(value, "m_Mode", 0) == 1;
    int colors = unity_choice(value, "m_NumColorKeys", 0), alphas = unity_choice(value, "m_NumAlphaKeys", 0);
    char slot[] = "key0", color_time[] = "ctime0", alpha_time[] = "atime0";
    for (int i = 0; i < GRADIENT_SLOTS; i++) {
        slot[3] = (char)('0' + i);
        color_time[5] = alpha_time[5] = (char)('0' + i - steps);
        double rgba[4] = {1, 1, 1, 1};
        mote_unity_color(mote_unity_get(value, slot), rgba);
        mote_color_stop stop = {mote_unity_number(value, color_time, 0) / UINT16_MAX, {rgba[0], rgba[1], rgba[2]}};
        if (i < colors) mote_gradient_add(importer, &gradient, stop, steps);
        if (i < alphas)
            (steps ? mote_hermite_jump_to : mote_hermite_line_to)(
                importer, &gradient.alpha, mote_unity_number(value, alpha_time, 0) / UINT16_MAX, rgba[3]);
    }
    return gradient;
}

static mote_gradient end_of(const unity_value *value, bool is_gradient, bool is_least) {
    mote_importer *importer = value->file->importer;
    if (is_gradient) return gradient_of(importer, mote_unity_get(value, is_least ? "minGradient" : "maxGradient"));
    double rgba[4] = {1, 1, 1, 1};
    mote_unity_color(mote_unity_get(value, is_least ? "minColor" : "maxColor"), rgba);
    return mote_plain_gradient(importer, rgba);
}

mote_palette mote_unity_palette(const unity_value *map, const char *key) {
    enum { COLOR, GRADIENT, TWO_COLORS, TWO_GRADIENTS, PICKED };
    const unity_value *value = mote_unity_get(map, key);
    if (!value) return (mote_palette){0};
    int mode = unity_choice(value, "minMaxState", COLOR);
    bool is_gradient = mode != COLOR && mode != TWO_COLORS;
    mote_gradient most = end_of(value, is_gradient, false);
    return (mote_palette){{mode == TWO_COLORS || mode == TWO_GRADIENTS ? end_of(value, is_gradient, true) : most, most},
                          mode == PICKED};
}
