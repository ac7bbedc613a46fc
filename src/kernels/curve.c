/* Following a curve whose keys are constants. */
#include "kernels/common.h"

/* With a constant `count`, the ramps stay in registers. */
WIDE_INLINE void add_straight_ramps(const curve *keys, int count, stream over, float *out, size_t lanes) {
    wide first = wide_set(keys->values[0]), start[MAX_RAMPS], length[MAX_RAMPS], slope[MAX_RAMPS];
    for (int k = 0; k < count; k++) {
        start[k] = wide_set(keys->ramps[k].start);
        length[k] = wide_set(keys->ramps[k].length);
        slope[k] = wide_set(keys->ramps[k].slope);
    }
    for (const float *end = out + lanes; out < end; out += BLOCK, over.data += BLOCK) {
        EACH_VECTOR(i, BLOCK) {
            wide t = wide_load(over.data + i), sum = first;
            for (int k = 0; k < count; k++) {
                wide along = wide_max(wide_sub(t, start[k]), wide_set(0));
                sum = wide_mul_add(wide_min(along, length[k]), slope[k], sum);
            }
            wide_store(out + i, sum);
        }
    }
}

/* The commonest curve, three keys from 0 to 1, needs only one clamp for each ramp. */
static void add_two_covered_ramps(const curve *keys, stream over, float *out, size_t lanes) {
    const ramp *ramps = keys->ramps;
    wide first = wide_set(keys->values[0]), length = wide_set(ramps[0].length), start = wide_set(ramps[1].start);
    wide early = wide_set(ramps[0].slope), late = wide_set(ramps[1].slope);
    for (const float *end = out + lanes; out < end; out += BLOCK, over.data += BLOCK) {
        EACH_VECTOR(i, BLOCK) {
            wide t = wide_load(over.data + i), sum = wide_mul_add(wide_min(t, length), early, first);
            wide_store(out + i, wide_mul_add(wide_max(wide_sub(t, start), wide_set(0)), late, sum));
        }
    }
}

WIDE_INLINE wide add_shaped_ramps(const curve *keys, wide t) {
    wide sum = wide_set(keys->values[0]);
    for (const ramp *r = keys->ramps; r < keys->ramps + keys->ramp_count; r++) {
        wide share = wide_keep(wide_at_most(wide_set(r->start), t), wide_set(1));
        if (r->length > 0) share = wide_saturate(wide_div(wide_sub(t, wide_set(r->start)), wide_set(r->length)));
        if (keys->ease == EASE_SMOOTH) share = wide_smoothstep(share);
        sum = wide_mul_add(share, wide_set(r->rise), sum);
    }
    return sum;
}

WIDE_INLINE wide key_at(const float *numbers, wide_int index) {
    return wide_from_bits(wide_gather(numbers, index));
}

WIDE_INLINE wide search_keys(const curve *keys, wide t) {
    wide_int before = wide_int_set(0);
    for (int span = keys->count; span > 1; span -= span / 2) {
        wide_int middle = wide_int_add(before, wide_int_set(span / 2));
        before = wide_int_select(wide_at_most(key_at(keys->times, middle), t), middle, before);
    }
    wide value = key_at(keys->values, before);
    if (keys->ease == EASE_STEP) return value;

    wide_int is_last = wide_int_equal(before, wide_int_set(keys->count - 1));
    wide_int after = wide_int_add(before, wide_and_not(wide_int_set(1), is_last));
    wide start = key_at(keys->times, before);
    wide share = wide_saturate(wide_div(wide_sub(t, start), wide_sub(key_at(keys->times, after), start)));
    return wide_mix(value, key_at(keys->values, after), keys->ease == EASE_SMOOTH ? wide_smoothstep(share) : share);
}

void mote_follow_curve(const curve *keys, stream over, float *out, size_t lanes) {
    if (!keys->ramp_count) {
        EACH_VECTOR(i, lanes) wide_store(out + i, search_keys(keys, wide_load(over.data + i)));
    } else if (!keys->straight) {
        EACH_VECTOR(i, lanes) wide_store(out + i, add_shaped_ramps(keys, wide_load(over.data + i)));
    } else if (keys->ramp_count == 1) {
        add_straight_ramps(keys, 1, over, out, lanes);
    } else if (keys->ramp_count == 2 && keys->is_covered) {
        add_two_covered_ramps(keys, over, out, lanes);
    } else {
        add_straight_ramps(keys, keys->ramp_count, over, out, lanes);
    }
}
