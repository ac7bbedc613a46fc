/* Sine, exponential and their kin. The C library's differ between machines, so these are Mote's own: plain series on
 * a reduced argument, good to about two parts in ten million. Ordinary code gets them as scalars. */
#ifndef MOTE_BASE_WIDE_MATH_H
#define MOTE_BASE_WIDE_MATH_H

#include "base/wide.h"

#include <math.h>

#define PI 3.14159265358979323846

/* terms[0] + terms[1] * x + terms[2] * x^2 + ... */
WIDE_INLINE wide wide_polynomial(wide x, const float *terms, int count) {
    wide sum = wide_set(terms[count - 1]);
    for (int i = count - 2; i >= 0; i--) sum = wide_mul_add(sum, x, wide_set(terms[i]));
    return sum;
}

/* The sine of x plus a number of quarter turns. */
WIDE_INLINE wide wide_shifted_sine(wide x, int quarters) {
    static const float sine[] = {1, -1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880};
    static const float cosine[] = {1, -1.0F / 2, 1.0F / 24, -1.0F / 720, 1.0F / 40320};
    wide_int quadrant = wide_round(wide_clamp(wide_mul(x, wide_set((float)(2 / PI))), wide_set(-1e9F), wide_set(1e9F)));
    /* A quarter turn in three parts, so that the first products are exact. */
    wide n = wide_from_int(quadrant);
    x = wide_mul_add(n, wide_set(-1.5703125F), x);
    x = wide_mul_add(n, wide_set(-4.837512969970703125e-4F), x);
    x = wide_clamp(wide_mul_add(n, wide_set(-7.54978995489e-8F), x), wide_set(-1), wide_set(1));

    quadrant = wide_int_add(quadrant, wide_int_set(quarters));
    wide square = wide_mul(x, x);
    wide_int even = wide_int_equal(wide_and(quadrant, wide_int_set(1)), wide_int_set(0));
    wide y = wide_select(even, wide_mul(x, wide_polynomial(square, sine, 5)), wide_polynomial(square, cosine, 5));
    return wide_from_bits(wide_xor(wide_as_bits(y), wide_shift_left(wide_shift_right(quadrant, 1), 31)));
}

WIDE_INLINE wide wide_sin(wide x) {
    return wide_shifted_sine(x, 0);
}

WIDE_INLINE wide wide_cos(wide x) {
    return wide_shifted_sine(x, 1);
}

/* 0 below e^-80, so that no denormal follows. */
WIDE_INLINE wide wide_exp(wide x) {
    static const float series[] = {1, 1, 1.0F / 2, 1.0F / 6, 1.0F / 24, 1.0F / 120, 1.0F / 720, 1.0F / 5040};
    wide held = wide_clamp(x, wide_set(-80), wide_set(89));
    wide_int power = wide_round(wide_mul(held, wide_set(1.44269504F)));
    wide n = wide_from_int(power);
    wide rest = wide_mul_add(n, wide_set(2.12194440e-4F), wide_mul_add(n, wide_set(-0.693359375F), held));
    wide half_scale = wide_from_bits(wide_shift_left(wide_int_add(power, wide_int_set(126)), 23));
    wide y = wide_mul(wide_mul(wide_polynomial(rest, series, 8), half_scale), wide_set(2));
    return wide_keep(wide_less(wide_set(-80), x), y);
}

/* For x above 0. */
WIDE_INLINE wide wide_log(wide x) {
    static const float series[] = {2, 2.0F / 3, 2.0F / 5, 2.0F / 7, 2.0F / 9};
    const int32_t root_half = 0x3f3504f3, one = 0x3f800000;
    wide_int bits = wide_int_add(wide_as_bits(x), wide_int_set(one - root_half));
    wide power = wide_from_int(wide_int_sub(wide_shift_right(bits, 23), wide_int_set(127)));
    wide rest = wide_from_bits(wide_int_add(wide_and(bits, wide_int_set(0x7fffff)), wide_int_set(root_half)));
    wide z = wide_div(wide_sub(rest, wide_set(1)), wide_add(rest, wide_set(1)));
    return wide_mul_add(power, wide_set(0.693147181F), wide_mul(z, wide_polynomial(wide_mul(z, z), series, 5)));
}

/* As C's: a negative base needs a whole exponent, and anything to the power of 0 is 1. */
WIDE_INLINE wide wide_pow(wide base, wide exponent) {
    wide zero = wide_set(0);
    wide y = wide_exp(wide_mul(exponent, wide_log(wide_abs(base))));
    y = wide_select(wide_equal(base, zero), wide_keep(wide_less(exponent, zero), wide_set(INFINITY)), y);
    wide half = wide_mul(exponent, wide_set(0.5F));
    wide signed_y = wide_select(wide_equal(half, wide_floor(half)), y, wide_negate(y));
    signed_y = wide_select(wide_equal(exponent, wide_floor(exponent)), signed_y, wide_set(NAN));
    return wide_select(wide_equal(exponent, zero), wide_set(1), wide_select(wide_less(base, zero), signed_y, y));
}

WIDE_INLINE wide wide_atan2(wide y, wide x) {
    static const float series[] = {1, -1.0F / 3, 1.0F / 5, -1.0F / 7, 1.0F / 9, -1.0F / 11, 1.0F / 13, -1.0F / 15};
    wide zero = wide_set(0), one = wide_set(1), across = wide_abs(x), up = wide_abs(y);
    wide t = wide_clamp(wide_div(wide_min(across, up), wide_max(across, up)), zero, one);
    wide_int steep = wide_less(wide_set(0.41421356F), t);
    t = wide_select(steep, wide_div(wide_sub(t, one), wide_add(t, one)), t);
    wide angle = wide_mul(t, wide_polynomial(wide_mul(t, t), series, 8));
    angle = wide_add(angle, wide_keep(steep, wide_set((float)(PI / 4))));
    angle = wide_select(wide_less(across, up), wide_sub(wide_set((float)(PI / 2)), angle), angle);
    angle = wide_select(wide_less(x, zero), wide_sub(wide_set((float)PI), angle), angle);
    return wide_select(wide_less(y, zero), wide_negate(angle), angle);
}

#endif
