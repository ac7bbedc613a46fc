/* Turning keys into the cheapest nodes that follow them. */
#include "base/numbers.h"
#include "program/graph.h"

/* Up to this many keys, a step curve is quicker as a chain of choices than as a search. */
enum { FEW_STEPS = 4 };

/* Ramps add up, so a small key beside a huge one would lose its digits. */
static const float widest_ramp_ratio = 1e4F;

static node spell_out(graph *g, node over, const node *times, const node *values, int count, int stride, easing ease) {
    node result = values[0];
    for (int i = stride; i < count * stride; i += stride) {
        node start = times[i - stride], length = APPLY(g, OP_SUB, times[i], start);
        if (ease == EASE_STEP || length == ZERO) {
            result = APPLY(g, OP_SELECT, APPLY(g, OP_AT_MOST, times[i], over), values[i], result);
            continue;
        }
        node t = APPLY(g, OP_CLAMP, APPLY(g, OP_DIV, APPLY(g, OP_SUB, over, start), length), ZERO, ONE);
        if (ease == EASE_SMOOTH) {
            node falling = APPLY(g, OP_MUL, t, mote_graph_constant(g, -2));
            falling = APPLY(g, OP_ADD, falling, mote_graph_constant(g, 3));
            t = APPLY(g, OP_MUL, APPLY(g, OP_MUL, t, t), falling);
        }
        node change = APPLY(g, OP_MUL, APPLY(g, OP_SUB, values[i], values[i - stride]), t);
        node between = APPLY(g, OP_ADD, values[i - stride], change);
        result = i == stride ? between : APPLY(g, OP_SELECT, APPLY(g, OP_AT_MOST, start, over), between, result);
    }
    return result;
}

static bool suits_ramps(const curve *keys) {
    float smallest = FLT_MAX, largest = 0;
    int changes = 0;
    for (int i = 0; i < keys->count; i++) {
        float size = fabsf(keys->values[i]);
        if (size > 0) smallest = MIN(smallest, size);
        largest = MAX(largest, size);
        changes += i > 0 && keys->values[i] != keys->values[i - 1];
    }
    return keys->ease != EASE_STEP && changes <= MAX_RAMPS && largest / widest_ramp_ratio <= smallest;
}

/* Also widens the range by wherever rounding carries the sum. */
static void make_ramps(graph *g, curve *keys, float *low, float *high) {
    ramp *ramps = mote_graph_take(g, (size_t)MIN(keys->count, MAX_RAMPS), sizeof *ramps);
    if (!ramps) return;
    keys->ramps = ramps;
    keys->straight = keys->ease == EASE_LINEAR;
    float sum = keys->values[0];
    for (int i = 1; i < keys->count; i++) {
        ramp next = {keys->times[i - 1], keys->times[i] - keys->times[i - 1], keys->values[i] - keys->values[i - 1], 0};
        if (next.rise == 0) continue;
        next.slope = next.length > 0 ? next.rise / next.length : 0;
        if (!is_finite(next.rise) || !is_finite(next.length) || !is_finite(next.slope)) {
            keys->ramp_count = 0;
            return;
        }
        keys->straight = keys->straight && next.length > 0;
        ramps[keys->ramp_count++] = next;
        sum = next.length * next.slope + sum;
        *low = MIN(*low, sum);
        *high = MAX(*high, sum);
    }
}

node mote_graph_curve(graph *g, node over, const node *times, const node *values, int count, int stride, easing ease) {
    bool constant = true, level = true;
    for (int i = 0; i < count * stride; i += stride) {
        constant = constant && graph_is_constant(g, times[i]) && graph_is_constant(g, values[i]);
        level = level && values[i] == values[0];
    }
    if (level) return values[0];
    if (!constant || (ease == EASE_STEP && count <= FEW_STEPS))
        return spell_out(g, over, times, values, count, stride, ease);

    float *numbers = mote_graph_take(g, 2 * (size_t)count, sizeof *numbers);
    if (!numbers) return ZERO;
    curve keys = {.count = count, .ease = ease, .times = numbers, .values = numbers + count};
    float low = FLT_MAX, high = -FLT_MAX;
    for (int i = 0, at = 0; i < count; i++, at += stride) {
        numbers[i] = graph_value(g, times[at]);
        numbers[count + i] = graph_value(g, values[at]);
        low = MIN(low, numbers[count + i]);
        high = MAX(high, numbers[count + i]);
    }
    if (low == high) return values[0];
    if (suits_ramps(&keys)) make_ramps(g, &keys, &low, &high);
    if (keys.ramp_count && keys.straight) {
        const ramp *last = &keys.ramps[keys.ramp_count - 1];
        const graph_node *argument = graph_at(g, over);
        keys.is_covered = keys.ramps->start == 0 && argument->low >= 0 && argument->high - last->start <= last->length;
    }
    if (keys.is_covered && keys.ramp_count == 1) {
        node change = APPLY(g, OP_MUL, over, mote_graph_constant(g, keys.ramps->slope));
        return APPLY(g, OP_ADD, change, values[0]);
    }
    float rounding = keys.ease == EASE_STEP || (keys.ramp_count && keys.straight) ? 0 : MAX(-low, high) * 1e-5F;
    bool may_overflow = !is_finite(high - low);
    return may_overflow ? mote_graph_follow(g, over, keys, -INFINITY, INFINITY)
                        : mote_graph_follow(g, over, keys, low - rounding, high + rounding);
}
