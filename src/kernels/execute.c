/* The machine: it runs each instruction over the whole page, with the arithmetic of program/operation_table.h. */
#include "base/wide_math.h"
#include "kernels/common.h"
#include "program/calls.h"

WIDE_INLINE wide wide_truth(wide_int mask) {
    return wide_keep(mask, wide_set(1));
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
    unsigned uniforms;
    size_t block, lane;
    const program *p;
    int resource;
} cursor;

WIDE_INLINE wide number_at(const cursor *at, int k) {
    return at->uniforms >> k & 1 ? wide_set(at->in[k][at->block]) : wide_load(at->in[k] + at->block * BLOCK + at->lane);
}

WIDE_INLINE wide_int integer_at(const cursor *at, int k) {
    if (!(at->uniforms >> k & 1)) return wide_int_load(at->in[k] + at->block * BLOCK + at->lane);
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
#define I integer_at(at, 0)
#define J integer_at(at, 1)
#define LOOKUP (&at->p->lookups[at->resource])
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

/* Runs `step` over the page. It computes `together` lanes before it stores any, so that they share each uniform. */
#define MAP(compute, operands, uniform_operands, together)                                                             \
    {                                                                                                                  \
        cursor at = {.uniforms = (uniform_operands), .p = p, .resource = step->resource};                              \
        for (int k = 0; k < (operands); k++) at.in[k] = machine_array(m, step->in[k]);                                 \
        float *out = machine_array(m, step->out);                                                                      \
        do {                                                                                                           \
            for (size_t first = 0; first < BLOCK; first += (together)) {                                               \
                wide_int results[(together) / WIDTH];                                                                  \
                EACH_VECTOR(i, together) at.lane = first + i, results[i / WIDTH] = compute(&at);                       \
                EACH_VECTOR(i, together) wide_int_store(out + at.block * BLOCK + first + i, results[i / WIDTH]);       \
            }                                                                                                          \
        } while (++at.block < blocks);                                                                                 \
    }

static void follow_curve(machine *m, const program *p, const instruction *step, size_t blocks) {
    mote_follow_curve(&p->curves[step->resource], machine_stream(m, step->in[0]), machine_array(m, step->out),
                      blocks * BLOCK);
}

static void make_call(machine *m, const program *p, const instruction *step, size_t blocks) {
    const call *c = &p->calls[step->resource];
    (void)blocks;
    switch (c->kind) {
    case CALL_TURBULENCE: mote_turbulence(m, c); break;
    case CALL_COLLIDE: mote_collide(m, c); break;
    case CALL_HOST: mote_call_host(m, c); break;
    }
}

/* Serves any instruction. */
static void run_plainly(machine *m, const program *p, const instruction *step, size_t blocks) {
    switch (step->op) {
#define OPERATION(id, ...)                                                                                             \
    case OP_##id:                                                                                                      \
        MAP(compute_##id, OPERANDS_OF_##id, step->uniforms, WIDTH) break;
#define KERNEL(id, name, result, operands, properties, range, function)                                                \
    case OP_##id:                                                                                                      \
        function(m, p, step, blocks);                                                                                  \
        break;
#include "program/operation_table.h"
    default: break;
    }
}

enum { U_A = 1, U_B = 2, U_C = 4, U_D = 8, U_E = 16, U_F = 32 };

/* The commonest instructions have a loop of their own for each usual set of uniform operands. */
#define TIGHT(id, pattern)                                                                                             \
    if (step->uniforms == (pattern)) {                                                                                 \
        MAP(compute_##id, OPERANDS_OF_##id, pattern, BLOCK)                                                            \
        continue;                                                                                                      \
    }

void mote_execute(machine *m, const program *p, int first_step, int count, size_t lanes) {
    size_t blocks = lanes / BLOCK;
    for (int index = first_step; index < first_step + count && blocks; index++) {
        const instruction *step = &p->instructions[index];
        fetch_ahead(m);
        /* clang-format off */
        switch (step->op) {
        case OP_ADD: TIGHT(ADD, 0) TIGHT(ADD, U_B) break;
        case OP_SUB: TIGHT(SUB, 0) TIGHT(SUB, U_B) break;
        case OP_MUL: TIGHT(MUL, 0) TIGHT(MUL, U_B) break;
        case OP_DIV: TIGHT(DIV, 0) break;
        case OP_MUL_ADD: TIGHT(MUL_ADD, 0) TIGHT(MUL_ADD, U_B | U_C) TIGHT(MUL_ADD, U_B) break;
        case OP_DOT: TIGHT(DOT, 0) TIGHT(DOT, U_D | U_E | U_F) break;
        case OP_DECAY: TIGHT(DECAY, U_B | U_D) break;
        case OP_ELAPSED: TIGHT(ELAPSED, U_A | U_B) break;
        default: break;
        }
        /* clang-format on */
        run_plainly(m, p, step, blocks);
    }
}

void mote_prepare(machine *m, const program *p) {
    m->banks[BANK_CONSTANT] = (float *)p->constants;
    float *uniform = m->banks[BANK_UNIFORM];
    for (int k = 0; k < p->input_count; k++, uniform += BLOCK) {
        unsigned input = (unsigned)p->inputs[k];
        wide value = wide_set(m->inputs[input % SOURCES][input / SOURCES]);
        EACH_VECTOR(i, BLOCK) wide_store(uniform + i, value);
    }
    if (p->uniform_count) mote_execute(m, p, 0, p->uniform_count, BLOCK);
}
