/* Finding the dead on a page, closing the holes that they leave, and measuring the living. */
#include "kernels/common.h"

WIDE_INLINE float least_lane(wide x) {
    float lanes[WIDTH], least = INFINITY;
    wide_store(lanes, x);
    for (int lane = 0; lane < WIDTH; lane++) least = MIN(lanes[lane], least);
    return least;
}

float mote_expire(machine *m, const float clock[2], float overtime, float shortest, lane_set *set) {
    const float *life = machine_column(m, COLUMN_LIFE), *high = machine_column(m, COLUMN_BIRTH_HIGH);
    const float *low = machine_column(m, COLUMN_BIRTH_LOW);
    wide never = wide_set(INFINITY), soonest = never, clock_high = wide_set(clock[0]), clock_low = wide_set(clock[1]);
    for (size_t block = 0, lanes = machine_lanes(m); block < lanes; block += BLOCK) {
        /* Each of these is a little early, by as much as rounding could make it late. */
        float safe_for = shortest * 0.99999F - 1e-6F - ((clock[0] - high[block]) + (clock[1] - low[block]));
        if (safe_for > 0) return least_lane(wide_min(soonest, wide_set(safe_for)));
        if (!PREFERS_SMALL_CODE) fetch_ahead(&m->ahead);
        /* Holes only make the next check earlier, but what lies beyond the count differs between runs. */
        unsigned present = set->blocks[block / BLOCK], lasting = 0;
        bool is_whole = block + BLOCK <= (size_t)m->count;
        EACH_VECTOR(i, BLOCK) {
            wide end = wide_add(wide_load(life + block + i), wide_set(overtime));
            wide age = wide_add(wide_sub(clock_high, wide_load(high + block + i)),
                                wide_sub(clock_low, wide_load(low + block + i)));
            wide_int lasts = wide_less(age, end);
            if (!is_whole) lasts = wide_and(lasts, wide_mask(present >> i));
            soonest = wide_min(wide_select(lasts, wide_sub(wide_mul(end, wide_set(0.999999F)), age), never), soonest);
            lasting |= wide_bits(lasts) << i;
        }
        set->blocks[block / BLOCK] = (uint16_t)(lasting & present);
    }
    return least_lane(soonest);
}

/* Of a vector's positions and velocities, with only the bits in `kept`. */
WIDE_INLINE wide sum_of_motion(const float *const columns[COLUMN_LIFE], size_t i, wide_int kept) {
    wide sum = wide_keep(kept, wide_load(columns[0] + i));
    for (int k = 1; k < COLUMN_LIFE; k++) sum = wide_add(sum, wide_keep(kept, wide_load(columns[k] + i)));
    return sum;
}

/* One sum that is not finite spoils the sum of them all, which is quicker to test. */
WIDE_INLINE bool are_all_finite(const float *const columns[COLUMN_LIFE], size_t lanes) {
    wide total = wide_set(0);
    for (size_t block = 0; block < lanes; block += BLOCK) {
        wide sum = sum_of_motion(columns, block, wide_int_set(-1));
        for (size_t i = WIDTH; i < BLOCK; i += WIDTH)
            sum = wide_add(sum, sum_of_motion(columns, block + i, wide_int_set(-1)));
        total = wide_add(total, sum);
    }
    return wide_bits(wide_at_most(wide_abs(total), wide_set(FLT_MAX))) == ALL_LANES;
}

bool mote_discard_beyond(const machine *m, float limit, lane_set *set) {
    const float *columns[COLUMN_LIFE];
    for (int k = 0; k < COLUMN_LIFE; k++) columns[k] = machine_column(m, k);
    if (!PREFERS_SMALL_CODE && limit == FLT_MAX && are_all_finite(columns, machine_lanes(m))) return false;
    wide_int kept = wide_int_set(limit == FLT_MAX ? -1 : INT32_MAX);
    unsigned any = 0;
    for (size_t block = 0, lanes = machine_lanes(m); block < lanes; block += BLOCK) {
        unsigned sound = 0;
        EACH_VECTOR(i, BLOCK)
            sound |= wide_bits(wide_at_most(wide_abs(sum_of_motion(columns, block + i, kept)), wide_set(limit))) << i;
        any |= set->blocks[block / BLOCK] & ~sound;
        set->blocks[block / BLOCK] &= (uint16_t)sound;
    }
    return any != 0;
}

void mote_compact(const machine *m, const lane_set *set, int columns) {
    float *from = machine_column(m, 0), *to = from;
    size_t stride = m->strides[BANK_COLUMN];
    const void *next = m->ahead.page;
    EACH_VECTOR(i, m->count) {
        unsigned kept = lanes_in(set, i);
        if (kept && !(kept == ALL_LANES && to == from + i)) {
            for (size_t column = 0; column < (size_t)columns * stride; column += stride) {
                if (!PREFERS_SMALL_CODE && next && i % BLOCK == 0) prefetch(next, (column + i) * sizeof(float), 1);
                wide_store(to + column, wide_compress(wide_load(from + column + i), kept));
            }
        }
        to += count_lanes(kept);
    }
}

void mote_enclose(const machine *m, const stream position[3], stream reach, const lane_set *set, float box[6]) {
    EACH_AXIS(axis) {
        wide low = wide_set(box[axis]), high = wide_set(box[axis + 3]);
        EACH_VECTOR(i, m->count) {
            wide_int counts = wide_mask(lanes_in(set, i));
            wide at = wide_read(position[axis], i), radius = wide_read(reach, i);
            low = wide_select(counts, wide_min(wide_sub(at, radius), low), low);
            high = wide_select(counts, wide_max(wide_add(at, radius), high), high);
        }
        /* Which zero wins a tie depends on the width, so make them all the same. */
        box[axis] = least_lane(low) + 0.0F;
        box[axis + 3] = 0.0F - least_lane(wide_negate(high));
    }
}
