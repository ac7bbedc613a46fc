/* The operations of base/wide.h in AVX2. */
#ifndef MOTE_BASE_WIDE_AVX2_H
#define MOTE_BASE_WIDE_AVX2_H

#include <immintrin.h>

#define WIDE_NAME(name) name##_avx2
enum { WIDTH = 8 };
typedef __m256 wide;
typedef __m256i wide_int;
typedef __m128 wide_row;

/* clang-format off */
WIDE_INLINE wide wide_set(float x) { return _mm256_set1_ps(x); }
WIDE_INLINE wide wide_load(const float *from) { return _mm256_loadu_ps(from); }
WIDE_INLINE void wide_store(float *to, wide x) { _mm256_storeu_ps(to, x); }

WIDE_INLINE wide wide_add(wide a, wide b) { return _mm256_add_ps(a, b); }
WIDE_INLINE wide wide_sub(wide a, wide b) { return _mm256_sub_ps(a, b); }
WIDE_INLINE wide wide_mul(wide a, wide b) { return _mm256_mul_ps(a, b); }
WIDE_INLINE wide wide_div(wide a, wide b) { return _mm256_div_ps(a, b); }
WIDE_INLINE wide wide_min(wide a, wide b) { return _mm256_min_ps(a, b); }
WIDE_INLINE wide wide_max(wide a, wide b) { return _mm256_max_ps(a, b); }
WIDE_INLINE wide wide_sqrt(wide x) { return _mm256_sqrt_ps(x); }
WIDE_INLINE wide wide_floor(wide x) { return _mm256_floor_ps(x); }
WIDE_INLINE wide wide_nearest(wide x) { return _mm256_round_ps(x, _MM_FROUND_NINT); }

WIDE_INLINE wide_int wide_less(wide a, wide b) { return _mm256_castps_si256(_mm256_cmp_ps(a, b, _CMP_LT_OQ)); }
WIDE_INLINE wide_int wide_at_most(wide a, wide b) { return _mm256_castps_si256(_mm256_cmp_ps(a, b, _CMP_LE_OQ)); }
WIDE_INLINE wide_int wide_equal(wide a, wide b) { return _mm256_castps_si256(_mm256_cmp_ps(a, b, _CMP_EQ_OQ)); }
WIDE_INLINE wide wide_select(wide_int mask, wide a, wide b) {
    return _mm256_blendv_ps(b, a, _mm256_castsi256_ps(mask));
}
WIDE_INLINE unsigned wide_bits(wide_int mask) { return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(mask)); }

WIDE_INLINE wide_int wide_int_set(int32_t x) { return _mm256_set1_epi32(x); }
WIDE_INLINE wide_int wide_int_load(const void *from) { return _mm256_loadu_si256(from); }
WIDE_INLINE void wide_int_store(void *to, wide_int x) { _mm256_storeu_si256(to, x); }
WIDE_INLINE wide_int wide_int_add(wide_int a, wide_int b) { return _mm256_add_epi32(a, b); }
WIDE_INLINE wide_int wide_int_sub(wide_int a, wide_int b) { return _mm256_sub_epi32(a, b); }
WIDE_INLINE wide_int wide_int_mul(wide_int a, wide_int b) { return _mm256_mullo_epi32(a, b); }
WIDE_INLINE wide_int wide_int_equal(wide_int a, wide_int b) { return _mm256_cmpeq_epi32(a, b); }
WIDE_INLINE wide_int wide_and(wide_int a, wide_int b) { return _mm256_and_si256(a, b); }
WIDE_INLINE wide_int wide_and_not(wide_int a, wide_int b) { return _mm256_andnot_si256(b, a); }
WIDE_INLINE wide_int wide_or(wide_int a, wide_int b) { return _mm256_or_si256(a, b); }
WIDE_INLINE wide_int wide_xor(wide_int a, wide_int b) { return _mm256_xor_si256(a, b); }
WIDE_INLINE wide_int wide_shift_left(wide_int x, int n) { return _mm256_slli_epi32(x, n); }
WIDE_INLINE wide_int wide_shift_right(wide_int x, int n) { return _mm256_srli_epi32(x, n); }

WIDE_INLINE wide_int wide_truncate(wide x) { return _mm256_cvttps_epi32(x); }
WIDE_INLINE wide_int wide_round(wide x) { return _mm256_cvtps_epi32(x); }
WIDE_INLINE wide wide_from_int(wide_int x) { return _mm256_cvtepi32_ps(x); }
WIDE_INLINE wide_int wide_as_bits(wide x) { return _mm256_castps_si256(x); }
WIDE_INLINE wide wide_from_bits(wide_int x) { return _mm256_castsi256_ps(x); }

WIDE_INLINE wide_int wide_halves_add(wide_int a, wide_int b) { return _mm256_add_epi16(a, b); }
WIDE_INLINE wide_int wide_halves_mul(wide_int a, wide_int b) { return _mm256_mullo_epi16(a, b); }
WIDE_INLINE wide_int wide_halves_scale(wide_int a, wide_int b) { return _mm256_mulhrs_epi16(a, b); }
WIDE_INLINE wide_int wide_halves_dot(wide_int a, wide_int b) { return _mm256_madd_epi16(a, b); }
WIDE_INLINE wide_int wide_halves_abs(wide_int x) { return _mm256_abs_epi16(x); }

WIDE_INLINE void wide_store_row(void *to, wide_row row) { _mm_storeu_ps(to, row); }
/* clang-format on */

WIDE_INLINE wide_int wide_gather(const void *table, wide_int index) {
    return _mm256_i32gather_epi32(table, index, 4);
}

/* Eight plain loads beat the gather instruction on most processors, when the indices are in memory already. */
WIDE_INLINE wide_int wide_fetch(const void *table, const wide_int *indices) {
    wide_int lanes[8];
    for (size_t lane = 0; lane < 8; lane++) {
        lanes[lane] = wide_int_set(fetch_word(table, indices, lane));
    }
    for (int lane = 0; lane < 8; lane += 2) lanes[lane] = _mm256_blend_epi32(lanes[lane], lanes[lane + 1], 0xaa);
    return _mm256_blend_epi32(_mm256_blend_epi32(lanes[0], lanes[2], 0xcc),
                              _mm256_blend_epi32(lanes[4], lanes[6], 0xcc), 0xf0);
}

WIDE_INLINE void wide_fetch_pairs(const void *table, const wide_int *indices, wide_int pair[2]) {
    wide_int lanes[8];
    for (size_t lane = 0; lane < 8; lane++) {
        lanes[lane] = _mm256_broadcastq_epi64(_mm_loadl_epi64(fetch_address(table, indices, lane)));
    }
    for (int lane = 0; lane < 8; lane += 2) lanes[lane] = _mm256_blend_epi32(lanes[lane], lanes[lane + 1], 0xcc);
    wide low = wide_from_bits(_mm256_blend_epi32(lanes[0], lanes[4], 0xf0));
    wide high = wide_from_bits(_mm256_blend_epi32(lanes[2], lanes[6], 0xf0));
    pair[0] = wide_as_bits(_mm256_shuffle_ps(low, high, 0x88));
    pair[1] = wide_as_bits(_mm256_shuffle_ps(low, high, 0xdd));
}

WIDE_INLINE wide wide_compress(wide x, unsigned bits) {
    /* For four bits: the numbers of their set lanes, a hexadecimal digit each, and how many bits those digits take. */
    static const uint16_t sources[16] = {0x0, 0x0,  0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
                                         0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    static const uint8_t lengths[16] = {0, 4, 4, 8, 4, 8, 8, 12, 4, 8, 8, 12, 8, 12, 12, 16};
    uint32_t digits = sources[bits & 15] | (sources[bits >> 4] + 0x4444U) << lengths[bits & 15];
    wide_int shifts = _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28);
    return _mm256_permutevar8x32_ps(x, _mm256_srlv_epi32(wide_int_set((int32_t)digits), shifts));
}

WIDE_INLINE void wide_transpose(wide a, wide b, wide c, wide d, wide_row rows[WIDTH]) {
    wide ab_low = _mm256_unpacklo_ps(a, b), ab_high = _mm256_unpackhi_ps(a, b);
    wide cd_low = _mm256_unpacklo_ps(c, d), cd_high = _mm256_unpackhi_ps(c, d);
    wide pairs[4] = {_mm256_shuffle_ps(ab_low, cd_low, 0x44), _mm256_shuffle_ps(ab_low, cd_low, 0xee),
                     _mm256_shuffle_ps(ab_high, cd_high, 0x44), _mm256_shuffle_ps(ab_high, cd_high, 0xee)};
    for (int i = 0; i < 4; i++) {
        rows[i] = _mm256_castps256_ps128(pairs[i]);
        rows[i + 4] = _mm256_extractf128_ps(pairs[i], 1);
    }
}

/* Turns eight wides into the eight words of each lane, so that a record of two rows takes one store. */
WIDE_INLINE void transpose_eights(const wide words[8], wide lanes[8]) {
    wide fours[2][4];
    for (size_t half = 0; half < 2; half++, words += 4) {
        wide ab_low = _mm256_unpacklo_ps(words[0], words[1]), ab_high = _mm256_unpackhi_ps(words[0], words[1]);
        wide cd_low = _mm256_unpacklo_ps(words[2], words[3]), cd_high = _mm256_unpackhi_ps(words[2], words[3]);
        fours[half][0] = _mm256_shuffle_ps(ab_low, cd_low, 0x44);
        fours[half][1] = _mm256_shuffle_ps(ab_low, cd_low, 0xee);
        fours[half][2] = _mm256_shuffle_ps(ab_high, cd_high, 0x44);
        fours[half][3] = _mm256_shuffle_ps(ab_high, cd_high, 0xee);
    }
    for (size_t i = 0; i < 4; i++) {
        lanes[i] = _mm256_insertf128_ps(fours[0][i], _mm256_castps256_ps128(fours[1][i]), 1);
        lanes[i + 4] = _mm256_permute2f128_ps(fours[0][i], fours[1][i], 0x31);
    }
}

#endif
