/* The small sums that geometry is made of. */
#ifndef MOTE_GEOMETRY_NUMBERS_H
#define MOTE_GEOMETRY_NUMBERS_H

#include "base/numbers.h"
#include "base/wide_math.h"

/* Both give b if either is NaN. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

/* NaN gives `low`. */
static inline double held(double x, double low, double high) {
    return lesser(greater(x, low), high);
}

static inline double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline void cross(const double a[3], const double b[3], double product[3]) {
    for (int i = 0; i < 3; i++) product[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

WIDE_INLINE wide wide_dot(const wide a[3], const wide b[3]) {
    return wide_mul_add(a[2], b[2], wide_mul_add(a[1], b[1], wide_mul(a[0], b[0])));
}

WIDE_INLINE wide wide_square_length(wide x, wide y) {
    return wide_mul_add(x, x, wide_mul(y, y));
}

/* 1 / x, or 0 unless x is well above 0. */
WIDE_INLINE wide wide_inverse(wide x) {
    return wide_keep(wide_less(wide_set(1e-18F), x), wide_div(wide_set(1), x));
}

WIDE_INLINE float lane_of(const wide *from, int lane) {
    float number;
    memcpy(&number, (const char *)from + (size_t)lane * sizeof number, sizeof number);
    return number;
}

WIDE_INLINE int32_t int_lane_of(const wide_int *from, int lane) {
    int32_t number;
    memcpy(&number, (const char *)from + (size_t)lane * sizeof number, sizeof number);
    return number;
}

#endif
