#include "kernels/path_index.h"

void mote_index_path(path_index *index, const wide_path *path, unsigned wanted, bool rises) {
    const wide from[] = {path->start.x, path->start.y, path->start.z}, to[] = {path->end.x, path->end.y, path->end.z};
    EACH_AXIS(axis) {
        wide_store(index->low[axis] + index->lanes, wide_sub(wide_min(from[axis], to[axis]), path->radius));
        wide_store(index->high[axis] + index->lanes, wide_add(wide_max(from[axis], to[axis]), path->radius));
    }
    if (rises) wide_store(index->high[1] + index->lanes, wide_set(FLT_MAX));
    index->wanted[index->lanes / WIDTH] = wanted;
    index->lanes += WIDTH;
}

static void measure(path_index *index, int axis) {
    wide least = wide_set(FLT_MAX), most = wide_set(-FLT_MAX);
    EACH_VECTOR(i, index->lanes) {
        wide_int wanted = wide_mask(index->wanted[i / WIDTH]);
        least = wide_select(wanted, wide_min(wide_load(index->low[axis] + i), least), least);
        most = wide_select(wanted, wide_max(wide_load(index->high[axis] + i), most), most);
    }
    float ends[2][WIDTH], low = FLT_MAX, high = -FLT_MAX;
    wide_store(ends[0], least), wide_store(ends[1], most);
    for (size_t lane = 0; lane < WIDTH; lane++) low = MIN(ends[0][lane], low), high = MAX(ends[1][lane], high);
    index->least[axis] = low, index->most[axis] = high;
    index->density[axis] = SLABS / MAX(high - low, 1e-6F);
}

/* It never falls as the place rises, whatever the rounding. */
WIDE_INLINE void find_slabs(const path_index *index, int axis, wide places, int slabs[WIDTH]) {
    wide slab = wide_mul(wide_sub(places, wide_set(index->least[axis])), wide_set(index->density[axis]));
    wide_int_store(slabs, wide_truncate(wide_clamp(slab, wide_set(0), wide_set(SLABS - 1))));
}

static void fill_slabs(path_index *index, int axis) {
    uint64_t(*begun)[LANE_WORDS] = memset(index->begun[axis / 2], 0, sizeof index->begun[0]);
    uint64_t(*unended)[LANE_WORDS] = memset(index->unended[axis / 2], 0, sizeof index->unended[0]);
    EACH_VECTOR(i, index->lanes) {
        int first[WIDTH], last[WIDTH];
        find_slabs(index, axis, wide_load(index->low[axis] + i), first);
        find_slabs(index, axis, wide_load(index->high[axis] + i), last);
        for (size_t lane = 0; lane < WIDTH; lane++) {
            uint64_t bit = (uint64_t)(index->wanted[i / WIDTH] >> lane & 1) << (i + lane) % 64;
            begun[first[lane]][i / 64] |= bit, unended[last[lane]][i / 64] |= bit;
        }
    }
    for (size_t slab = 1; slab < SLABS; slab++) {
        for (size_t word = 0; word < LANE_WORDS; word++) {
            begun[slab][word] |= begun[slab - 1][word];
            unended[SLABS - 1 - slab][word] |= unended[SLABS - slab][word];
        }
    }
}

void mote_finish_index(path_index *index) {
    EACH_AXIS(axis) measure(index, axis);
    fill_slabs(index, 0);
    fill_slabs(index, 2);
}

WIDE_INLINE unsigned boxes_meet(const path_index *index, const body *b, size_t i) {
    wide_int meets = wide_int_set(-1);
    EACH_AXIS(k) {
        meets = wide_and(meets, wide_and(wide_at_most(wide_load(index->low[k] + i), wide_set(b->high[k])),
                                         wide_at_most(wide_set(b->low[k]), wide_load(index->high[k] + i))));
    }
    return wide_bits(meets);
}

int mote_lanes_near(const path_index *index, const body *b, lane_set *near) {
    EACH_AXIS(k) {
        if (b->low[k] > index->most[k] || b->high[k] < index->least[k]) return 0;
    }
    int first[2][WIDTH], last[2][WIDTH], count = 0;
    for (int k = 0; k < 2; k++) {
        int axis = 2 * k;
        find_slabs(index, axis, wide_set(b->low[axis]), first[k]);
        find_slabs(index, axis, wide_set(b->high[axis]), last[k]);
    }
    *near = (lane_set){{0}};
    for (size_t word = 0; word < LANE_WORDS; word++) {
        uint64_t lanes = index->begun[0][*last[0]][word] & index->unended[0][*first[0]][word] &
                         index->begun[1][*last[1]][word] & index->unended[1][*first[1]][word];
        for (size_t i = 64 * word; lanes; lanes >>= WIDTH, i += WIDTH) {
            if (!(lanes & ALL_LANES)) continue;
            unsigned bits = (unsigned)(lanes & ALL_LANES) & boxes_meet(index, b, i);
            near->blocks[i / BLOCK] |= (uint16_t)(bits << i % BLOCK);
            count += count_lanes(bits);
        }
    }
    return count;
}
