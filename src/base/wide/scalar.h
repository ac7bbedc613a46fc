/* The operations of base/wide.h in plain C. */
#ifndef MOTE_BASE_WIDE_SCALAR_H
#define MOTE_BASE_WIDE_SCALAR_H

#include <math.h>
#include <stdlib.h>

#define WIDE_NAME(name) name##_scalar
enum { WIDTH = 1 };
typedef float wide;
typedef uint32_t wide_int;
typedef struct {
    float lanes[4];
} wide_row;

WIDE_INLINE wide_int wide_int_load(const void *from) {
    uint32_t bits;
    memcpy(&bits, from, sizeof bits);
    return bits;
}

/* clang-format off */
WIDE_INLINE wide wide_set(float x) { return x; }
WIDE_INLINE wide wide_load(const float *from) { return *from; }
WIDE_INLINE void wide_store(float *to, wide x) { *to = x; }

WIDE_INLINE wide wide_add(wide a, wide b) { return a + b; }
WIDE_INLINE wide wide_sub(wide a, wide b) { return a - b; }
WIDE_INLINE wide wide_mul(wide a, wide b) { return a * b; }
WIDE_INLINE wide wide_div(wide a, wide b) { return a / b; }
WIDE_INLINE wide wide_min(wide a, wide b) { return a < b ? a : b; }
WIDE_INLINE wide wide_max(wide a, wide b) { return a > b ? a : b; }
WIDE_INLINE wide wide_sqrt(wide x) { return sqrtf(x); }
WIDE_INLINE wide wide_floor(wide x) { return floorf(x); }
WIDE_INLINE wide wide_nearest(wide x) { return rintf(x); }

WIDE_INLINE wide_int wide_less(wide a, wide b) { return a < b ? UINT32_MAX : 0; }
WIDE_INLINE wide_int wide_at_most(wide a, wide b) { return a <= b ? UINT32_MAX : 0; }
WIDE_INLINE wide_int wide_equal(wide a, wide b) { return a == b ? UINT32_MAX : 0; }
WIDE_INLINE wide wide_select(wide_int mask, wide a, wide b) { return mask ? a : b; }
WIDE_INLINE unsigned wide_bits(wide_int mask) { return mask & 1; }

WIDE_INLINE wide_int wide_int_set(int32_t x) { return (uint32_t)x; }
WIDE_INLINE void wide_int_store(void *to, wide_int x) { memcpy(to, &x, sizeof x); }
WIDE_INLINE wide_int wide_int_add(wide_int a, wide_int b) { return a + b; }
WIDE_INLINE wide_int wide_int_sub(wide_int a, wide_int b) { return a - b; }
WIDE_INLINE wide_int wide_int_mul(wide_int a, wide_int b) { return a * b; }
WIDE_INLINE wide_int wide_int_equal(wide_int a, wide_int b) { return a == b ? UINT32_MAX : 0; }
WIDE_INLINE wide_int wide_and(wide_int a, wide_int b) { return a & b; }
WIDE_INLINE wide_int wide_and_not(wide_int a, wide_int b) { return a & ~b; }
WIDE_INLINE wide_int wide_or(wide_int a, wide_int b) { return a | b; }
WIDE_INLINE wide_int wide_xor(wide_int a, wide_int b) { return a ^ b; }
WIDE_INLINE wide_int wide_shift_left(wide_int x, int n) { return x << n; }
WIDE_INLINE wide_int wide_shift_right(wide_int x, int n) { return x >> n; }

WIDE_INLINE wide_int wide_truncate(wide x) { return fabsf(x) < 2147483648.0F ? (uint32_t)(int32_t)x : 0x80000000U; }
WIDE_INLINE wide wide_from_int(wide_int x) { return (float)(int32_t)x; }
WIDE_INLINE wide_int wide_as_bits(wide x) { return wide_int_load(&x); }

WIDE_INLINE int32_t signed_low(wide_int x) { return (int16_t)x; }
WIDE_INLINE int32_t signed_high(wide_int x) { return (int16_t)(x >> 16); }
WIDE_INLINE wide_int lane_of_halves(int32_t low, int32_t high) { return (uint16_t)low | (uint32_t)high << 16; }
WIDE_INLINE wide_int wide_halves_add(wide_int a, wide_int b) {
    return lane_of_halves(signed_low(a) + signed_low(b), signed_high(a) + signed_high(b));
}
WIDE_INLINE wide_int wide_halves_mul(wide_int a, wide_int b) { return (a * b & 0xffff) | (a >> 16) * (b >> 16) << 16; }
WIDE_INLINE wide_int wide_halves_scale(wide_int a, wide_int b) {
    return lane_of_halves((signed_low(a) * signed_low(b) + 0x4000) >> 15, (signed_high(a) * signed_high(b) + 0x4000) >> 15);
}
WIDE_INLINE wide_int wide_halves_dot(wide_int a, wide_int b) {
    return (uint32_t)(signed_low(a) * signed_low(b)) + (uint32_t)(signed_high(a) * signed_high(b));
}
WIDE_INLINE wide_int wide_halves_abs(wide_int x) { return lane_of_halves(abs(signed_low(x)), abs(signed_high(x))); }

WIDE_INLINE void wide_store_row(void *to, wide_row row) { memcpy(to, &row, sizeof row); }
/* clang-format on */

WIDE_INLINE wide_int wide_round(wide x) {
    /* From 2^23 up a float has no fraction, so adding that much rounds it. */
    float shift = x < 0 ? -8388608.0F : 8388608.0F;
    return wide_truncate(x > -8388608.0F && x < 8388608.0F ? x + shift - shift : x);
}

WIDE_INLINE wide wide_from_bits(wide_int x) {
    float number;
    memcpy(&number, &x, sizeof number);
    return number;
}

WIDE_INLINE wide_int wide_gather(const void *table, wide_int index) {
    return wide_int_load((const char *)table + (size_t)index * 4);
}

WIDE_INLINE wide_int wide_fetch(const void *table, const wide_int *indices) {
    return wide_gather(table, *indices);
}

WIDE_INLINE void wide_fetch_pairs(const void *table, const wide_int *indices, wide_int pair[2]) {
    pair[0] = wide_gather(table, *indices);
    pair[1] = wide_gather(table, *indices + 1);
}

WIDE_INLINE wide wide_compress(wide x, unsigned bits) {
    (void)bits;
    return x;
}

WIDE_INLINE void wide_transpose(wide a, wide b, wide c, wide d, wide_row rows[WIDTH]) {
    rows[0] = (wide_row){{a, b, c, d}};
}

#endif
