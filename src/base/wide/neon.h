/* The operations of base/wide.h in ARM64's NEON. */
#ifndef MOTE_BASE_WIDE_NEON_H
#define MOTE_BASE_WIDE_NEON_H

#include <arm_neon.h>

#define WIDE_NAME(name) name##_neon
enum { WIDTH = 4 };
typedef float32x4_t wide, wide_row;
typedef uint32x4_t wide_int;

/* clang-format off */
WIDE_INLINE wide wide_set(float x) { return vdupq_n_f32(x); }
WIDE_INLINE wide wide_load(const float *from) { return vld1q_f32(from); }
WIDE_INLINE void wide_store(float *to, wide x) { vst1q_f32(to, x); }

WIDE_INLINE wide wide_add(wide a, wide b) { return vaddq_f32(a, b); }
WIDE_INLINE wide wide_sub(wide a, wide b) { return vsubq_f32(a, b); }
WIDE_INLINE wide wide_mul(wide a, wide b) { return vmulq_f32(a, b); }
WIDE_INLINE wide wide_div(wide a, wide b) { return vdivq_f32(a, b); }
WIDE_INLINE wide wide_min(wide a, wide b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
WIDE_INLINE wide wide_max(wide a, wide b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
WIDE_INLINE wide wide_sqrt(wide x) { return vsqrtq_f32(x); }
WIDE_INLINE wide wide_floor(wide x) { return vrndmq_f32(x); }
WIDE_INLINE wide wide_nearest(wide x) { return vrndnq_f32(x); }

WIDE_INLINE wide_int wide_less(wide a, wide b) { return vcltq_f32(a, b); }
WIDE_INLINE wide_int wide_at_most(wide a, wide b) { return vcleq_f32(a, b); }
WIDE_INLINE wide_int wide_equal(wide a, wide b) { return vceqq_f32(a, b); }
WIDE_INLINE wide wide_select(wide_int mask, wide a, wide b) { return vbslq_f32(mask, a, b); }
WIDE_INLINE unsigned wide_bits(wide_int mask) {
    return vaddvq_u32(vandq_u32(mask, vld1q_u32((const uint32_t[4]){1, 2, 4, 8})));
}

WIDE_INLINE wide_int wide_int_set(int32_t x) { return vdupq_n_u32((uint32_t)x); }
WIDE_INLINE wide_int wide_int_load(const void *from) { return vreinterpretq_u32_u8(vld1q_u8(from)); }
WIDE_INLINE void wide_int_store(void *to, wide_int x) { vst1q_u8(to, vreinterpretq_u8_u32(x)); }
WIDE_INLINE wide_int wide_int_add(wide_int a, wide_int b) { return vaddq_u32(a, b); }
WIDE_INLINE wide_int wide_int_sub(wide_int a, wide_int b) { return vsubq_u32(a, b); }
WIDE_INLINE wide_int wide_int_mul(wide_int a, wide_int b) { return vmulq_u32(a, b); }
WIDE_INLINE wide_int wide_int_equal(wide_int a, wide_int b) { return vceqq_u32(a, b); }
WIDE_INLINE wide_int wide_and(wide_int a, wide_int b) { return vandq_u32(a, b); }
WIDE_INLINE wide_int wide_and_not(wide_int a, wide_int b) { return vbicq_u32(a, b); }
WIDE_INLINE wide_int wide_or(wide_int a, wide_int b) { return vorrq_u32(a, b); }
WIDE_INLINE wide_int wide_xor(wide_int a, wide_int b) { return veorq_u32(a, b); }
WIDE_INLINE wide_int wide_shift_left(wide_int x, int n) { return vshlq_u32(x, vdupq_n_s32(n)); }
WIDE_INLINE wide_int wide_shift_right(wide_int x, int n) { return vshlq_u32(x, vdupq_n_s32(-n)); }

WIDE_INLINE wide_int wide_truncate(wide x) { return vreinterpretq_u32_s32(vcvtq_s32_f32(x)); }
WIDE_INLINE wide_int wide_round(wide x) { return vreinterpretq_u32_s32(vcvtnq_s32_f32(x)); }
WIDE_INLINE wide wide_from_int(wide_int x) { return vcvtq_f32_s32(vreinterpretq_s32_u32(x)); }
WIDE_INLINE wide_int wide_as_bits(wide x) { return vreinterpretq_u32_f32(x); }
WIDE_INLINE wide wide_from_bits(wide_int x) { return vreinterpretq_f32_u32(x); }

WIDE_INLINE int16x8_t halves_in_lanes(wide_int x) { return vreinterpretq_s16_u32(x); }
WIDE_INLINE wide_int lanes_of_halves(int16x8_t x) { return vreinterpretq_u32_s16(x); }
WIDE_INLINE wide_int wide_halves_add(wide_int a, wide_int b) {
    return vreinterpretq_u32_u16(vaddq_u16(vreinterpretq_u16_u32(a), vreinterpretq_u16_u32(b)));
}
WIDE_INLINE wide_int wide_halves_mul(wide_int a, wide_int b) {
    return vreinterpretq_u32_u16(vmulq_u16(vreinterpretq_u16_u32(a), vreinterpretq_u16_u32(b)));
}
WIDE_INLINE wide_int wide_halves_scale(wide_int a, wide_int b) {
    return lanes_of_halves(vqrdmulhq_s16(halves_in_lanes(a), halves_in_lanes(b)));
}
WIDE_INLINE wide_int wide_halves_dot(wide_int a, wide_int b) {
    int16x8_t x = halves_in_lanes(a), y = halves_in_lanes(b);
    return vreinterpretq_u32_s32(vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y)));
}
WIDE_INLINE wide_int wide_halves_abs(wide_int x) { return lanes_of_halves(vabsq_s16(halves_in_lanes(x))); }

WIDE_INLINE void wide_store_row(void *to, wide_row row) { vst1q_f32(to, row); }
/* clang-format on */

WIDE_INLINE void wide_transpose(wide a, wide b, wide c, wide d, wide_row rows[WIDTH]) {
    float32x4x2_t ac = vzipq_f32(a, c), bd = vzipq_f32(b, d);
    rows[0] = vzip1q_f32(ac.val[0], bd.val[0]);
    rows[1] = vzip2q_f32(ac.val[0], bd.val[0]);
    rows[2] = vzip1q_f32(ac.val[1], bd.val[1]);
    rows[3] = vzip2q_f32(ac.val[1], bd.val[1]);
}

#include "base/wide/four.h"

#endif
