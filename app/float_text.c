#include "float_text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double powers_of_ten[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};

/* The number digits / 10^decimals. */
static char *put_decimal(char *text, uint32_t digits, int decimals) {
    char backward[LONGEST_FLOAT_TEXT];
    int count = 0;
    for (; digits || count <= decimals; digits /= 10) backward[count++] = (char)('0' + digits % 10);
    while (count > 0) {
        if (count == decimals) *text++ = '.';
        *text++ = backward[--count];
    }
    return text;
}

char *put_whole(char *text, uint32_t value) {
    return put_decimal(text, value, 0);
}

/* The next float toward zero, which is never farther than the next one away from it. */
static float float_below(float positive) {
    uint32_t bits;
    memcpy(&bits, &positive, sizeof bits);
    bits--;
    memcpy(&positive, &bits, sizeof bits);
    return positive;
}

char *put_float(char *text, float value) {
    if (signbit(value) && value != 0) *text++ = '-';
    value = fabsf(value);
    if (isinf(value)) return stpcpy(text, "inf");
    if (value < 1e9F && value == (float)(uint32_t)value) return put_whole(text, (uint32_t)value);
    if (!(value >= 1e-5F && value < 1e9F)) return text + snprintf(text, LONGEST_FLOAT_TEXT - 1, "%.9g", value);

    /* Nine digits always read back. Drop them for as long as the rest stays nearer to this float than to any other. */
    int decimals = 1;
    while (value * powers_of_ten[decimals] < 1e8) decimals++;
    double slack = 0.4999 * ((double)value - float_below(value));
    uint32_t digits = (uint32_t)(value * powers_of_ten[decimals] + 0.5); // NOLINT(bugprone-incorrect-roundings): > 0
    for (; decimals > 0; decimals--) {
        double scaled = value * powers_of_ten[decimals - 1];
        uint32_t fewer = (uint32_t)(scaled + 0.5); // NOLINT(bugprone-incorrect-roundings): > 0
        if (fabs(fewer - scaled) >= slack * powers_of_ten[decimals - 1]) break;
        digits = fewer;
    }
    return put_decimal(text, digits, decimals);
}
