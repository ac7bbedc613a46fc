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

mote_draw mote_draw_scaled(mote_draw draw, double factor) {
    for (int i = 0; i < draw.count; i++) {
        draw.base[i] *= factor;
        draw.spread[i] = fabs(draw.spread[i] * factor);
    }
    return draw;
}

bool mote_draw_varies(mote_draw draw) {
    return draw.spread[0] != 0 || draw.spread[1] != 0 || draw.spread[2] != 0;
}

bool mote_draw_is(mote_draw draw, double value) {
    for (int i = 0; i < draw.count; i++) {
        if (draw.base[i] != value) return false;
    }
    return !mote_draw_varies(draw);
}

mote_phrase mote_draw_phrase(mote_draw draw) {
    mote_phrase base = mote_numbers_phrase(draw.base, draw.count);
    if (!mote_draw_varies(draw)) return base;
    return mote_phrase_of("{ base: %s, spread: %s }", base.text, mote_numbers_phrase(draw.spread, draw.count).text);
}

mote_phrase mote_bounded_phrase(mote_draw draw, double least, double most) {
    for (int i = 0; i < draw.count; i++) {
        /* A base beyond the range moves to its edge, and the draws still reach as far into it as they did. */
        double base = clamp(draw.base[i], least, most);
        draw.spread[i] = fmax(0, draw.spread[i] - 2 * fabs(base - draw.base[i]));
        draw.base[i] = base;
    }
    return mote_draw_phrase(draw);
}
