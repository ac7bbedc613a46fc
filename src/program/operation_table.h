/* Every operation, declared once. The graph, the linker and the machine each define these two macros and include this.
 *
 *     OPERATION(ID, name, result, operands, properties, range, arithmetic)
 *     KERNEL(ID, name, result, operands, properties, range, function)
 *
 * - `result` is NUMBER or INTEGER, and `operands` has a letter for each: n for a number, and i for an integer.
 * - `range` is the rule in operations.c that bounds the result. `any` is always right.
 * - `arithmetic` is one expression over the wide operations. A to G are the operands as numbers, I and J are the first
 *   two as integers, and LOOKUP is the instruction's lookup. It has no statement and no C operator, so that its text
 *   can also be printed into a shader that defines the same functions.
 * - A KERNEL is too large for one expression, so a function runs it over the whole page. */

/* clang-format off */
OPERATION(COPY,         "copy",         NUMBER,  "n",      SPREADS,       any,          A)
OPERATION(COPY_INTEGER, "copy_integer", INTEGER, "i",      SPREADS,       any,          I)

OPERATION(ADD,          "add",          NUMBER,  "nn",     COMMUTES,      sum,          wide_add(A, B))
OPERATION(SUB,          "sub",          NUMBER,  "nn",     0,             difference,   wide_sub(A, B))
OPERATION(MUL,          "mul",          NUMBER,  "nn",     COMMUTES,      product,      wide_mul(A, B))
OPERATION(DIV,          "div",          NUMBER,  "nn",     0,             quotient,     wide_div(A, B))
OPERATION(MUL_ADD,      "mul_add",      NUMBER,  "nnn",    0,             product_sum,  wide_mul_add(A, B, C))
OPERATION(DOT,          "dot",          NUMBER,  "nnnnnn", 0,             dot,          wide_dot(A, B, C, D, E, F))
/* A step of something that may die away, such as a velocity under drag. */
OPERATION(DECAY,        "decay",        NUMBER,  "nnnn",   0,             any,
          wide_flush(wide_mul_add(A, B, wide_mul(C, D))))
/* The time from one moment, C + D, to another, A + B. */
OPERATION(ELAPSED,      "elapsed",      NUMBER,  "nnnn",   0,             any,
          wide_add(wide_sub(A, C), wide_sub(B, D)))
/* A piece of a curve: G + x * (D + x * (E + x * F)), where x is (A - B) * C, held from 0 to 1. */
OPERATION(CUBIC,        "cubic",        NUMBER,  "nnnnnnn", 0,            cubic,
          wide_cubic(wide_saturate(wide_mul(wide_sub(A, B), C)), D, E, F, G))

OPERATION(MIN,          "min",          NUMBER,  "nn",     0,             least,        wide_min(A, B))
OPERATION(MAX,          "max",          NUMBER,  "nn",     0,             greatest,     wide_max(A, B))
OPERATION(CLAMP,        "clamp",        NUMBER,  "nnn",    TAKES_NAN,     clamped,      wide_clamp(A, B, C))
OPERATION(ABS,          "abs",          NUMBER,  "n",      0,             magnitude,    wide_abs(A))
OPERATION(FLOOR,        "floor",        NUMBER,  "n",      0,             floored,      wide_floor(A))
OPERATION(FINITE,       "finite",       NUMBER,  "n",      TAKES_NAN,     finite_part,  wide_finite(A))

OPERATION(SQRT,         "sqrt",         NUMBER,  "n",      0,             root,         wide_sqrt(A))
OPERATION(SIN,          "sin",          NUMBER,  "n",      TAKES_NAN,     swing,        wide_sin(A))
OPERATION(COS,          "cos",          NUMBER,  "n",      TAKES_NAN,     swing,        wide_cos(A))
OPERATION(ATAN2,        "atan2",        NUMBER,  "nn",     0,             any,          wide_atan2(A, B))
OPERATION(EXP,          "exp",          NUMBER,  "n",      0,             any,          wide_exp(A))
OPERATION(LOG,          "log",          NUMBER,  "n",      0,             any,          wide_log(wide_abs(A)))
OPERATION(POW,          "pow",          NUMBER,  "nn",     0,             any,          wide_pow(A, B))
OPERATION(NOISE,        "noise",        NUMBER,  "nnn",    TAKES_NAN,     swing,        mote_noise(A, B, C))

/* A comparison gives 0 or 1, and a selection takes anything but 0 as true. */
OPERATION(LESS,         "less",         NUMBER,  "nn",     TAKES_NAN,     unit,         wide_truth(wide_less(A, B)))
OPERATION(AT_MOST,      "at_most",      NUMBER,  "nn",     TAKES_NAN,     unit,         wide_truth(wide_at_most(A, B)))
OPERATION(EQUAL,        "equal",        NUMBER,  "nn",     TAKES_NAN,     unit,         wide_truth(wide_equal(A, B)))
OPERATION(SELECT,       "select",       NUMBER,  "nnn",    TAKES_NAN,     either,       wide_choose(A, B, C))

OPERATION(FROM_INTEGER, "from_integer", NUMBER,  "i",      TAKES_NAN,     whole,        wide_from_unsigned(I))
OPERATION(BITS,         "bits",         INTEGER, "n",      0,             any,          wide_as_bits(A))
OPERATION(HASH,         "hash",         INTEGER, "ii",     0,             any,
          wide_hash(wide_xor(wide_hash(I), J)))
OPERATION(RANDOM,       "random",       NUMBER,  "ii",     TAKES_NAN,     unit,         wide_random(I, J))

/* See the fusions in prune.c. */
OPERATION(HORNER,       "horner",       NUMBER,  "nnnnn",  FUSED,         any,
          wide_mul_add(wide_mul_add(A, B, C), D, E))
OPERATION(MUL_HORNER,   "mul_horner",   NUMBER,  "nnnnnn", FUSED,         any,
          wide_mul_add(wide_mul_add(wide_mul(A, B), C, D), E, F))
OPERATION(SUB_MUL_ADD,  "sub_mul_add",  NUMBER,  "nnnn",   FUSED,         any,
          wide_mul_add(wide_sub(A, B), C, D))
OPERATION(DIV_MUL_ADD,  "div_mul_add",  NUMBER,  "nnnn",   FUSED,         any,
          wide_mul_add(wide_div(A, B), C, D))
OPERATION(RANDOM_SPAN,  "random_span",  NUMBER,  "iinn",   FUSED,         any,
          wide_mul_add(wide_random(I, J), C, D))
OPERATION(PRODUCTS,     "products",     NUMBER,  "nnnn",   FUSED,         any,
          wide_mul_add(C, D, wide_mul(A, B)))
OPERATION(MUL_MUL,      "mul_mul",      NUMBER,  "nnn",    FUSED,         any,          wide_mul(wide_mul(A, B), C))
OPERATION(SUB_MUL,      "sub_mul",      NUMBER,  "nnn",    FUSED,         any,          wide_mul(wide_sub(A, B), C))
OPERATION(MUL_SUB,      "mul_sub",      NUMBER,  "nnn",    FUSED,         any,          wide_sub(wide_mul(A, B), C))
OPERATION(DETERMINANT,  "determinant",  NUMBER,  "nnnn",   FUSED,         any,
          wide_sub(wide_mul(C, D), wide_mul(A, B)))
OPERATION(DOT_ADD,      "dot_add",      NUMBER,  "nnnnnnn", FUSED,        any,
          wide_add(wide_dot(A, B, C, D, E, F), G))
OPERATION(LIMIT,        "limit",        NUMBER,  "nnn",    FUSED,         any,
          wide_clamp(wide_finite(A), B, C))
OPERATION(FINITE_MUL,   "finite_mul",   NUMBER,  "nn",     FUSED,         any,          wide_finite(wide_mul(A, B)))
OPERATION(FINITE_SUM,   "finite_sum",   NUMBER,  "nnn",    FUSED,         any,
          wide_finite(wide_mul_add(A, B, C)))
OPERATION(DIV_IF,       "div_if",       NUMBER,  "nnnn",   FUSED,         any,
          wide_choose(C, wide_div(A, B), D))

OPERATION(LOOKUP,       "lookup",       NUMBER,  "n",      READS_LOOKUP,  any,          wide_look_up(LOOKUP, A))
OPERATION(GRID,         "grid",         NUMBER,  "nnn",    READS_LOOKUP,  any,          wide_trilinear(LOOKUP, A, B, C))
KERNEL(   CURVE,        "curve",        NUMBER,  "n",      READS_CURVE,   any,          mote_follow_curves)
/* Its arguments and results are those of the call. */
KERNEL(   CALL,         "call",         NUMBER,  "",       MAKES_CALL,    any,          make_call)
/* clang-format on */
