/* The machine: it runs each instruction over the whole page, with the arithmetic of program/operation_table.h. */
#include "base/lean.h"
#include "base/wide_math.h"
#include "kernels/grid.h"
#include "program/calls.h"

WIDE_INLINE wide wide_truth(wide_int mask) {
    return wide_keep(mask, wide_set(1));
}

WIDE_INLINE wide wide_choose(wide condition, wide a, wide b) {
    return wide_select(wide_equal(condition, wide_set(0)), b, a);
}

WIDE_INLINE wide wide_dot(wide ax, wide ay, wide az, wide bx, wide by, wide bz) {
    return wide3_dot((wide3){ax, ay, az}, (wide3){bx, by, bz});
}

WIDE_INLINE wide wide_cubic(wide x, wide a, wide b, wide c, wide first) {
    return wide_mul_add(wide_mul_add(wide_mul_add(c, x, b), x, a), x, first);
}

WIDE_INLINE wide wide_random(wide_int key, wide_int salt) {
    return wide_fraction(wide_hash(wide_int_add(key, salt)));
}

/* 0 for what is on its way to being denormal. */
WIDE_INLINE wide wide_flush(wide x) {
    return wide_keep(wide_less(wide_set(1e-30F), wide_abs(x)), x);
}

/* The same, and 0 for what is not finite. */
WIDE_INLINE wide wide_finite(wide x) {
    return wide_keep(wide_at_most(wide_abs(x), wide_set(FLT_MAX)), wide_flush(x));
}

WIDE_INLINE wide wide_from_unsigned(wide_int x) {
    wide low = wide_from_int(wide_and(x, wide_int_set(0xffff)));
    return wide_mul_add(wide_from_int(wide_shift_right(x, 16)), wide_set(65536), low);
}

WIDE_INLINE wide wide_look_up(const lookup *table, wide index) {
    wide_int row = wide_truncate(wide_clamp(index, wide_set(0), wide_set((float)(table->count - 1))));
    return wide_from_bits(wide_gather(table->values, wide_int_mul(row, wide_int_set(table->stride))));
}

/* Where an instruction's operands lie, and which vector of them is being worked on. */
typedef struct {
    const float *in[MAX_OPERANDS];
    unsigned uniforms; /* a bit for each operand that has one number for each block */
    size_t block, lane;
    const lookup *lookups;
    int resource;
} cursor;

WIDE_INLINE wide number_at(const cursor *at, int k) {
    return at->uniforms >> k & 1 ? wide_set(at->in[k][at->block]) : wide_load(at->in[k] + at->lane);
}

WIDE_INLINE wide_int integer_at(const cursor *at, int k) {
    if (!(at->uniforms >> k & 1)) return wide_int_load(at->in[k] + at->lane);
    int32_t same;
    memcpy(&same, at->in[k] + at->block, sizeof same);
    return wide_int_set(same);
}

#define A number_at(at, 0)
#define B number_at(at, 1)
#define C number_at(at, 2)
#define D number_at(at, 3)
#define E number_at(at, 4)
#define F number_at(at, 5)
#define G number_at(at, 6)
#define I integer_at(at, 0)
#define J integer_at(at, 1)
#define LOOKUP (&at->lookups[at->resource])
#define NUMBER_AS_BITS wide_as_bits
#define INTEGER_AS_BITS

/* For each operation, a function that computes one vector, and the number of its operands. */
#define OPERATION(id, name, result, operands, properties, range, arithmetic)                                           \
    enum { OPERANDS_OF_##id = sizeof(operands) - 1 };                                                                  \
    WIDE_INLINE wide_int compute_##id(const cursor *at) {                                                              \
        return result##_AS_BITS(arithmetic);                                                                           \
    }
#define KERNEL(...)
#include "program/operation_table.h"
#undef OPERATION
#undef KERNEL

static void make_call(machine *m, const program *p, const instruction *step, size_t blocks) {
    const call *c = &p->calls[step->resource];
    (void)blocks;
    switch (c->kind) {
    case CALL_TURBULENCE: mote_turbulence(m, c, NULL); break;
    case CALL_COLLIDE: mote_collide(m, c); break;
    case CALL_HOST:
        if (HAS_HOST_MODULES) mote_call_host(m, c);
        break;
    case CALL_SAMPLE: m->sample(m, c); break;
    case CALL_SHELTER: mote_shelter(m, c); break;
    case CALL_BODY: mote_call_body(m, c); break;
    }
}

/* Whether a uniform is the same in each block. Its numbers then make a whole block that serves for every one. */
WIDE_INLINE bool is_even(const float *uniform) {
    int32_t first;
    memcpy(&first, uniform, sizeof first);
    unsigned equal = ALL_LANES;
    EACH_VECTOR(i, BLOCK) equal &= wide_bits(wide_int_equal(wide_int_load(uniform + i), wide_int_set(first)));
    return equal == ALL_LANES;
}

static const float *spread_out(const float *uniform, size_t blocks, float *to) {
    cursor at = {{uniform}, .uniforms = 1};
    for (; at.block < blocks; at.block++) {
        wide_int same = integer_at(&at, 0);
        EACH_VECTOR(i, BLOCK) wide_int_store(to + at.block * BLOCK + i, same);
    }
    return to;
}

/* An instruction's operands as whole blocks. One that is even reads the same block again, with a stride of 0. */
typedef struct {
    const float *in[MAX_OPERANDS];
    size_t strides[MAX_OPERANDS];
    wide spread[MAX_OPERANDS][PAGE / WIDTH];
} block_operands;

WIDE_SHARED void find_blocks(const machine *m, const instruction *step, size_t blocks, int count,
                             block_operands *found) {
    for (int k = 0; k < count; k++) {
        const float *numbers = machine_array(m, step->in[k]);
        bool is_uniform = step->uniforms >> k & 1;
        bool repeats = is_uniform && (step->in[k].bank == BANK_CONSTANT || is_even(numbers));
        found->in[k] = is_uniform && !repeats ? spread_out(numbers, blocks, (float *)found->spread[k]) : numbers;
        found->strides[k] = repeats ? 0 : BLOCK;
    }
}

/* For each operation, a loop that serves any instruction. */
#define OPERATION(id, ...)                                                                                             \
    static void map_##id(machine *m, const program *p, const instruction *step, size_t blocks) {                       \
        block_operands found;                                                                                          \
        find_blocks(m, step, blocks, OPERANDS_OF_##id, &found);                                                        \
        cursor at = {.lookups = p->lookups, .resource = step->resource};                                               \
        size_t strides[OPERANDS_OF_##id];                                                                              \
        for (int k = 0; k < OPERANDS_OF_##id; k++) at.in[k] = found.in[k], strides[k] = found.strides[k];              \
        for (float *out = machine_array(m, step->out), *end = out + blocks * BLOCK; out < end; out += BLOCK) {         \
            ROLLED EACH_VECTOR(i, BLOCK) at.lane = i, wide_int_store(out + i, compute_##id(&at));                      \
            for (int k = 0; k < OPERANDS_OF_##id; k++) at.in[k] += strides[k];                                         \
        }                                                                                                              \
    }
#define KERNEL(...)
#include "program/operation_table.h"
#undef OPERATION
#undef KERNEL

static void (*const plain_loops[OPERATIONS])(machine *m, const program *p, const instruction *step, size_t blocks) = {
#define OPERATION(id, ...) map_##id,
#define KERNEL(id, name, result, operands, properties, range, function) function,
#include "program/operation_table.h"
};

/* A DOT and the DECAY that is joined to it: see program/motion.h. */
WIDE_INLINE void take_damped_step(const machine *m, const instruction *step, size_t blocks, bool is_force_uniform) {
    cursor move = {.uniforms = is_force_uniform ? U_B | U_DEF : U_DEF};
    for (int k = 0; k < OPERANDS_OF_DOT; k++) move.in[k] = machine_array(m, step->in[k]);
    cursor slow = {{move.in[0], machine_array(m, step[1].in[1]), move.in[1], move.in[3]},
                   is_force_uniform ? U_B | U_C | U_D : U_B | U_D};
    float *position = machine_array(m, step->out), *velocity = machine_array(m, step[1].out);
    for (size_t first = 0; first < blocks * BLOCK; first += BLOCK, move.block++, slow.block++) {
        wide_int moved[BLOCK / WIDTH], slowed[BLOCK / WIDTH];
        EACH_VECTOR(i, BLOCK) {
            move.lane = slow.lane = first + i;
            moved[i / WIDTH] = compute_DOT(&move), slowed[i / WIDTH] = compute_DECAY(&slow);
        }
        EACH_VECTOR(i, BLOCK) wide_int_store(position + first + i, moved[i / WIDTH]);
        EACH_VECTOR(i, BLOCK) wide_int_store(velocity + first + i, slowed[i / WIDTH]);
    }
}

WIDE_INLINE void run_joined(machine *m, const program *p, const instruction *step, size_t blocks) {
    if (PREFERS_SMALL_CODE || (step->op != OP_DOT && step->op != OP_MUL_ADD)) {
        mote_follow_curves(m, p, step, blocks);
    } else if (step->op == OP_MUL_ADD) {
        mote_turbulence(m, &p->calls[step[3].resource], step);
    } else if (step->uniforms & U_B) {
        take_damped_step(m, step, blocks, true);
    } else {
        take_damped_step(m, step, blocks, false);
    }
}

/* A loop for when just the operands in `pattern` are uniform. It computes a whole block before it stores any of it, so
 * that each uniform is read once. */
#define TIGHT(id, pattern)                                                                                             \
    if (step->uniforms == (pattern)) {                                                                                 \
        cursor at = {.uniforms = (pattern)};                                                                           \
        for (int k = 0; k < OPERANDS_OF_##id; k++) at.in[k] = machine_array(m, step->in[k]);                           \
        float *out = machine_array(m, step->out);                                                                      \
        for (size_t first = 0; first < blocks * BLOCK; first += BLOCK, at.block++) {                                   \
            wide_int results[BLOCK / WIDTH];                                                                           \
            EACH_VECTOR(i, BLOCK) at.lane = first + i, results[i / WIDTH] = compute_##id(&at);                         \
            EACH_VECTOR(i, BLOCK) wide_int_store(out + first + i, results[i / WIDTH]);                                 \
        }                                                                                                              \
        return;                                                                                                        \
    }

/* The commonest instructions have loops of their own. No operation needs a line here. */
/* NOLINTNEXTLINE(readability-function-size): it is a table, whose rows expand to many statements */
WIDE_INLINE void run(machine *m, const program *p, const instruction *step, size_t blocks) {
    if (step->joined) {
        run_joined(m, p, step, blocks);
        return;
    }
    /* clang-format off */
    switch (step->op) {
    case OP_COPY:        TIGHT(COPY, 0) TIGHT(COPY, U_A) break;
    case OP_ADD:         TIGHT(ADD, 0) TIGHT(ADD, U_B) break;
    case OP_SUB:         TIGHT(SUB, 0) TIGHT(SUB, U_B) TIGHT(SUB, U_A) break;
    case OP_MUL:         TIGHT(MUL, 0) TIGHT(MUL, U_B) break;
    case OP_DIV:         TIGHT(DIV, 0) break;
    case OP_MUL_ADD:     TIGHT(MUL_ADD, 0) TIGHT(MUL_ADD, U_B | U_C) TIGHT(MUL_ADD, U_B) break;
    case OP_DOT:         TIGHT(DOT, 0) TIGHT(DOT, U_DEF) TIGHT(DOT, U_B | U_DEF) break;
    case OP_DOT_ADD:     TIGHT(DOT_ADD, 0) TIGHT(DOT_ADD, U_DEF) TIGHT(DOT_ADD, U_DEF | U_G) break;
    case OP_DECAY:       TIGHT(DECAY, U_B | U_D) TIGHT(DECAY, U_B | U_C | U_D) break;
    case OP_ELAPSED:     TIGHT(ELAPSED, U_A | U_B) break;
    case OP_HORNER:      TIGHT(HORNER, 0) TIGHT(HORNER, U_A) TIGHT(HORNER, U_B) break;
    case OP_MUL_HORNER:  TIGHT(MUL_HORNER, U_B) break;
    case OP_DIV_MUL_ADD: TIGHT(DIV_MUL_ADD, U_C | U_D) break;
    case OP_FINITE_SUM:  if (!PREFERS_SMALL_CODE) TIGHT(FINITE_SUM, 0) break;
    case OP_MUL_MUL:     TIGHT(MUL_MUL, U_C) break;
    case OP_DETERMINANT: TIGHT(DETERMINANT, 0) break;
    case OP_SUB_MUL:     TIGHT(SUB_MUL, U_B | U_C) break;
    case OP_SELECT:      TIGHT(SELECT, 0) break;
    case OP_RANDOM:      TIGHT(RANDOM, U_B) break;
    case OP_RANDOM_SPAN: TIGHT(RANDOM_SPAN, U_B | U_C | U_D) break;
    default: break;
    }
    /* clang-format on */
    plain_loops[step->op](m, p, step, blocks);
}

void mote_execute(machine *m, const program *p, int first, int count, size_t lanes) {
    if (!count || !lanes) return;
    for (const instruction *step = p->instructions + first, *end = step + count; step < end; step += 1 + step->joined) {
        fetch_ahead(&m->ahead);
        run(m, p, step, lanes / BLOCK);
    }
}
