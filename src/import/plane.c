#include "import/plane.h"

#include "import/ranges.h"

bool mote_is_constant(const mote_json *value, double *number) {
    *number = 0;
    if (!value || value->kind != JSON_BARE) return false;
    const char *digits = value->text + (*value->text == '-');
    bool is_number = mote_decimal_parse(digits, strlen(digits), number) > 0;
    if (digits != value->text) *number = -*number;
    return is_number;
}

static bool is_zero(const mote_json *value) {
    double number;
    return !value || (mote_is_constant(value, &number) && number == 0);
}

mote_json *mote_sum(mote_importer *importer, const mote_json *a, const mote_json *b) {
    double x, y;
    if (is_zero(a) || is_zero(b)) return mote_json_of(importer, "%v", is_zero(a) && b ? b : a);
    if (!mote_is_constant(b, &y)) return mote_formula_of(importer, "%v + %v", a, b);
    if (mote_is_constant(a, &x)) return mote_json_of(importer, "%g", x + y);
    return mote_formula_of(importer, "%v %s %g", a, y < 0 ? "-" : "+", fabs(y));
}

mote_json *mote_product(mote_importer *importer, const mote_json *a, const mote_json *b) {
    double x, y;
    bool has_x = mote_is_constant(a, &x), has_y = mote_is_constant(b, &y);
    if (is_zero(a) || is_zero(b) || (has_x && has_y)) return mote_json_of(importer, "%g", x * y);
    if (x == 1 || y == 1) return mote_json_of(importer, "%v", x == 1 ? b : a);
    return x == -1 ? mote_formula_of(importer, "-%v", b) : mote_formula_of(importer, "%v * %v", a, b);
}

mote_json *mote_polar(mote_importer *importer, const mote_json *degrees, const mote_json *length) {
    double angle, size;
    if (degrees && !mote_is_constant(degrees, &angle)) {
        return mote_product(importer, length,
                            mote_formula_of(importer, "[cos(radians(%v)), sin(radians(%v)), 0]", degrees, degrees));
    }
    if (!degrees) angle = 0;
    bool is_fixed = mote_is_constant(length, &size);
    double way[2] = {cos(angle * PI / 180), sin(angle * PI / 180)};
    for (int i = 0; i < 2; i++) way[i] = fabs(way[i]) < 1e-9 ? 0 : way[i] * (is_fixed ? size : 1);
    mote_json *vector = mote_json_of(importer, "[%g, %g, 0]", way[0], way[1]);
    return is_fixed ? vector : mote_formula_of(importer, "%v * %v", length, vector);
}

void mote_add_glide(mote_emitter_draft *emitter, const mote_json *degrees, const mote_json *start,
                    const mote_json *end) {
    mote_importer *importer = emitter->importer;
    if (!is_zero(start)) mote_add_init(emitter, "velocity", mote_polar(importer, degrees, start));
    if (mote_json_equal(start, end)) return;
    double from, to;
    mote_json *gain = is_zero(start) ? mote_json_of(importer, "%v", end)
                      : mote_is_constant(start, &from) && mote_is_constant(end, &to)
                          ? mote_json_of(importer, "%g", to - from)
                          : mote_formula_of(importer, "%v - %v", end, start);
    mote_json_add(importer, emitter->update, "{type: 'accelerate', value: %v, space: 'local'}",
                  mote_formula_of(importer, "%v / life", mote_polar(importer, degrees, gain)));
}

void mote_add_travel(mote_emitter_draft *emitter, const mote_json *degrees, const mote_json *speed) {
    mote_add_update(emitter, "drift", mote_polar(emitter->importer, degrees, speed));
}

void mote_add_track_travel(mote_emitter_draft *emitter, const char *name, const mote_json *degrees, mote_track speed,
                           mote_over over) {
    double angle;
    if (mote_is_constant(degrees, &angle) || !degrees) {
        double way[3] = {cos(angle * PI / 180), sin(angle * PI / 180)};
        mote_add_update(emitter, "drift", mote_track_along(emitter->importer, speed, over, way, 3));
    } else if (speed.ends[0].curve.items == speed.ends[1].curve.items) {
        mote_importer *importer = emitter->importer;
        mote_hermite curve = speed.ends[0].curve;
        mote_json *keys = mote_json_of(importer, "[]"),
                  *factor = mote_json_interval(importer, speed.ends[0].factor, speed.ends[1].factor);
        const char *way = mote_importer_format(importer, "%s_vector", name);
        mote_json_add(importer, emitter->variables, "%s: %v", way,
                      mote_polar(importer, degrees, mote_as_operand(emitter, name, factor)));
        for (const mote_curve_key *key = curve.items; key < curve.items + curve.count; key++) {
            mote_json_add(importer, keys, "[%g, %v]", over.start + mote_tidy(key->time, 1) * over.length,
                          mote_formula_of(importer, "%g * %s", mote_tidy(key->value, key->value), way));
        }
        mote_add_update(emitter, "drift",
                        mote_json_of(importer, "{over: %s, keys: %v}", over.is_default ? NULL : over.formula, keys));
    } else {
        mote_add_travel(emitter, degrees, mote_track_operand(emitter, name, speed, over));
    }
}
