/* The operations of base/wide.h in WebAssembly's SIMD. */
#ifndef MOTE_BASE_WIDE_WASM_H
#define MOTE_BASE_WIDE_WASM_H

#include <wasm_simd128.h>

#define WIDE_NAME(name) name##_wasm
enum { WIDTH = 4 };
typedef v128_t wide, wide_int, wide_row;

/* clang-format off */
WIDE_INLINE wide wide_set(float x) { return wasm_f32x4_splat(x); }
WIDE_INLINE wide wide_load(const float *from) { return wasm_v128_load(from); }
WIDE_INLINE void wide_store(float *to, wide x) { wasm_v128_store(to, x); }

WIDE_INLINE wide wide_add(wide a, wide b) { return wasm_f32x4_add(a, b); }
WIDE_INLINE wide wide_sub(wide a, wide b) { return wasm_f32x4_sub(a, b); }
WIDE_INLINE wide wide_mul(wide a, wide b) { return wasm_f32x4_mul(a, b); }
WIDE_INLINE wide wide_div(wide a, wide b) { return wasm_f32x4_div(a, b); }
WIDE_INLINE wide wide_min(wide a, wide b) { return wasm_f32x4_pmin(b, a); }
WIDE_INLINE wide wide_max(wide a, wide b) { return wasm_f32x4_pmax(b, a); }
WIDE_INLINE wide wide_sqrt(wide x) { return wasm_f32x4_sqrt(x); }
WIDE_INLINE wide wide_floor(wide x) { return wasm_f32x4_floor(x); }
WIDE_INLINE wide wide_nearest(wide x) { return wasm_f32x4_nearest(x); }

WIDE_INLINE wide_int wide_less(wide a, wide b) { return wasm_f32x4_lt(a, b); }
WIDE_INLINE wide_int wide_at_most(wide a, wide b) { return wasm_f32x4_le(a, b); }
WIDE_INLINE wide_int wide_equal(wide a, wide b) { return wasm_f32x4_eq(a, b); }
WIDE_INLINE wide wide_select(wide_int mask, wide a, wide b) { return wasm_v128_bitselect(a, b, mask); }
WIDE_INLINE unsigned wide_bits(wide_int mask) { return wasm_i32x4_bitmask(mask); }

WIDE_INLINE wide_int wide_int_set(int32_t x) { return wasm_i32x4_splat(x); }
WIDE_INLINE wide_int wide_int_load(const void *from) { return wasm_v128_load(from); }
WIDE_INLINE void wide_int_store(void *to, wide_int x) { wasm_v128_store(to, x); }
WIDE_INLINE wide_int wide_int_add(wide_int a, wide_int b) { return wasm_i32x4_add(a, b); }
WIDE_INLINE wide_int wide_int_sub(wide_int a, wide_int b) { return wasm_i32x4_sub(a, b); }
WIDE_INLINE wide_int wide_int_mul(wide_int a, wide_int b) { return wasm_i32x4_mul(a, b); }
WIDE_INLINE wide_int wide_int_equal(wide_int a, wide_int b) { return wasm_i32x4_eq(a, b); }
WIDE_INLINE wide_int wide_and(wide_int a, wide_int b) { return wasm_v128_and(a, b); }
WIDE_INLINE wide_int wide_and_not(wide_int a, wide_int b) { return wasm_v128_andnot(a, b); }
WIDE_INLINE wide_int wide_or(wide_int a, wide_int b) { return wasm_v128_or(a, b); }
WIDE_INLINE wide_int wide_xor(wide_int a, wide_int b) { return wasm_v128_xor(a, b); }
WIDE_INLINE wide_int wide_shift_left(wide_int x, int n) { return wasm_i32x4_shl(x, (uint32_t)n); }
WIDE_INLINE wide_int wide_shift_right(wide_int x, int n) { return wasm_u32x4_shr(x, (uint32_t)n); }

WIDE_INLINE wide_int wide_truncate(wide x) { return wasm_i32x4_trunc_sat_f32x4(x); }
WIDE_INLINE wide_int wide_round(wide x) { return wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_nearest(x)); }
WIDE_INLINE wide wide_from_int(wide_int x) { return wasm_f32x4_convert_i32x4(x); }
WIDE_INLINE wide_int wide_as_bits(wide x) { return x; }
WIDE_INLINE wide wide_from_bits(wide_int x) { return x; }

WIDE_INLINE wide_int wide_halves_add(wide_int a, wide_int b) { return wasm_i16x8_add(a, b); }
WIDE_INLINE wide_int wide_halves_mul(wide_int a, wide_int b) { return wasm_i16x8_mul(a, b); }
WIDE_INLINE wide_int wide_halves_scale(wide_int a, wide_int b) { return wasm_i16x8_q15mulr_sat(a, b); }
WIDE_INLINE wide_int wide_halves_dot(wide_int a, wide_int b) { return wasm_i32x4_dot_i16x8(a, b); }
WIDE_INLINE wide_int wide_halves_abs(wide_int x) { return wasm_i16x8_abs(x); }

WIDE_INLINE void wide_store_row(void *to, wide_row row) { wasm_v128_store(to, row); }
/* clang-format on */

WIDE_INLINE void wide_transpose(wide a, wide b, wide c, wide d, wide_row rows[WIDTH]) {
    wide ab_low = wasm_i32x4_shuffle(a, b, 0, 4, 1, 5), ab_high = wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
    wide cd_low = wasm_i32x4_shuffle(c, d, 0, 4, 1, 5), cd_high = wasm_i32x4_shuffle(c, d, 2, 6, 3, 7);
    rows[0] = wasm_i64x2_shuffle(ab_low, cd_low, 0, 2);
    rows[1] = wasm_i64x2_shuffle(ab_low, cd_low, 1, 3);
    rows[2] = wasm_i64x2_shuffle(ab_high, cd_high, 0, 2);
    rows[3] = wasm_i64x2_shuffle(ab_high, cd_high, 1, 3);
}

#include "base/wide/four.h"

#endif
