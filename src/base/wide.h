/* Arithmetic on WIDTH numbers at once. A kernel is written once over these operations, and the build compiles it for
 * each instruction set with WIDE_AVX512, WIDE_AVX2, WIDE_SSE2, WIDE_NEON or WIDE_WASM defined, or none for scalar.
 *
 * Every operation gives the same bits in every set. So there is no fused multiply-add and no estimate, and:
 * - wide_min(a, b) is a < b ? a : b, and wide_max(a, b) is a > b ? a : b: if either is NaN they give b.
 * - wide_nearest and wide_round take a tie to the even number. wide_truncate and wide_round give integers, and agree
 *   only on numbers within the range of an int32.
 * - A comparison gives a mask, a wide_int with all bits set in the lanes where it holds. wide_bits packs one bit a
 *   lane, the first lane lowest.
 * - Loads and stores need no alignment.
 * - The wide_halves operations take the two halves of each lane as signed 16-bit numbers, and their results wrap.
 *   wide_halves_scale is a * b / 32768, rounded, where b is not -32768. wide_halves_dot adds a lane's two products.
 * - wide_fetch is wide_gather for indices that lie in memory. wide_fetch_pairs also gives the word after each.
 * - wide_transpose turns four wides into WIDTH rows of four numbers.
 * - wide_compress moves the lanes whose bits are set to the front, and leaves anything in the rest. */
#ifndef MOTE_BASE_WIDE_H
#define MOTE_BASE_WIDE_H

#include "base/float_rules.h"
#include "base/hash.h"
#include "base/inline.h"

#include <stdbool.h>
#include <stdint.h>

#define WIDE_INLINE static ALWAYS_INLINE

/* For each set's wide_fetch: where one lane's index points, and the word that is there. */
WIDE_INLINE const void *fetch_address(const void *table, const void *indices, size_t lane) {
#if defined(__GNUC__) && defined(__x86_64__)
    __asm__("" : "+r"(table)); /* or GCC adds the table's own offset to each lane's index */
#endif
    uint32_t index;
    memcpy(&index, (const char *)indices + lane * sizeof index, sizeof index);
    return (const char *)table + (size_t)index * 4;
}

WIDE_INLINE int32_t fetch_word(const void *table, const void *indices, size_t lane) {
    int32_t word;
    memcpy(&word, fetch_address(table, indices, lane), sizeof word);
    return word;
}

#if defined(WIDE_AVX512)
#include "base/wide/avx512.h"
#elif defined(WIDE_AVX2)
#include "base/wide/avx2.h"
#elif defined(WIDE_SSE2)
#include "base/wide/sse2.h"
#elif defined(WIDE_NEON)
#include "base/wide/neon.h"
#elif defined(WIDE_WASM)
#include "base/wide/wasm.h"
#else
#include "base/wide/scalar.h"
#endif

enum { ALL_LANES = (1 << WIDTH) - 1 };

/* a * b + c, rounded twice. */
WIDE_INLINE wide wide_mul_add(wide a, wide b, wide c) {
    return wide_add(wide_mul(a, b), c);
}

/* NaN gives `low`. */
WIDE_INLINE wide wide_clamp(wide x, wide low, wide high) {
    return wide_min(wide_max(x, low), high);
}

WIDE_INLINE wide wide_mix(wide a, wide b, wide t) {
    return wide_mul_add(wide_sub(b, a), t, a);
}

/* x where the mask holds, and 0 elsewhere. */
WIDE_INLINE wide wide_keep(wide_int mask, wide x) {
    return wide_from_bits(wide_and(mask, wide_as_bits(x)));
}

WIDE_INLINE wide wide_abs(wide x) {
    return wide_keep(wide_int_set(INT32_MAX), x);
}

WIDE_INLINE wide wide_negate(wide x) {
    return wide_from_bits(wide_xor(wide_as_bits(x), wide_int_set(INT32_MIN)));
}

WIDE_INLINE wide_int wide_int_select(wide_int mask, wide_int a, wide_int b) {
    return wide_as_bits(wide_select(mask, wide_from_bits(a), wide_from_bits(b)));
}

/* The mask whose wide_bits are `bits`. */
WIDE_INLINE wide_int wide_mask(unsigned bits) {
    static const int32_t lane_bits[16] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    wide_int lanes = wide_int_load(lane_bits);
    return wide_int_equal(wide_and(wide_int_set((int32_t)bits), lanes), lanes);
}

WIDE_INLINE int count_lanes(unsigned bits) {
#if defined(WIDE_AVX2) || defined(WIDE_AVX512)
    return (int)_mm_popcnt_u32(bits);
#else
    const uint64_t counts = 0x4332322132212110U; /* a hexadecimal digit for each value of four bits */
    return (int)(counts >> bits * 4 & 15);
#endif
}

/* The low half of each lane of `low`, and then that of `high`. */
WIDE_INLINE wide_int wide_join_halves(wide_int low, wide_int high) {
#if defined(WIDE_AVX2)
    return _mm256_blend_epi16(low, wide_shift_left(high, 16), 0xaa);
#else
    return wide_or(wide_and(low, wide_int_set(0xffff)), wide_shift_left(high, 16));
#endif
}

/* As hash_mix and hash_fraction. */
WIDE_INLINE wide_int wide_hash(wide_int x) {
    x = wide_int_mul(wide_xor(x, wide_shift_right(x, 16)), wide_int_set((int32_t)HASH_FIRST));
    x = wide_int_mul(wide_xor(x, wide_shift_right(x, 15)), wide_int_set((int32_t)HASH_SECOND));
    return wide_xor(x, wide_shift_right(x, 16));
}

WIDE_INLINE wide wide_fraction(wide_int hash) {
    return wide_mul(wide_from_int(wide_shift_right(hash, 8)), wide_set(1.0F / 16777216));
}

#endif
