/* The operations of a program. */
#include "base/wide_math.h"
#include "kernels/common.h"
#include "program/calls.h"

/* These compute a formula of an instruction's operands, A to F, for every lane. */
#define A OPERAND_AT(0)
#define B OPERAND_AT(1)
#define C OPERAND_AT(2)
#define D OPERAND_AT(3)
#define E OPERAND_AT(4)
#define F OPERAND_AT(5)
#define OPERAND_AT(k) (is_uniform >> (k)&1 ? wide_set(in[k][block]) : wide_load(in[k] + block * BLOCK + i))

#define MAP_LANES(operands, uniform_operands, formula)                                                                 \
    {                                                                                                                  \
        const unsigned is_uniform = (uniform_operands);                                                                \
        const float *in[operands];                                                                                     \
        for (int k = 0; k < (operands); k++) in[k] = machine_array(m, step->in[k]);                                    \
        for (size_t block = 0; block < lanes / BLOCK; block++) {                                                       \
            EACH_VECTOR(i, BLOCK) wide_store(out + block * BLOCK + i, formula);                                        \
        }                                                                                                              \
        break;                                                                                                         \
    }

/* MAP serves any instruction. MAP_IF is a tighter loop for a common case, where just these operands are uniform. */
#define MAP(operands, formula) MAP_LANES(operands, step->uniforms, formula)
#define MAP_IF(pattern, operands, formula)                                                                             \
    if (step->uniforms == (pattern)) MAP_LANES(operands, pattern, formula)
#define MAP_COMMON(pattern, operands, formula) MAP_IF(pattern, operands, formula) MAP(operands, formula)
#define MAP_PAIR(formula) MAP_IF(0, 2, formula) MAP_COMMON(UNIFORM_B, 2, formula)

enum { UNIFORM_A = 1, UNIFORM_B = 2, UNIFORM_C = 4, UNIFORM_D = 8, UNIFORM_DEF = 56 };

WIDE_INLINE wide truth(wide_int mask) {
    return wide_keep(mask, wide_set(1));
}

WIDE_INLINE wide flushed(wide x) {
    return wide_keep(wide_less(wide_set(1e-30F), wide_abs(x)), x);
}

WIDE_INLINE wide finite_part(wide x) {
    return wide_keep(wide_at_most(wide_abs(x), wide_set(FLT_MAX)), flushed(x));
}

WIDE_INLINE wide from_unsigned(wide_int x) {
    wide low = wide_from_int(wide_and(x, wide_int_set(0xffff)));
    return wide_mul_add(wide_from_int(wide_shift_right(x, 16)), wide_set(65536), low);
}

WIDE_INLINE wide look_up(const lookup *table, wide index) {
    wide_int row = wide_truncate(wide_clamp(index, wide_set(0), wide_set((float)(table->count - 1))));
    return wide_from_bits(wide_gather(table->values, wide_int_mul(row, wide_int_set(table->stride))));
}

static void make_call(machine *m, const call *c) {
    switch (c->kind) {
    case CALL_TURBULENCE: mote_turbulence(m, c); break;
    case CALL_COLLIDE: mote_collide(m, c); break;
    case CALL_HOST: mote_call_host(m, c); break;
    }
}

/* clang-format off */
static void compute_plainly(const machine *m, const instruction *step, float *out, size_t lanes) {
    switch (step->op) {
    case OP_COPY: MAP(1, A)
    case OP_MIN: MAP(2, wide_min(A, B))
    case OP_MAX: MAP(2, wide_max(A, B))
    case OP_CLAMP: MAP(3, wide_clamp(A, B, C))
    case OP_ABS: MAP(1, wide_abs(A))
    case OP_FLOOR: MAP(1, wide_floor(A))
    case OP_SQRT: MAP(1, wide_sqrt(A))
    case OP_SIN: MAP(1, wide_sin(A))
    case OP_COS: MAP(1, wide_cos(A))
    case OP_ATAN2: MAP(2, wide_atan2(A, B))
    case OP_EXP: MAP(1, wide_exp(A))
    case OP_POW: MAP(2, wide_pow(A, B))
    case OP_LESS: MAP(2, truth(wide_less(A, B)))
    case OP_AT_MOST: MAP(2, truth(wide_at_most(A, B)))
    case OP_EQUAL: MAP(2, truth(wide_equal(A, B)))
    case OP_SELECT: MAP(3, wide_select(wide_equal(A, wide_set(0)), C, B))
    case OP_FINITE: MAP(1, finite_part(A))
    case OP_FROM_INT: MAP(1, from_unsigned(wide_as_bits(A)))
    case OP_HASH: MAP(2, wide_from_bits(wide_hash(wide_xor(wide_hash(wide_as_bits(A)), wide_as_bits(B)))))
    case OP_RANDOM: MAP(2, wide_fraction(wide_hash(wide_int_add(wide_as_bits(A), wide_as_bits(B)))))
    case OP_NOISE: MAP(3, mote_noise(A, B, C))
    case OP_LOOKUP: MAP(1, look_up(step->table, A))
    default: break;
    }
}

void mote_execute(machine *m, const instruction *code, int count, size_t lanes) {
    for (int index = 0; index < count; index++) {
        const instruction *step = &code[index];
        float *out = machine_array(m, step->out);
        fetch_ahead(m);
        switch (step->op) {
        case OP_ADD: MAP_PAIR(wide_add(A, B))
        case OP_SUB: MAP_PAIR(wide_sub(A, B))
        case OP_MUL: MAP_PAIR(wide_mul(A, B))
        case OP_DIV: MAP_COMMON(0, 2, wide_div(A, B))
        case OP_MUL_ADD:
            MAP_IF(0, 3, wide_mul_add(A, B, C))
            MAP_IF(UNIFORM_B | UNIFORM_C, 3, wide_mul_add(A, B, C))
            MAP_COMMON(UNIFORM_B, 3, wide_mul_add(A, B, C))
        case OP_DOT:
            MAP_IF(0, 6, wide3_dot((wide3){A, B, C}, (wide3){D, E, F}))
            MAP_COMMON(UNIFORM_DEF, 6, wide3_dot((wide3){A, B, C}, (wide3){D, E, F}))
        case OP_DECAY: MAP_COMMON(UNIFORM_B | UNIFORM_D, 4, flushed(wide_mul_add(A, B, wide_mul(C, D))))
        case OP_ELAPSED: MAP_COMMON(UNIFORM_A | UNIFORM_B, 4, wide_add(wide_sub(A, C), wide_sub(B, D)))
        case OP_CURVE: mote_follow_curve(step->table, machine_stream(m, step->in[0]), out, lanes); break;
        case OP_CALL: make_call(m, step->table); break;
        default: compute_plainly(m, step, out, lanes); break;
        }
    }
}

/* clang-format on */

void mote_prepare(machine *m, const program *p) {
    m->banks[BANK_CONSTANT] = (float *)p->constants;
    float *uniform = m->banks[BANK_UNIFORM];
    for (int k = 0; k < p->input_count; k++, uniform += BLOCK) {
        unsigned input = (unsigned)p->inputs[k];
        wide value = wide_set(m->inputs[input % SOURCES][input / SOURCES]);
        EACH_VECTOR(i, BLOCK) wide_store(uniform + i, value);
    }
    if (p->uniform_count) mote_execute(m, p->instructions, p->uniform_count, BLOCK);
}
