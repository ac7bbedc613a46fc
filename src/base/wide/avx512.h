/* The operations of base/wide.h in AVX-512, with its F, BW, DQ and VL parts. The CPU renderer is not compiled for
 * it, so it has no wide_fetch. */
#ifndef MOTE_BASE_WIDE_AVX512_H
#define MOTE_BASE_WIDE_AVX512_H

#include <immintrin.h>

#define WIDE_NAME(name) name##_avx512
enum { WIDTH = 16 };
typedef __m512 wide;
typedef __m512i wide_int;
typedef __m128 wide_row;

/* clang-format off */
WIDE_INLINE wide wide_set(float x) { return _mm512_set1_ps(x); }
WIDE_INLINE wide wide_load(const float *from) { return _mm512_loadu_ps(from); }
WIDE_INLINE void wide_store(float *to, wide x) { _mm512_storeu_ps(to, x); }

WIDE_INLINE wide wide_add(wide a, wide b) { return _mm512_add_ps(a, b); }
WIDE_INLINE wide wide_sub(wide a, wide b) { return _mm512_sub_ps(a, b); }
WIDE_INLINE wide wide_mul(wide a, wide b) { return _mm512_mul_ps(a, b); }
WIDE_INLINE wide wide_div(wide a, wide b) { return _mm512_div_ps(a, b); }
WIDE_INLINE wide wide_min(wide a, wide b) { return _mm512_min_ps(a, b); }
WIDE_INLINE wide wide_max(wide a, wide b) { return _mm512_max_ps(a, b); }
WIDE_INLINE wide wide_sqrt(wide x) { return _mm512_sqrt_ps(x); }
WIDE_INLINE wide wide_floor(wide x) { return _mm512_roundscale_ps(x, _MM_FROUND_FLOOR); }
WIDE_INLINE wide wide_nearest(wide x) { return _mm512_roundscale_ps(x, _MM_FROUND_NINT); }

WIDE_INLINE wide_int spread_bits(unsigned bits) { return _mm512_movm_epi32((__mmask16)bits); }
WIDE_INLINE unsigned wide_bits(wide_int mask) { return _mm512_movepi32_mask(mask); }
WIDE_INLINE wide_int wide_less(wide a, wide b) { return spread_bits(_mm512_cmp_ps_mask(a, b, _CMP_LT_OQ)); }
WIDE_INLINE wide_int wide_at_most(wide a, wide b) { return spread_bits(_mm512_cmp_ps_mask(a, b, _CMP_LE_OQ)); }
WIDE_INLINE wide_int wide_equal(wide a, wide b) { return spread_bits(_mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ)); }
WIDE_INLINE wide wide_select(wide_int mask, wide a, wide b) {
    enum { FIRST_CHOOSES = 0xca }; /* the truth table of mask ? a : b */
    return _mm512_castsi512_ps(
        _mm512_ternarylogic_epi32(mask, _mm512_castps_si512(a), _mm512_castps_si512(b), FIRST_CHOOSES));
}

WIDE_INLINE wide_int wide_int_set(int32_t x) { return _mm512_set1_epi32(x); }
WIDE_INLINE wide_int wide_int_load(const void *from) { return _mm512_loadu_si512(from); }
WIDE_INLINE void wide_int_store(void *to, wide_int x) { _mm512_storeu_si512(to, x); }
WIDE_INLINE wide_int wide_int_add(wide_int a, wide_int b) { return _mm512_add_epi32(a, b); }
WIDE_INLINE wide_int wide_int_sub(wide_int a, wide_int b) { return _mm512_sub_epi32(a, b); }
WIDE_INLINE wide_int wide_int_mul(wide_int a, wide_int b) { return _mm512_mullo_epi32(a, b); }
WIDE_INLINE wide_int wide_int_equal(wide_int a, wide_int b) { return spread_bits(_mm512_cmpeq_epi32_mask(a, b)); }
WIDE_INLINE wide_int wide_and(wide_int a, wide_int b) { return _mm512_and_si512(a, b); }
WIDE_INLINE wide_int wide_and_not(wide_int a, wide_int b) { return _mm512_andnot_si512(b, a); }
WIDE_INLINE wide_int wide_or(wide_int a, wide_int b) { return _mm512_or_si512(a, b); }
WIDE_INLINE wide_int wide_xor(wide_int a, wide_int b) { return _mm512_xor_si512(a, b); }
WIDE_INLINE wide_int wide_shift_left(wide_int x, int n) { return _mm512_slli_epi32(x, (unsigned)n); }
WIDE_INLINE wide_int wide_shift_right(wide_int x, int n) { return _mm512_srli_epi32(x, (unsigned)n); }

WIDE_INLINE wide_int wide_truncate(wide x) { return _mm512_cvttps_epi32(x); }
WIDE_INLINE wide_int wide_round(wide x) { return _mm512_cvtps_epi32(x); }
WIDE_INLINE wide wide_from_int(wide_int x) { return _mm512_cvtepi32_ps(x); }
WIDE_INLINE wide_int wide_as_bits(wide x) { return _mm512_castps_si512(x); }
WIDE_INLINE wide wide_from_bits(wide_int x) { return _mm512_castsi512_ps(x); }

WIDE_INLINE wide_int wide_gather(const void *table, wide_int index) { return _mm512_i32gather_epi32(index, table, 4); }
WIDE_INLINE wide_int wide_fetch(const void *table, const wide_int *indices) {
    return wide_gather(table, wide_int_load(indices));
}
WIDE_INLINE void wide_fetch_pairs(const void *table, const wide_int *indices, wide_int pair[2]) {
    pair[0] = wide_fetch(table, indices);
    pair[1] = wide_fetch((const char *)table + 4, indices);
}
WIDE_INLINE wide wide_compress(wide x, unsigned bits) { return _mm512_mask_compress_ps(x, (__mmask16)bits, x); }

WIDE_INLINE wide_int wide_halves_add(wide_int a, wide_int b) { return _mm512_add_epi16(a, b); }
WIDE_INLINE wide_int wide_halves_mul(wide_int a, wide_int b) { return _mm512_mullo_epi16(a, b); }
WIDE_INLINE wide_int wide_halves_scale(wide_int a, wide_int b) { return _mm512_mulhrs_epi16(a, b); }
WIDE_INLINE wide_int wide_halves_dot(wide_int a, wide_int b) { return _mm512_madd_epi16(a, b); }
WIDE_INLINE wide_int wide_halves_abs(wide_int x) { return _mm512_abs_epi16(x); }

WIDE_INLINE void wide_store_row(void *to, wide_row row) { _mm_storeu_ps(to, row); }
/* clang-format on */

WIDE_INLINE void wide_transpose(wide a, wide b, wide c, wide d, wide_row rows[WIDTH]) {
    wide ab_low = _mm512_unpacklo_ps(a, b), ab_high = _mm512_unpackhi_ps(a, b);
    wide cd_low = _mm512_unpacklo_ps(c, d), cd_high = _mm512_unpackhi_ps(c, d);
    wide fours[4] = {_mm512_shuffle_ps(ab_low, cd_low, 0x44), _mm512_shuffle_ps(ab_low, cd_low, 0xee),
                     _mm512_shuffle_ps(ab_high, cd_high, 0x44), _mm512_shuffle_ps(ab_high, cd_high, 0xee)};
    for (int i = 0; i < 4; i++) {
        rows[i] = _mm512_castps512_ps128(fours[i]);
        rows[i + 4] = _mm512_extractf32x4_ps(fours[i], 1);
        rows[i + 8] = _mm512_extractf32x4_ps(fours[i], 2);
        rows[i + 12] = _mm512_extractf32x4_ps(fours[i], 3);
    }
}

/* Three perfect shuffles bring each lane's eight words together, so that whole cache lines can be stored. */
WIDE_INLINE void store_eights(void *to, const wide words[8]) {
    wide_int low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    wide_int high = wide_int_add(low, wide_int_set(8));
    wide rounds[4][8];
    for (size_t i = 0; i < 8; i++) rounds[0][i] = words[i];
    for (size_t round = 0; round < 3; round++) {
        for (size_t i = 0; i < 8; i++) {
            rounds[round + 1][i] =
                _mm512_permutex2var_ps(rounds[round][i / 2], i % 2 ? high : low, rounds[round][i / 2 + 4]);
        }
    }
    for (size_t i = 0; i < 8; i++) wide_store((float *)to + i * WIDTH, rounds[3][i]);
}

#endif
