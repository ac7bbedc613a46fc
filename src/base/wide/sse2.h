/* The operations of base/wide.h in SSE2. */
#ifndef MOTE_BASE_WIDE_SSE2_H
#define MOTE_BASE_WIDE_SSE2_H

#include <emmintrin.h>

#define WIDE_NAME(name) name##_sse2
enum { WIDTH = 4 };
typedef __m128 wide, wide_row;
typedef __m128i wide_int;

/* clang-format off */
WIDE_INLINE wide wide_set(float x) { return _mm_set1_ps(x); }
WIDE_INLINE wide wide_load(const float *from) { return _mm_loadu_ps(from); }
WIDE_INLINE void wide_store(float *to, wide x) { _mm_storeu_ps(to, x); }

WIDE_INLINE wide wide_add(wide a, wide b) { return _mm_add_ps(a, b); }
WIDE_INLINE wide wide_sub(wide a, wide b) { return _mm_sub_ps(a, b); }
WIDE_INLINE wide wide_mul(wide a, wide b) { return _mm_mul_ps(a, b); }
WIDE_INLINE wide wide_div(wide a, wide b) { return _mm_div_ps(a, b); }
WIDE_INLINE wide wide_min(wide a, wide b) { return _mm_min_ps(a, b); }
WIDE_INLINE wide wide_max(wide a, wide b) { return _mm_max_ps(a, b); }
WIDE_INLINE wide wide_sqrt(wide x) { return _mm_sqrt_ps(x); }

WIDE_INLINE wide_int wide_less(wide a, wide b) { return _mm_castps_si128(_mm_cmplt_ps(a, b)); }
WIDE_INLINE wide_int wide_at_most(wide a, wide b) { return _mm_castps_si128(_mm_cmple_ps(a, b)); }
WIDE_INLINE wide_int wide_equal(wide a, wide b) { return _mm_castps_si128(_mm_cmpeq_ps(a, b)); }
WIDE_INLINE wide wide_select(wide_int mask, wide a, wide b) {
    return _mm_or_ps(_mm_and_ps(_mm_castsi128_ps(mask), a), _mm_andnot_ps(_mm_castsi128_ps(mask), b));
}
WIDE_INLINE unsigned wide_bits(wide_int mask) { return (unsigned)_mm_movemask_ps(_mm_castsi128_ps(mask)); }

WIDE_INLINE wide_int wide_int_set(int32_t x) { return _mm_set1_epi32(x); }
WIDE_INLINE wide_int wide_int_load(const void *from) { return _mm_loadu_si128(from); }
WIDE_INLINE void wide_int_store(void *to, wide_int x) { _mm_storeu_si128(to, x); }
WIDE_INLINE wide_int wide_int_add(wide_int a, wide_int b) { return _mm_add_epi32(a, b); }
WIDE_INLINE wide_int wide_int_sub(wide_int a, wide_int b) { return _mm_sub_epi32(a, b); }
WIDE_INLINE wide_int wide_int_equal(wide_int a, wide_int b) { return _mm_cmpeq_epi32(a, b); }
WIDE_INLINE wide_int wide_and(wide_int a, wide_int b) { return _mm_and_si128(a, b); }
WIDE_INLINE wide_int wide_and_not(wide_int a, wide_int b) { return _mm_andnot_si128(b, a); }
WIDE_INLINE wide_int wide_or(wide_int a, wide_int b) { return _mm_or_si128(a, b); }
WIDE_INLINE wide_int wide_xor(wide_int a, wide_int b) { return _mm_xor_si128(a, b); }
WIDE_INLINE wide_int wide_shift_left(wide_int x, int n) { return _mm_slli_epi32(x, n); }
WIDE_INLINE wide_int wide_shift_right(wide_int x, int n) { return _mm_srli_epi32(x, n); }

WIDE_INLINE wide_int wide_truncate(wide x) { return _mm_cvttps_epi32(x); }
WIDE_INLINE wide_int wide_round(wide x) { return _mm_cvtps_epi32(x); }
WIDE_INLINE wide wide_from_int(wide_int x) { return _mm_cvtepi32_ps(x); }
WIDE_INLINE wide_int wide_as_bits(wide x) { return _mm_castps_si128(x); }
WIDE_INLINE wide wide_from_bits(wide_int x) { return _mm_castsi128_ps(x); }

WIDE_INLINE wide_int wide_halves_add(wide_int a, wide_int b) { return _mm_add_epi16(a, b); }
WIDE_INLINE wide_int wide_halves_mul(wide_int a, wide_int b) { return _mm_mullo_epi16(a, b); }
WIDE_INLINE wide_int wide_halves_dot(wide_int a, wide_int b) { return _mm_madd_epi16(a, b); }
WIDE_INLINE wide_int wide_halves_abs(wide_int x) { return _mm_max_epi16(x, _mm_sub_epi16(_mm_setzero_si128(), x)); }

WIDE_INLINE void wide_store_row(void *to, wide_row row) { _mm_storeu_ps(to, row); }
/* clang-format on */

WIDE_INLINE wide wide_nearest(wide x) {
    wide sign = _mm_and_ps(x, _mm_set1_ps(-0.0F)), size = _mm_xor_ps(x, sign), large = _mm_set1_ps(8388608);
    wide rounder = _mm_and_ps(_mm_cmplt_ps(size, large), large); /* from 2^23 up, a float has no fraction */
    return _mm_or_ps(_mm_sub_ps(_mm_add_ps(size, rounder), rounder), sign);
}

WIDE_INLINE wide wide_floor(wide x) {
    wide whole = wide_nearest(x);
    return _mm_sub_ps(whole, _mm_and_ps(_mm_cmplt_ps(x, whole), _mm_set1_ps(1)));
}

WIDE_INLINE wide_int wide_int_mul(wide_int a, wide_int b) {
    wide_int even = _mm_mul_epu32(a, b), odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    return _mm_unpacklo_epi32(_mm_shuffle_epi32(even, 0x08), _mm_shuffle_epi32(odd, 0x08));
}

WIDE_INLINE wide_int wide_halves_scale(wide_int a, wide_int b) {
    wide_int carried = _mm_avg_epu16(_mm_srli_epi16(_mm_mullo_epi16(a, b), 14), _mm_setzero_si128());
    return _mm_add_epi16(_mm_slli_epi16(_mm_mulhi_epi16(a, b), 1), carried);
}

WIDE_INLINE void wide_transpose(wide a, wide b, wide c, wide d, wide_row rows[WIDTH]) {
    _MM_TRANSPOSE4_PS(a, b, c, d);
    rows[0] = a, rows[1] = b, rows[2] = c, rows[3] = d;
}

#include "base/wide/four.h"

#endif
