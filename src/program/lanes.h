/* Sets of the particles of a page. */
#ifndef MOTE_PROGRAM_LANES_H
#define MOTE_PROGRAM_LANES_H

#include "base/numbers.h"
#include "program/program.h"

/* A bit for each particle of a page. */
typedef struct {
    uint16_t blocks[PAGE_BLOCKS];
} lane_set;

static inline bool lane_set_has(const lane_set *set, int lane) {
    return set->blocks[lane / BLOCK] >> (lane % BLOCK) & 1;
}

static inline void lane_set_remove(lane_set *set, int lane) {
    set->blocks[lane / BLOCK] &= (uint16_t) ~(1U << (lane % BLOCK));
}

static inline void lane_set_add(lane_set *set, int first, int count) {
    for (unsigned lane = (unsigned)first, end = lane + (unsigned)count, run = 0; lane < end; lane += run) {
        run = MIN(end - lane, BLOCK - lane % BLOCK);
        set->blocks[lane / BLOCK] |= (uint16_t)(((1U << run) - 1) << (lane % BLOCK));
    }
}

static inline lane_set first_lanes(int count) {
    lane_set set = {{0}};
    for (int block = 0; block < count / BLOCK; block++) set.blocks[block] = UINT16_MAX;
    if (count % BLOCK) set.blocks[count / BLOCK] = (uint16_t)((1U << count % BLOCK) - 1);
    return set;
}

/* How many it has, none of which is beyond the first `lanes`. It counts four blocks at a time. */
static inline int lane_set_count(const lane_set *set, int lanes) {
    uint64_t count = 0;
    for (int block = 0; block * BLOCK < lanes; block += 4) {
        uint64_t bits;
        memcpy(&bits, &set->blocks[block], sizeof bits);
        bits -= bits >> 1 & 0x5555555555555555U;
        bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
        count += ((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56;
    }
    return (int)count;
}

#endif
