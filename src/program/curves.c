#include "program/curves.h"

#include "base/inline.h"
#include "base/numbers.h"
#include "program/kernels.h"

/* Up to this many keys, a step curve is quicker as a chain of choices than as a search. */
enum { FEW_STEPS = 4 };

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
    return keys->ease != EASE_STEP && changes <= MAX_RAMPS && largest / WIDEST_RAMP_RATIO <= smallest;
}

/* Also widens the range by wherever rounding carries the sum. */
static void make_ramps(graph *g, curve *keys, float *low, float *high) {
    ramp *ramps = mote_graph_take(g, (size_t)MIN(keys->count, MAX_RAMPS), sizeof *ramps);
    if (!ramps) return;
    keys->ramps = ramps;
    keys->straight = keys->ease == EASE_LINEAR;
    float sum = keys->first = keys->values[0];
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

/* The ramps that a run of curves have between them, in order of their starts. */
typedef struct {
    ramp ramps[MAX_RAMPS];
    int count;
} ramp_set;

static int find_ramp(const ramp *ramps, int count, ramp wanted) {
    for (int i = 0; i < count; i++) {
        if (ramps[i].start == wanted.start && ramps[i].length == wanted.length) return i;
    }
    return -1;
}

/* Returns false, and leaves the set alone, unless the curve is cheaper to follow with the `members` than apart. */
static bool add_ramps(ramp_set *set, int members, const curve *keys) {
    enum { CLAMP_COST = 3, SLOPE_COST = 2 };
    ramp_set wider = *set;
    for (const ramp *next = keys->ramps; next < keys->ramps + keys->ramp_count; next++) {
        if (find_ramp(wider.ramps, wider.count, *next) >= 0) continue;
        if (wider.count == MAX_RAMPS) return false;
        int at = wider.count++;
        for (; at > 0 && wider.ramps[at - 1].start > next->start; at--) wider.ramps[at] = wider.ramps[at - 1];
        wider.ramps[at] = (ramp){next->start, next->length};
    }
    int together = wider.count * (CLAMP_COST + SLOPE_COST * (members + 1));
    int apart = set->count * (CLAMP_COST + SLOPE_COST * members) + keys->ramp_count * (CLAMP_COST + SLOPE_COST);
    if (together > apart) return false;
    *set = wider;
    return true;
}

/* How many instructions from `first` can be joined. */
static int measure_run(const instruction *first, int most, const curve *curves, ramp_set *set) {
    int length = 0;
    for (const instruction *step = first; length < MIN(most, MAX_JOINED_CURVES); step++, length++) {
        if (step->op != OP_CURVE || !operands_are_same(step->in[0], first->in[0])) break;
        if (step->resource != first->resource + length) break; /* the machine takes their keys as an array */
        if (length > 0 && operands_are_same(step[-1].out, first->in[0])) break;
        const curve *keys = &curves[step->resource];
        if (!keys->ramp_count || !keys->straight || !add_ramps(set, length, keys)) break;
    }
    return length;
}

/* Gives each curve of a run every ramp of the set. Those that it lacked are level, and so add nothing. */
static void share_ramps(graph *g, const instruction *first, int length, curve *curves, const ramp_set *set) {
    ramp *ramps = mote_graph_take(g, (size_t)length * (size_t)set->count, sizeof *ramps);
    if (!ramps) return;
    bool is_covered = false;
    for (int i = 0; i < length; i++) {
        const curve *keys = &curves[first[i].resource];
        is_covered = is_covered || (keys->is_covered && keys->ramp_count == set->count);
    }
    for (int i = 0; i < length; i++, ramps += set->count) {
        curve *keys = &curves[first[i].resource];
        for (int k = 0; k < set->count; k++) {
            int own = find_ramp(keys->ramps, keys->ramp_count, set->ramps[k]);
            ramps[k] = own < 0 ? set->ramps[k] : keys->ramps[own];
        }
        keys->ramps = ramps;
        keys->ramp_count = set->count;
        keys->is_covered = is_covered;
    }
}

/* Whether an instruction is this operation, and gives the next one its first operand. */
static bool leads(const instruction *step, const instruction *end, operation op, unsigned uniforms) {
    return end - step > 1 && step->op == op && step->uniforms == uniforms &&
           operands_are_same(step->out, step[1].in[0]);
}

/* Whether it is a straight line over the curves' argument, and takes that argument's place. */
static bool is_line_over(const instruction *step, operand over) {
    return step->op == OP_MUL_ADD && step->in[1].bank == BANK_CONSTANT && step->in[2].bank == BANK_CONSTANT &&
           operands_are_same(step->in[0], over) && operands_are_same(step->out, over) &&
           !operands_are_same(step[-1].out, over);
}

/* Whether a division and the curves after it, up to `last`, go over the particles' lives and give only registers. */
static bool is_over_life(const instruction *age, const instruction *last) {
    bool is_so = leads(age, last, OP_ELAPSED, U_A | U_B) && age[1].op == OP_DIV &&
                 operands_are_same(age[1].in[1], OPERAND(BANK_COLUMN, COLUMN_LIFE));
    for (int k = 0; k < 2; k++) {
        is_so = is_so && age->in[k].bank == BANK_UNIFORM &&
                operands_are_same(age->in[2 + k], OPERAND(BANK_COLUMN, COLUMN_BIRTH_HIGH + k));
    }
    for (const instruction *step = age; step <= last; step++) is_so = is_so && step->out.bank == BANK_REGISTER;
    return is_so;
}

void mote_join_curves(graph *g, instruction *code, int count, curve *curves) {
    const instruction *end = code + count;
    for (int at = 0; at < count; at += 1 + code[at].joined) {
        ramp_set set = {.count = 0};
        int first = at + leads(code + at, end, OP_DIV, 0);
        int length = measure_run(code + first, count - first, curves, &set), last = first + length - 1;
        if (length > 1) share_ramps(g, code + first, length, curves, &set);
        if (length == 0) continue;
        if (!PREFERS_SMALL_CODE && last + 1 < count && is_line_over(code + last + 1, code[first].in[0])) last++;
        if (!PREFERS_SMALL_CODE && at > 0 && is_over_life(code + at - 1, code + last)) at--;
        code[at].joined = last - at;
    }
}
