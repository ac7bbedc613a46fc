/* Following a curve whose keys are constants. */
#include "kernels/common.h"

/* Curves whose straight ramps start and end at the same times. The functions take `count` as a constant, so that the
 * sums stay in registers. */
typedef struct {
    const curve *keys; /* one after another */
    float *out[MAX_JOINED_CURVES];
    size_t lanes;
    lookahead *ahead;

    /* The operands of the instructions that are joined to them. */
    bool is_over_life; /* a constant: the dividend is an age, which is found from the next two */
    const float *clock[2], *birth[2];
    float *dividend;      /* or else the argument itself */
    const float *divisor; /* NULL for none */
    float *over;          /* the argument */
    bool has_line;        /* which then takes the argument's place */
    float line_slope, line_start;
} curve_run;

/* The lanes whose arguments are found together, which shares the tests of what is joined. */
enum { GROUP = PREFERS_SMALL_CODE ? WIDTH : BLOCK };

#define EACH_CURVE(k, count) for (int k = 0; (k) < (count); (k)++)
#define EACH_OF_GROUP(v) for (size_t v = 0; (v) < GROUP / WIDTH; (v)++)

/* Gives the arguments of the group at lane `first`, and does all that is joined to the curves. */
WIDE_INLINE void find_arguments(const curve_run *run, size_t first, wide t[GROUP / WIDTH]) {
    if (run->is_over_life) {
        wide high = wide_set(run->clock[0][first / BLOCK]), low = wide_set(run->clock[1][first / BLOCK]);
        EACH_OF_GROUP(v) {
            size_t i = first + v * WIDTH;
            t[v] = wide_elapsed(high, low, wide_load(run->birth[0] + i), wide_load(run->birth[1] + i));
            wide_store(run->dividend + i, t[v]);
        }
    } else {
        EACH_OF_GROUP(v) t[v] = wide_load(run->dividend + first + v * WIDTH);
    }
    bool divides = run->is_over_life || run->divisor;
    if (divides) EACH_OF_GROUP(v) t[v] = wide_div(t[v], wide_load(run->divisor + first + v * WIDTH));
    if (run->has_line) {
        wide slope = wide_set(run->line_slope), start = wide_set(run->line_start);
        EACH_OF_GROUP(v) wide_store(run->over + first + v * WIDTH, wide_mul_add(t[v], slope, start));
    } else if (divides) {
        EACH_OF_GROUP(v) wide_store(run->over + first + v * WIDTH, t[v]);
    }
}

WIDE_INLINE void add_straight_ramps(curve_run run, int count) {
    enum { TOGETHER = WIDTH > 1 && 2 * WIDTH <= BLOCK ? 2 : 1 }; /* vectors that share each ramp's numbers */
    int ramps = run.keys->ramp_count;
    wide first[MAX_JOINED_CURVES];
    struct {
        wide start, length, slopes[MAX_JOINED_CURVES];
    } spread[MAX_RAMPS];
    EACH_CURVE(k, count) first[k] = wide_set(run.keys[k].first);
    for (int r = 0; r < ramps; r++) {
        spread[r].start = wide_set(run.keys->ramps[r].start);
        spread[r].length = wide_set(run.keys->ramps[r].length);
        EACH_CURVE(k, count) spread[r].slopes[k] = wide_set(run.keys[k].ramps[r].slope);
    }
    enum { AT_ONCE = MAX(GROUP / WIDTH, TOGETHER) };
    wide arguments[AT_ONCE];
    for (size_t i = 0; i < run.lanes; i += (size_t)TOGETHER * WIDTH) {
        if (i % BLOCK == 0) fetch_ahead(run.ahead);
        for (size_t k = 0; i % GROUP == 0 && k < AT_ONCE; k += GROUP / WIDTH)
            find_arguments(&run, i + k * WIDTH, arguments + k);
        const wide *t = arguments + i % GROUP / WIDTH;
        wide sums[TOGETHER][MAX_JOINED_CURVES];
        for (size_t v = 0; v < TOGETHER; v++) {
            EACH_CURVE(k, count) sums[v][k] = first[k];
        }
        for (int r = 0; r < ramps; r++) {
            for (size_t v = 0; v < TOGETHER; v++) {
                wide along = wide_clamp(wide_sub(t[v], spread[r].start), wide_set(0), spread[r].length);
                EACH_CURVE(k, count) sums[v][k] = wide_mul_add(along, spread[r].slopes[k], sums[v][k]);
            }
        }
        for (size_t v = 0; v < TOGETHER; v++) {
            EACH_CURVE(k, count) wide_store(run.out[k] + i + v * WIDTH, sums[v][k]);
        }
    }
}

/* The commonest curve, three keys from 0 to 1, needs only one side of each ramp's clamp. */
WIDE_INLINE void add_two_covered_ramps(curve_run run, int count) {
    wide length = wide_set(run.keys->ramps[0].length), start = wide_set(run.keys->ramps[1].start);
    wide first[MAX_JOINED_CURVES], early_slope[MAX_JOINED_CURVES], late_slope[MAX_JOINED_CURVES];
    EACH_CURVE(k, count) {
        first[k] = wide_set(run.keys[k].first);
        early_slope[k] = wide_set(run.keys[k].ramps[0].slope);
        late_slope[k] = wide_set(run.keys[k].ramps[1].slope);
    }
    for (size_t block = 0; block < run.lanes; block += BLOCK) {
        fetch_ahead(run.ahead);
        wide arguments[GROUP / WIDTH];
        ROLLED EACH_VECTOR(i, BLOCK) {
            if (i % GROUP == 0) find_arguments(&run, block + i, arguments);
            wide t = arguments[i % GROUP / WIDTH];
            wide early = wide_min(t, length), late = wide_sub(wide_max(t, start), start);
            EACH_CURVE(k, count) {
                wide sum = wide_mul_add(early, early_slope[k], first[k]);
                wide_store(run.out[k] + block + i, wide_mul_add(late, late_slope[k], sum));
            }
        }
    }
}

WIDE_INLINE void add_ramps(const machine *m, const instruction *step, curve_run run, int count) {
    EACH_CURVE(k, count) {
        run.out[k] = run.is_over_life ? machine_register(m, (int)step[k].out.index) : machine_array(m, step[k].out);
    }
    if (run.keys->ramp_count == 2 && run.keys->is_covered) {
        add_two_covered_ramps(run, count);
    } else {
        add_straight_ramps(run, count);
    }
}

/* The instructions from `step` to `last` are curves, and perhaps a line. */
WIDE_INLINE void follow_straight(const machine *m, const program *p, const instruction *step, const instruction *last,
                                 curve_run run) {
    run.keys = &p->curves[step->resource];
    run.has_line = !PREFERS_SMALL_CODE && last->op == OP_MUL_ADD;
    if (run.has_line) {
        run.line_slope = p->constants[(size_t)last->in[1].index * BLOCK];
        run.line_start = p->constants[(size_t)last->in[2].index * BLOCK];
        last--;
    }
    switch (last - step + 1) {
    case 1: add_ramps(m, step, run, 1); break;
    case 2: add_ramps(m, step, run, 2); break;
    case 3: add_ramps(m, step, run, 3); break;
    default: add_ramps(m, step, run, MAX_JOINED_CURVES); break;
    }
}

/* Most curves go over the life. The linker has made sure of where their operands lie, which spares looking. */
static NEVER_INLINE void follow_over_life(machine *m, const program *p, const instruction *age, size_t lanes) {
    curve_run run = {.lanes = lanes, .ahead = &m->ahead, .is_over_life = true};
    for (int k = 0; k < 2; k++) {
        run.clock[k] = m->banks[BANK_UNIFORM] + (size_t)age->in[k].index * BLOCK;
        run.birth[k] = machine_column(m, COLUMN_BIRTH_HIGH + k);
    }
    run.dividend = machine_register(m, (int)age->out.index), run.divisor = machine_column(m, COLUMN_LIFE);
    run.over = machine_register(m, (int)age[1].out.index);
    follow_straight(m, p, age + 2, age + age->joined, run);
}

WIDE_INLINE wide add_shaped_ramps(const curve *keys, wide t) {
    wide sum = wide_set(keys->first);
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

static NEVER_INLINE void follow_over_any(machine *m, const program *p, const instruction *step, size_t lanes) {
    const instruction *last = step + step->joined;
    curve_run run = {.lanes = lanes, .ahead = &m->ahead};
    run.over = run.dividend = machine_array(m, step->in[0]);
    if (step->op == OP_DIV) {
        run.divisor = machine_array(m, step->in[1]), run.over = machine_array(m, step->out);
        step++;
    }
    const curve *keys = &p->curves[step->resource];
    float *out = machine_array(m, step->out);
    if (!keys->ramp_count) {
        EACH_VECTOR(i, lanes) wide_store(out + i, search_keys(keys, wide_load(run.over + i)));
    } else if (!keys->straight) {
        EACH_VECTOR(i, lanes) wide_store(out + i, add_shaped_ramps(keys, wide_load(run.over + i)));
    } else {
        follow_straight(m, p, step, last, run);
    }
}

void mote_follow_curves(machine *m, const program *p, const instruction *step, size_t blocks) {
    (!PREFERS_SMALL_CODE && step->op == OP_ELAPSED ? follow_over_life : follow_over_any)(m, p, step, blocks * BLOCK);
}
