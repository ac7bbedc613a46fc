/* Storing wides as records, one for each lane. A record is up to four rows of four words, and `rows` is a constant. */
#ifndef MOTE_BASE_WIDE_RECORDS_H
#define MOTE_BASE_WIDE_RECORDS_H

#include "base/wide.h"

typedef struct {
    wide_row rows[4][WIDTH];
#if defined(WIDE_AVX2)
    wide pairs[WIDTH]; /* in place of the first two rows */
#endif
} wide_records;

/* A record of two rows, aligned to its size, may be stored past the cache, which spares reading the memory that it
 * replaces. Servers with AVX-512 were measured to be slower that way, so only AVX2 does it. */
typedef enum { INTO_THE_CACHE, PAST_THE_CACHE } wide_route;

#if defined(WIDE_AVX2)
enum { CAN_PASS_THE_CACHE = true };
#else
enum { CAN_PASS_THE_CACHE = false };
#endif

/* Call it after stores past the cache, so that other threads see them. */
WIDE_INLINE void wide_finish_stores(void) {
#if defined(WIDE_AVX2)
    _mm_sfence();
#endif
}

WIDE_INLINE void wide_turn_records(const wide *words, size_t rows, wide_records *made) {
    size_t row = 0;
#if defined(WIDE_AVX2)
    if (rows >= 2) transpose_eights(words, made->pairs), row = 2;
#endif
    for (words += 4 * row; row < rows; row++, words += 4)
        wide_transpose(words[0], words[1], words[2], words[3], made->rows[row]);
}

WIDE_INLINE void wide_store_record(char *to, const wide_records *records, size_t rows, size_t lane, wide_route route) {
    size_t row = 0;
#if defined(WIDE_AVX2)
    if (route == PAST_THE_CACHE) _mm256_stream_ps((float *)to, records->pairs[lane]), row = 2;
    if (route == INTO_THE_CACHE && rows >= 2) wide_store((float *)to, records->pairs[lane]), row = 2;
#endif
    (void)route;
    for (; row < rows; row++) wide_store_row(to + row * sizeof(wide_row), records->rows[row][lane]);
}

/* Stores every lane's record, and returns their end. */
WIDE_INLINE char *wide_store_all(char *to, const wide *words, size_t rows, wide_route route) {
    size_t size = rows * sizeof(wide_row);
#if defined(WIDE_AVX512)
    if (rows == 2) {
        store_eights(to, words);
        return to + WIDTH * size;
    }
#endif
    wide_records records;
    wide_turn_records(words, rows, &records);
    for (size_t lane = 0; lane < WIDTH; lane++) wide_store_record(to + lane * size, &records, rows, lane, route);
    return to + WIDTH * size;
}

/* Stores the records of the lanes whose bits are set, end to end, and returns their end. A branch for each could not be
 * foreseen, so the others are stored too, each where the next will replace it. One may thus land just past the end. */
WIDE_INLINE char *wide_store_some(char *to, const wide *words, size_t rows, unsigned bits, wide_route route) {
    /* For four lanes, by the bits of the first three: how many are set below each. They are in quarters, since
     * an address can be scaled by a quarter of a sprite for nothing. */
    static const uint8_t below[8][4] = {{0, 0, 0, 0}, {0, 4, 4, 4}, {0, 0, 4, 4}, {0, 4, 8, 8},
                                        {0, 0, 0, 4}, {0, 4, 4, 8}, {0, 0, 4, 8}, {0, 4, 8, 12}};
    size_t size = rows * sizeof(wide_row);
    wide_records records;
    wide_turn_records(words, rows, &records);
    for (size_t first = 0; first < WIDTH; first += 4, bits >>= 4) {
        const uint8_t *places = below[bits & 7];
        for (size_t k = 0; k < 4 && first + k < WIDTH; k++)
            wide_store_record(to + (k ? places[k] : 0) * (size / 4), &records, rows, first + k, route);
        to += (size_t)count_lanes(bits & 15) * size;
    }
    return to;
}

/* The same, but it touches nothing past the end. */
WIDE_INLINE char *wide_store_last(char *to, const wide *words, size_t rows, unsigned bits, wide_route route) {
    wide_records records;
    wide_turn_records(words, rows, &records);
    for (size_t lane = 0; lane < WIDTH && bits; lane++, bits >>= 1) {
        wide_store_record(to, &records, rows, lane, route);
        to += (bits & 1) * rows * sizeof(wide_row);
    }
    return to;
}

#endif
