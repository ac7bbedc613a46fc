/* Numbers and random values as the text of an effect. */
#include "base/decimal.h"
#include "import/writer.h"

#include <math.h>

mote_phrase mote_phrase_of(const char *format, ...) {
    mote_phrase phrase;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

mote_phrase mote_number_phrase(double value) {
    double scale = 1;
    while (scale < 1e9 && fabs(value) * scale < 1e5) scale *= 10;
    return mote_phrase_of("%s", mote_decimal_format(round(value * scale) / scale).text);
}

mote_phrase mote_numbers_phrase(const double *values, int count) {
    mote_phrase list = mote_number_phrase(values[0]);
    for (int i = 1; i < count; i++) list = mote_phrase_of("%s, %s", list.text, mote_number_phrase(values[i]).text);
    return count == 1 ? list : mote_phrase_of("[%s]", list.text);
}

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

mote_phrase mote_range_phrase(mote_range range) {
    mote_phrase base = mote_numbers_phrase(range.base, range.count);
    if (!mote_range_varies(range)) return base;
    return mote_phrase_of("{ base: %s, spread: %s }", base.text, mote_numbers_phrase(range.spread, range.count).text);
}

mote_phrase mote_bounded_phrase(mote_range range, double least, double most) {
    for (int i = 0; i < range.count; i++) {
        /* A base beyond the limits moves to the nearer one, and the values still reach as far inside as they did. */
        double base = clamp(range.base[i], least, most);
        range.spread[i] = fmax(0, range.spread[i] - 2 * fabs(base - range.base[i]));
        range.base[i] = base;
    }
    return mote_range_phrase(range);
}
