#include "language/functions.h"

#include "base/hash.h"
#include "base/wide_math.h"
#include "language/particle.h"
#include "language/periods.h"
#include "program/calls.h"

static term build_dot(const site *at, identifier name, const term *of) {
    (void)name;
    return mote_dot(at->s->g, of[0], of[1]);
}

static term build_length(const site *at, identifier name, const term *of) {
    (void)name;
    return mote_length(at->s->g, *of);
}

/* If a value grows with time, this drops its whole part in a way that keeps all the digits of its fraction. Adding 1
 * then rounds away the last of them, so that sixty steps of a sixtieth make a whole second, and not a hair less. */
static term with_exact_fraction(const site *at, identifier name, term of) {
    term reduced = name.formula ? mote_drop_periods(at->s, of, 1) : of;
    EACH_AXIS(axis) {
        if (reduced.c[axis] != of.c[axis]) reduced.c[axis] = APPLY(at->s->g, OP_ADD, reduced.c[axis], ONE);
    }
    return reduced;
}

static term fraction_of(graph *g, term of) {
    return COMBINE(g, OP_SUB, of, COMBINE(g, OP_FLOOR, of));
}

static term build_fract(const site *at, identifier name, const term *of) {
    return fraction_of(at->s->g, with_exact_fraction(at, name, *of));
}

/* The floor of a time goes up at the very step where its `fract` goes back to 0. */
static term build_floor(const site *at, identifier name, const term *of) {
    term exact = with_exact_fraction(at, name, *of), fraction = fraction_of(at->s->g, exact), whole = *of;
    EACH_AXIS(axis) {
        if (exact.c[axis] == of->c[axis]) continue;
        node nearly = APPLY(at->s->g, OP_SUB, of->c[axis], fraction.c[axis]);
        whole.c[axis] = APPLY(at->s->g, OP_ADD, nearly, constant(at->s->g, 0.5));
    }
    return COMBINE(at->s->g, OP_FLOOR, whole);
}

/* Of a time, it keeps all its digits, as `fract` does. */
static term build_modulo(const site *at, identifier name, const term *of) {
    graph *g = at->s->g;
    term turns = COMBINE(g, OP_DIV, of[0], of[1]), exact = with_exact_fraction(at, name, turns);
    term rest = COMBINE(g, OP_SUB, of[0], COMBINE(g, OP_MUL, of[1], COMBINE(g, OP_FLOOR, turns)));
    term exact_rest = COMBINE(g, OP_MUL, fraction_of(g, exact), of[1]);
    EACH_AXIS(axis) {
        if (exact.c[axis] != turns.c[axis]) rest.c[axis] = exact_rest.c[axis];
    }
    return rest;
}

static term build_tan(const site *at, identifier name, const term *of) {
    (void)name;
    return COMBINE(at->s->g, OP_DIV, COMBINE(at->s->g, OP_SIN, *of), COMBINE(at->s->g, OP_COS, *of));
}

static term build_noise(const site *at, identifier name, const term *of) {
    (void)name;
    bool is_vector = of->count > 1;
    return number_term(APPLY(at->s->g, OP_NOISE, of->c[0], is_vector ? of->c[1] : ZERO, is_vector ? of->c[2] : ZERO));
}

static term build_random(const site *at, identifier name, const term *k) {
    graph *g = at->s->g;
    if (at->field && (at->field->flags & NOT_RANDOM)) refuse_name(at, name, "\"%s\" cannot be random", at->field->name);
    term key = number_term(mote_particle_key(at->s));
    term plain = COMBINE(g, OP_FINITE, *k), hash = COMBINE(g, OP_HASH, COMBINE(g, OP_BITS, plain), key);
    return COMBINE(g, OP_RANDOM, hash, number_term(mote_graph_integer(g, 0)));
}

/* The module's own random number k, from 0 up to 1. k must be a constant. */
static term build_chance(const site *at, identifier name, const term *k) {
    (void)name;
    return number_term(mote_chance(at->s, hash_join(at->salt, float_bits(graph_value(at->s->g, k->c[0])))));
}

static const function functions[] = {
    {"sin", 1, OP_SIN, .period = 2 * PI},
    {"cos", 1, OP_COS, .period = 2 * PI},
    {"tan", 1, .build = build_tan, .period = PI},
    {"asin", 1, .code = "atan2(a, sqrt(max((1 - a) * (1 + a), 0)))"},
    {"acos", 1, .code = "atan2(sqrt(max((1 - a) * (1 + a), 0)), a)"},
    {"atan2", 2, OP_ATAN2},
    {"abs", 1, OP_ABS},
    {"sign", 1, .code = "(a > 0) - (a < 0)"},
    {"min", 2, OP_MIN},
    {"max", 2, OP_MAX},
    {"clamp", 3, OP_CLAMP},
    {"saturate", 1, .code = "clamp(a, 0, 1)"},
    {"step", 2, .code = "b >= a"},
    {"smoothstep", 3, .code = "let t = clamp((c - a) / (b - a), 0, 1); t * t * (3 - 2 * t)"},
    {"floor", 1, .build = build_floor},
    {"ceil", 1, .code = "0 - floor(-a)"},
    {"round", 1, .code = "let whole = floor(abs(a)) + (fract(abs(a)) >= 0.5); a < 0 ? 0 - whole : whole"},
    {"sqrt", 1, OP_SQRT},
    {"exp", 1, OP_EXP},
    {"log", 1, .code = "a > 0 ? log_of_size(a) : -endless"},
    {"pow", 2, OP_POW},
    {"radians", 1, .code = "a * (pi / 180)"},
    {"degrees", 1, .code = "a * (180 / pi)"},
    {"mix", 3, .code = "a + (b - a) * c"},
    {"lerp", 3, .code = "mix(a, b, c)"},
    {"fract", 1, .build = build_fract},
    {"length", 1, .build = build_length},
    {"distance", 2, .code = "length(a - b)"},
    {"reflect", 2, .code = "a - b * (2 * dot(a, b))"},
    {"normalize", 1, .code = "a / max(length(a), 1e-30)"},
    {"cross", 2, .code = "[a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x]"},
    {"dot", 2, .build = build_dot},
    {"noise", 1, .build = build_noise, .period = NOISE_PERIOD},
    {"random", 1, .build = build_random},
    {0},

    /* What some operators stand for. */
    {"%", 2, .build = build_modulo},
    {"&&", 2, .code = "a ? b != 0 : 0"},
    {"||", 2, .code = "a ? 1 : b != 0"},
    {"!=", 2, .code = "1 - (a == b)"},

    /* For modules' code alone. */
    {"log_of_size", 1, OP_LOG},
    {"finite", 1, OP_FINITE},
    {"chance", 1, .build = build_chance},
    /* From 0 to 1, out of chances a to a + 2. */
    {"peaked", 1, .code = "mix(chance(a) / 2, 0.5 + chance(a + 1) / 2, chance(a + 2))"},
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
    /* The vector a, turned by b degrees about x, then y, then z. */
    {"turned", 2,
     .code = "let sines = sin(radians(b)); let cosines = cos(radians(b));"
             "let y = a.y * cosines.x - a.z * sines.x; let z = a.y * sines.x + a.z * cosines.x;"
             "let x = a.x * cosines.y + z * sines.y;"
             "[x * cosines.z - y * sines.z, x * sines.z + y * cosines.z, z * cosines.y - a.x * sines.y]"},
    {"cube_root", 1, .code = "pow(a, 1 / 3)"},
    {"from_hsl", 1,
     .code = "clamp(a.z, 0, 1) + clamp(a.y, 0, 1) * (1 - abs(2 * clamp(a.z, 0, 1) - 1)) *"
             "(clamp(abs(fract(a.x + [0, 2 / 3, 1 / 3]) * 6 - 3) - 1, 0, 1) - 0.5)"},
    {"to_hsl", 1,
     .code = "let high = max(max(a.x, a.y), a.z); let low = min(min(a.x, a.y), a.z);"
             "let sixths = [a.y - a.z, a.z - a.x, a.x - a.y] / (high - low) + [0, 2, 4];"
             "finite([fract((a.x == high ? sixths.x : a.y == high ? sixths.y : sixths.z) / 6),"
             "        (high - low) / (1 - abs(high + low - 1)), (high + low) / 2])"},
};

const function *mote_operator_function(const char *symbol) {
    const function *found = functions;
    while (!found->name || strcmp(found->name, symbol) != 0) found++;
    return found;
}

const function *mote_find_function(const site *at, identifier name, int count) {
    const function *found = NULL;
    for (int i = 0; i < COUNT_OF(functions) && !found && (functions[i].name || !name.formula); i++) {
        if (functions[i].name && identifier_is(name, functions[i].name)) found = &functions[i];
    }
    if (found && found->arguments == count) return found;
    if (found) {
        refuse_name(at, name, "%s takes %d argument%s, not %d", found->name, found->arguments,
                    found->arguments == 1 ? "" : "s", count);
        return NULL;
    }
    mote_spelling spelling = {name.text, name.length};
    for (const function *f = functions; f->name; f++) mote_spelling_offer(&spelling, f->name);
    refuse_name(at, name, "unknown function \"%.*s\"; %s", SPELLING(name), mote_spelling_advice(&spelling));
    return NULL;
}

term mote_apply_function(const site *at, identifier name, const function *called, const term *arguments) {
    term reduced;
    if (called->period && name.formula) {
        reduced = mote_drop_periods(at->s, *arguments, called->period);
        arguments = &reduced;
    }
    return called->build ? called->build(at, name, arguments)
                         : mote_combine(at->s->g, called->op, arguments, called->arguments);
}
