#include "import/ranges.h"

mote_range mote_range_scaled(mote_range range, double factor) {
    for (int i = 0; i < range.count; i++) {
        range.base[i] *= factor;
        range.spread[i] = fabs(range.spread[i] * factor);
    }
    return range;
}

bool mote_range_varies(mote_range range) {
    return range.spread[0] != 0 || range.spread[1] != 0 || range.spread[2] != 0;
}

bool mote_range_is(mote_range range, double value) {
    for (int i = 0; i < range.count; i++) {
        if (range.base[i] != value) return false;
    }
    return !mote_range_varies(range);
}

mote_range mote_range_bounded(mote_range range, double least, double most) {
    for (int i = 0; i < range.count; i++) {
        double base = clamp(range.base[i], least, most);
        range.spread[i] = fmax(0, range.spread[i] - 2 * fabs(base - range.base[i]));
        range.base[i] = base;
    }
    return range;
}

mote_json *mote_range_json(mote_importer *importer, mote_range range) {
    mote_json *base = mote_json_numbers(importer, range.base, range.count);
    if (!mote_range_varies(range)) return base;
    return mote_json_of(importer, "{base: %v, spread: %v}", base,
                        mote_json_numbers(importer, range.spread, range.count));
}

mote_json *mote_range_unless(mote_importer *importer, mote_range range, double usual) {
    return mote_range_is(range, usual) ? NULL : mote_range_json(importer, range);
}

mote_json *mote_json_interval(mote_importer *importer, double a, double b) {
    mote_json *least = mote_json_of(importer, "%g", fmin(a, b)), *most = mote_json_of(importer, "%g", fmax(a, b));
    return mote_json_equal(least, most) ? least : mote_json_of(importer, "{min: %v, max: %v}", least, most);
}

mote_json *mote_json_between(mote_importer *importer, mote_json *a, const mote_json *b) {
    return mote_json_equal(a, b) ? a : mote_json_of(importer, "{between: [%v, %v]}", a, b);
}
