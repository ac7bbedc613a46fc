/* Between sRGB and linear light. Common values go through polynomials, which are right to within a twentieth of an
 * 8-bit step. Beyond 1 the standard's curve is continued. Both take numbers that are at least 0. */
#ifndef MOTE_BASE_SRGB_H
#define MOTE_BASE_SRGB_H

#include "base/wide_math.h"

WIDE_INLINE wide srgb_decode(wide x) {
    static const float terms[] = {0.00092072F, 0.03260844F, 0.52081938F, 0.66160794F, -0.29891181F, 0.08295533F};
    wide light = wide_polynomial(x, terms, 6);
    wide_int beyond = wide_less(wide_set(1), x);
    if (wide_bits(beyond)) {
        wide base = wide_mul(wide_add(x, wide_set(0.055F)), wide_set(1 / 1.055F));
        light = wide_select(beyond, wide_exp(wide_mul(wide_log(base), wide_set(2.4F))), light);
    }
    return wide_select(wide_less(wide_set(0.04045F), x), light, wide_mul(x, wide_set(1 / 12.92F)));
}

WIDE_INLINE wide srgb_encode(wide light) {
    static const float terms[] = {-0.06876546F, 0.22945290F, 1.03257962F, -0.23654835F, 0.04328129F};
    wide x = wide_polynomial(wide_sqrt(wide_sqrt(light)), terms, 5);
    wide_int beyond = wide_less(wide_set(4), light);
    if (wide_bits(beyond)) {
        wide power = wide_exp(wide_mul(wide_log(light), wide_set(1 / 2.4F)));
        x = wide_select(beyond, wide_mul_add(power, wide_set(1.055F), wide_set(-0.055F)), x);
    }
    return wide_select(wide_less(wide_set(0.0031308F), light), x, wide_mul(light, wide_set(12.92F)));
}

#endif
