/* Small scalar helpers. */
#ifndef MOTE_BASE_NUMBERS_H
#define MOTE_BASE_NUMBERS_H

#include "base/float_rules.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define EACH_AXIS(axis) for (int axis = 0; (axis) < 3; (axis)++)

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* NaN gives `low`. */
static inline double clamp(double x, double low, double high) {
    return x > low ? MIN(x, high) : low;
}

static inline bool is_within(double x, double low, double high) {
    return x >= low && x <= high;
}

static inline bool is_finite(double x) {
    return fabs(x) <= DBL_MAX;
}

static inline double dot3(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline void cross3(const double a[3], const double b[3], double out[3]) {
    EACH_AXIS(i) out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

/* Returns the length that it had. A zero vector stays so. */
static inline double normalize3(double v[3]) {
    double length = sqrt(dot3(v, v));
    if (length > 0) {
        EACH_AXIS(i) v[i] /= length;
    }
    return length;
}

/* Integers travel in arrays of floats as their bits. */
static inline uint32_t float_bits(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static inline float bits_float(uint32_t bits) {
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static inline int count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

/* The number of the lowest bit that is set. There must be one. */
static inline int lowest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return __builtin_ctzll(bits);
#else
    return count_bits(~bits & (bits - 1));
#endif
}

#endif
