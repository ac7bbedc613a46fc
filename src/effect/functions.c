/* The functions of formulas. Most are formulas themselves, of their arguments a, b and c. */
#include "base/hash.h"
#include "base/wide_math.h"
#include "effect/builder.h"

typedef struct {
    const char *name;
    int arguments;
    operation op; /* applied to each component, unless there is code or a function */
    const char *code;
    term (*build)(builder *b, const term *arguments);
    double period; /* after which it repeats, or 0 */
} function;

term mote_apply(builder *b, operation op, const term *operands, int count) {
    term result = {.count = 1};
    for (int i = 0; i < count; i++) result.count = MAX(result.count, operands[i].count);
    EACH_AXIS(axis) {
        node in[MAX_OPERANDS] = {0};
        for (int i = 0; i < count; i++) in[i] = operands[i].c[axis];
        result.c[axis] = axis < result.count ? mote_graph_apply(&b->graph, op, in, count) : result.c[0];
    }
    return result;
}

static term build_dot(builder *b, const term *of) {
    if (of[0].count + of[1].count == 2) return mote_apply(b, OP_MUL, of, 2);
    return number_term(
        APPLY(&b->graph, OP_DOT, of[0].c[0], of[0].c[1], of[0].c[2], of[1].c[0], of[1].c[1], of[1].c[2]));
}

/* With a time in it, this is the same but for a whole number, and has all its digits. Adding 1 rounds away the last of
 * them, so that sixty steps of a sixtieth make a whole second, and not a hair less. */
static term with_exact_fraction(builder *b, term of) {
    term reduced = b->formula ? mote_drop_periods(b, of, 1) : of;
    EACH_AXIS(axis) {
        if (reduced.c[axis] != of.c[axis]) reduced.c[axis] = APPLY(&b->graph, OP_ADD, reduced.c[axis], ONE);
    }
    return reduced;
}

static term fraction_of(builder *b, term of) {
    return mote_apply(b, OP_SUB, (term[]){of, mote_apply(b, OP_FLOOR, &of, 1)}, 2);
}

static term build_fract(builder *b, const term *of) {
    return fraction_of(b, with_exact_fraction(b, *of));
}

/* It goes up at the very step where `fract` goes back to 0. */
static term build_floor(builder *b, const term *of) {
    term exact = with_exact_fraction(b, *of), fraction = fraction_of(b, exact), whole = *of;
    EACH_AXIS(axis) {
        if (exact.c[axis] == of->c[axis]) continue;
        node nearly = APPLY(&b->graph, OP_SUB, of->c[axis], fraction.c[axis]);
        whole.c[axis] = APPLY(&b->graph, OP_ADD, nearly, constant(b, 0.5));
    }
    return mote_apply(b, OP_FLOOR, &whole, 1);
}

static term build_noise(builder *b, const term *of) {
    bool is_vector = of->count > 1;
    return number_term(APPLY(&b->graph, OP_NOISE, of->c[0], is_vector ? of->c[1] : ZERO, is_vector ? of->c[2] : ZERO));
}

static term build_random(builder *b, const term *k) {
    if (b->field && (b->field->flags & NOT_RANDOM)) refuse_formula(b, "\"%s\" cannot be random", b->field->name);
    term key = number_term(mote_particle_key(b)), plain = mote_apply(b, OP_FINITE, k, 1);
    term hash = mote_apply(b, OP_HASH, (term[]){mote_apply(b, OP_BITS, &plain, 1), key}, 2);
    return mote_apply(b, OP_RANDOM, (term[]){hash, number_term(mote_graph_integer(&b->graph, 0))}, 2);
}

/* The module's own draw number k, which must be a constant. */
static term build_draw(builder *b, const term *k) {
    return number_term(mote_draw(b, hash_join(b->salt, float_bits(graph_value(&b->graph, k->c[0])))));
}

static const function functions[] = {
    {"sin", 1, OP_SIN, .period = 2 * PI},
    {"cos", 1, OP_COS, .period = 2 * PI},
    {"atan2", 2, OP_ATAN2},
    {"abs", 1, OP_ABS},
    {"min", 2, OP_MIN},
    {"max", 2, OP_MAX},
    {"clamp", 3, OP_CLAMP},
    {"floor", 1, .build = build_floor},
    {"sqrt", 1, OP_SQRT},
    {"exp", 1, OP_EXP},
    {"pow", 2, OP_POW},
    {"radians", 1, .code = "a * (pi / 180)"},
    {"degrees", 1, .code = "a * (180 / pi)"},
    {"mix", 3, .code = "a + (b - a) * c"},
    {"fract", 1, .build = build_fract},
    {"length", 1, .code = "sqrt(dot(a, a))"},
    {"normalize", 1, .code = "a / max(length(a), 1e-30)"},
    {"cross", 2, .code = "[a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x]"},
    {"dot", 2, .build = build_dot},
    {"noise", 1, .build = build_noise, .period = NOISE_PERIOD},
    {"random", 1, .build = build_random},
    {0},

    /* For modules' code alone. */
    {"finite", 1, OP_FINITE},
    {"draw", 1, .build = build_draw},
    /* From 0 to 1, out of draws a to a + 2. */
    {"peaked", 1, .code = "mix(draw(a) / 2, 0.5 + draw(a + 1) / 2, draw(a + 2))"},
    /* The direction of a, or b if it has none. */
    {"direction", 2, .code = "length(a) > 1e-18 ? a / length(a) : b"},
    /* The vector a, or b if a is too short to have a direction. */
    {"either", 2, .code = "dot(a, a) > 1e-30 ? a : b"},
    /* The part of b that is perpendicular to the unit vector a. */
    {"across", 2, .code = "b - a * dot(a, b)"},
    /* Where angle 0 points, round the axis a. */
    {"angle_zero", 1, .code = "normalize(across(a, abs(a.x) < 0.9999 ? [1, 0, 0] : [0, 1, 0]))"},
    /* The unit vector at b turns round the axis a. */
    {"around", 2, .code = "angle_zero(a) * cos(2 * pi * b) + cross(a, angle_zero(a)) * sin(2 * pi * b)"},
    /* The unit vector at a height of b along the axis a, and c turns round it. */
    {"on_sphere", 3, .code = "a * b + around(a, c) * sqrt(max(1 - b * b, 0))"},
    {"cube_root", 1, .code = "pow(a, 1 / 3)"},
    {"from_hsl", 1,
     .code = "clamp(a.z, 0, 1) + clamp(a.y, 0, 1) * (1 - abs(2 * clamp(a.z, 0, 1) - 1)) *"
             "(clamp(abs(fract(a.x + [0, 2 / 3, 1 / 3]) * 6 - 3) - 1, 0, 1) - 0.5)"},
};

term mote_in_model(builder *b, term color) {
    if (!b->in_hsl) return color;
    int outer = b->local_count;
    term high = number_term(APPLY(&b->graph, OP_MAX, APPLY(&b->graph, OP_MAX, color.c[0], color.c[1]), color.c[2]));
    term low = number_term(APPLY(&b->graph, OP_MIN, APPLY(&b->graph, OP_MIN, color.c[0], color.c[1]), color.c[2]));
    mote_define(b, "c", color);
    mote_define(b, "high", high);
    mote_define(b, "low", low);
    color = mote_code(b, "sixths = [c.y - c.z, c.z - c.x, c.x - c.y] / (high - low) + [0, 2, 4];"
                         "finite([fract((c.x == high ? sixths.x : c.y == high ? sixths.y : sixths.z) / 6),"
                         "        (high - low) / (1 - abs(high + low - 1)), (high + low) / 2])");
    b->local_count = outer;
    return color;
}

static void refuse_unknown(builder *b, formula_name name) {
    mote_spelling spelling = {name.text, name.length};
    for (const function *f = functions; f->name; f++) mote_spelling_offer(&spelling, f->name);
    refuse_formula(b, "unknown function \"%.*s\"; %s", (int)MIN(name.length, 60), name.text,
                   mote_spelling_advice(&spelling));
}

term mote_call_function(builder *b, formula_name name, const term *arguments, int count) {
    const function *found = NULL;
    for (int i = 0; i < COUNT_OF(functions) && !found && (functions[i].name || !b->formula); i++) {
        if (functions[i].name && mote_word_matches(name.text, name.length, functions[i].name)) found = &functions[i];
    }
    if (!found) {
        refuse_unknown(b, name);
    } else if (count != found->arguments) {
        refuse_formula(b, "%s takes %d argument%s, not %d", found->name, found->arguments,
                       found->arguments == 1 ? "" : "s", count);
    } else if (found->code) {
        static const char *const names[] = {"a", "b", "c"};
        int outer = b->local_count;
        for (int i = 0; i < count && i < COUNT_OF(names); i++) mote_define(b, names[i], arguments[i]);
        term result = mote_code(b, found->code);
        b->local_count = outer;
        return result;
    } else {
        term reduced;
        if (found->period && b->formula)
            reduced = mote_drop_periods(b, *arguments, found->period), arguments = &reduced;
        return found->build ? found->build(b, arguments) : mote_apply(b, found->op, arguments, count);
    }
    return number_term(ZERO);
}
