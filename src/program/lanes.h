/* Sets of the particles of a page. */
#ifndef MOTE_PROGRAM_LANES_H
#define MOTE_PROGRAM_LANES_H

#include "base/inline.h"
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
    if (!PREFERS_SMALL_CODE && count == 1) {
        set->blocks[(unsigned)first / BLOCK] |= (uint16_t)(1U << (unsigned)first % BLOCK);
        return;
    }
    for (unsigned lane = (unsigned)first, end = lane + (unsigned)count, run = 0; lane < end; lane += run) {
        run = MIN(end - lane, BLOCK - lane % BLOCK);
        set->blocks[lane / BLOCK] |= (uint16_t)(((1U << run) - 1) << (lane % BLOCK));
    }
}

static inline lane_set first_lanes(int count) {
    /* The whole blocks are read through a window that slides over these. */
    static const uint16_t edge[2 * PAGE_BLOCKS] = {0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff,
                                                   0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff};
    lane_set set;
    memcpy(&set, edge + PAGE_BLOCKS - count / BLOCK, sizeof set);
    if (count % BLOCK) set.blocks[count / BLOCK] = (uint16_t)((1U << count % BLOCK) - 1);
    return set;
}

static inline uint64_t four_blocks(const uint16_t *blocks) {
    return blocks[0] | (uint64_t)blocks[1] << 16 | (uint64_t)blocks[2] << 32 | (uint64_t)blocks[3] << 48;
}

/* How many it has, none of which is beyond the first `lanes`. It counts four blocks at a time. */
static inline int lane_set_count(const lane_set *set, int lanes) {
    int count = 0;
    for (int block = 0; block * BLOCK < lanes; block += 4) count += count_bits(four_blocks(set->blocks + block));
    return count;
}

#endif
