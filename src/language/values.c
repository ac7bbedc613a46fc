#include "language/values.h"

#include "base/color.h"
#include "base/decimal.h"
#include "base/hash.h"
#include "language/cubic.h"
#include "language/formula.h"
#include "language/objects.h"
#include "language/particle.h"
#include "language/pixel.h"
#include "language/slots.h"

/* One part of a value. The salt follows its place within the field, so that each random number is its own. */
typedef struct {
    const field *of;
    uint32_t salt;
    int components; /* the most that it may have */
    bool checked;   /* a constant must be in range. One that only bounds a random range need not be */

    /* A colour's alpha is built in a second pass over the same value, with `is_alpha` set. In that pass, a part that is
     * written without an alpha counts as `plain_alpha`. */
    bool is_alpha;
    float plain_alpha;
} value_part;

static term build(const site *at, const mote_node *value, value_part part);

static value_part inner(value_part outer, uint32_t step, bool checked) {
    outer.salt = hash_join(outer.salt, step);
    outer.checked = outer.checked && checked;
    return outer;
}

static bool has_range(const site *at, const field *of) {
    return field_has_range(of) && !at->in_hsl;
}

static term build_number(const site *at, const mote_node *value, double number, value_part part) {
    const field *of = part.of;
    if (!(fabs(number) <= FLT_MAX)) {
        refuse(at->s->c, value, "\"%s\" must be a finite number, within 3.4e+38 of 0", of->name);
        return number_term(ZERO);
    }
    if (part.checked && has_range(at, of) && (number < of->min || number > of->max)) {
        bool forgiven = of->flags & FORGIVING;
        mote_problem(&at->s->c->problems, forgiven ? MOTE_OK : MOTE_ERROR_INPUT, value->start,
                     "\"%s\" %s at %s %s, not %s", of->name, forgiven ? "is held to" : "must be",
                     number < of->min ? "least" : "most",
                     mote_decimal_format(number < of->min ? of->min : of->max).text, mote_decimal_format(number).text);
    } else if (part.checked && (of->flags & WHOLE) && number != floor(number)) {
        refuse(at->s->c, value, "\"%s\" must be a whole number, not %s", of->name, mote_decimal_format(number).text);
    }
    return constant_term(at->s->g, number);
}

static term build_color(const site *at, const mote_node *value, const field *of) {
    float color[3], alpha = 1;
    if (!mote_color_parse_alpha(value->string, color, &alpha)) {
        refuse(at->s->c, value, "\"%.40s\" is not a colour; write \"#rgb\"%s", value->string,
               of->flags & WITH_ALPHA ? ", \"#rrggbb\" or \"#rrggbbaa\"" : " or \"#rrggbb\"");
        return number_term(ZERO);
    }
    if (alpha < 1 && !(of->flags & WITH_ALPHA)) {
        refuse(at->s->c, value, "\"%.60s\" has no alpha, so write \"%.*s\"; set any opacity by itself", of->name,
               value->count > 5 ? 7 : 4, value->string);
    }
    return mote_in_model(at, mote_constant_vector(at->s->g, color));
}

static term build_vector(const site *at, const mote_node *list, value_part part) {
    int least = part.of->kind >= SIZE ? 2 : 3;
    if (part.components > 1 && (list->count < least || list->count > part.components)) {
        refuse(at->s->c, list, "\"%s\" takes %s components, not %d", part.of->name,
               least == 3             ? "3"
               : part.components == 2 ? "2"
                                      : "2 or 3",
               list->count);
    }
    if (list->count < least || list->count > part.components) return (term){.count = part.components > 1 ? 1 : 3};
    term made = {.count = 0};
    part.components = 1;
    EACH_MEMBER(member, list) {
        made.c[made.count] = build(at, member, inner(part, (uint32_t)made.count, true)).c[0];
        made.count++;
    }
    if (made.count == 2) made.c[2] = made.c[0];
    return made;
}

/* A field of the kind VECTOR gets a random number for each component. So does a range whose ends are vectors. In any
 * other, such as a size from 1 to 2, one random number serves every component. */
static term chances_for(const site *at, value_part part, int count, bool peaked) {
    term chances = {.count = part.of->kind == VECTOR ? part.components : count};
    site here = *at;
    EACH_AXIS(axis) {
        here.salt = hash_join(part.salt, 100 + (uint32_t)axis);
        chances.c[axis] = axis >= chances.count ? chances.c[0]
                          : peaked              ? compute(&here, "peaked(0)").c[0]
                                                : mote_chance(at->s, here.salt);
    }
    return chances;
}

#define DISTRIBUTION                                                                                                   \
    { "distribution", CHOICE, .fallback = "'uniform'", .choices = "uniform|peaked" }

static const field range_form[] = {{"min", ANYTHING}, {"max", ANYTHING}, DISTRIBUTION, END_OF_FIELDS};
static const field spread_form[] = {{"base", ANYTHING}, {"spread", ANYTHING}, DISTRIBUTION, END_OF_FIELDS};
static const field between_form[] = {{"between", ANYTHING}, END_OF_FIELDS};
static const field choose_form[] = {{"choose", ANYTHING}, END_OF_FIELDS};
static const field curve_form[] = {
    {"keys", ANYTHING},
    {"over", ANYTHING, .flags = OPTIONAL},
    {"ease", CHOICE, .fallback = "'linear'", .choices = "linear|smooth|step|cubic"},
    END_OF_FIELDS,
};

static term build_range(const site *at, const mote_node *object, value_part part, const field *form) {
    graph *g = at->s->g;
    const mote_node *first = mote_node_member(object, form[0].name);
    term low = build(at, first, inner(part, 10, false));
    value_part second = inner(part, 11, false);
    if (form == spread_form) second.plain_alpha = 0;
    term high = build(at, mote_node_member(object, form[1].name), second);
    if (part.is_alpha) part.salt = ~part.salt; /* it is drawn by itself, as each other component is */
    term share =
        chances_for(at, part, MAX(low.count, high.count), mote_read_choice(at->s->c, object, form, "distribution"));
    if (form == spread_form)
        return COMPUTE(at, "base - spread * 0.5 + spread * share", {"base", low}, {"spread", high}, GIVEN(share));
    EACH_AXIS(axis) {
        node bottom = low.c[axis], top = high.c[axis];
        if (part.is_alpha || !graph_is_constant(g, bottom) || !graph_is_constant(g, top) ||
            graph_value(g, bottom) <= graph_value(g, top))
            continue;
        refuse(at->s->c, first, "\"min\" (%s) is above \"max\" (%s); swap them, or use {between: [a, b]}",
               mote_decimal_format(graph_value(g, bottom)).text, mote_decimal_format(graph_value(g, top)).text);
        break;
    }
    return mote_mix(at->s->g, low, high, share);
}

static term build_between(const site *at, const mote_node *object, value_part part, const field *form) {
    const mote_node *ends = mote_node_member(object, form->name);
    if (ends->type != MOTE_NODE_LIST || ends->count != 2) {
        refuse(at->s->c, ends, "\"between\" takes a list of two values");
        return number_term(ZERO);
    }
    term from = build(at, ends->first, inner(part, 10, false)),
         to = build(at, ends->first->next, inner(part, 11, false));
    return mote_mix(at->s->g, from, to, number_term(mote_chance(at->s, hash_join(part.salt, 100))));
}

static term within_range(const site *at, term value, const field *of) {
    float low = has_range(at, of) ? (float)MAX(of->min, -FLT_MAX) : -FLT_MAX;
    float high = has_range(at, of) ? (float)MIN(of->max, FLT_MAX) : FLT_MAX;
    return mote_limit(at->s->g, value, low, high);
}

static key *start_keys(const site *at, const mote_node *list) {
    if (!mote_expect_list(at->s->c, list, MAX_KEYS, list->key)) return NULL;
    if (!list->count) refuse(at->s->c, list, "\"%s\" needs at least one entry", list->key);
    return list->count ? mote_borrow(at->s->c, (size_t)list->count, sizeof(key)) : NULL;
}

static void set_key(const site *at, key to, const mote_node *value, value_part part, int *components) {
    term made = within_range(at, build(at, value, part), part.of);
    memcpy(to + 1, made.c, sizeof made.c);
    *components = MAX(*components, made.count);
}

static term build_choice(const site *at, const mote_node *object, value_part part, const field *form) {
    const mote_node *list = mote_node_member(object, form->name);
    key *keys = start_keys(at, list);
    if (!keys) return number_term(ZERO);
    int count = 0, components = 1;
    EACH_MEMBER(member, list) {
        keys[count][0] = constant(at->s->g, (double)count / list->count);
        set_key(at, keys[count], member, inner(part, 1000 + (uint32_t)count, true), &components);
        count++;
    }
    term chance =
        components == 1 ? chances_for(at, part, 1, false) : number_term(mote_chance(at->s, hash_join(part.salt, 100)));
    term made = mote_follow_keys(at->s->g, &(key_list){keys, count, components, EASE_STEP}, chance);
    mote_give_back(at->s->c, keys);
    return made;
}

static term build_over(const site *at, const mote_node *object, value_part part, bool *by_progress) {
    const mote_node *over = mote_node_member(object, "over");
    if (!over && (part.of->flags & OVER_BRIGHTNESS)) return *by_progress = false, mote_pixel_brightness(at->s);
    bool of_particle = at->s->is_placed && !(part.of->flags & (NO_PARTICLE | OVER_CYCLE));
    *by_progress = over ? over->string && mote_words_equal(over->string, "progress") : of_particle;
    if (!over && (part.of->flags & NOT_TIMED))
        refuse(at->s->c, object, "\"%s\" cannot change with time, so its curve needs an \"over\"", part.of->name);
    if (!over) return compute(at, *by_progress ? "particle.progress" : "cycle_time");

    if (!mote_expect(at->s->c, over, MOTE_NODE_STRING, "over")) return number_term(ZERO);
    term value = mote_formula(at, over);
    if (at->s->kind == STAGE_INIT && !of_particle && value.c[0] == ZERO &&
        (*by_progress || mote_words_equal(over->string, "age"))) {
        refuse(at->s->c, over, "\"%s\" is 0 at every birth; a curve over it belongs in \"update\"", over->string);
    }
    if (value.count > 1) refuse(at->s->c, over, "\"over\" must be a number, and this is a vector");
    return number_term(mote_graph_limit(at->s->g, value.c[0], -FLT_MAX, FLT_MAX));
}

/* How far a curve's `over` moves in a step, if the step is to take the curve's mean; otherwise ZERO. */
static node stride_of(const site *at, const mote_node *object, bool by_progress) {
    const mote_node *over = mote_node_member(object, "over");
    const char *name = !over ? "cycle_time" : over->string ? over->string : "";
    if (!at->now.is_middle) return ZERO;
    if (by_progress) return APPLY(at->s->g, OP_DIV, at->s->dt, mote_read_slot(at->s, SLOT_LIFE));
    if (mote_words_equal(name, "age")) return at->s->dt;
    bool is_time = mote_words_equal(name, "time") || mote_words_equal(name, "cycle_time");
    return is_time ? mote_input(at->s, FROM_INSTANCE, INSTANCE_DT) : ZERO;
}

/* Whether it is a time and a value, and perhaps two slopes. */
static bool check_key(compilation *c, const mote_node *entry, easing ease) {
    int count = entry->type == MOTE_NODE_LIST ? entry->count : 0;
    if (count == 2 || (count == 4 && ease == EASE_CUBIC)) return true;
    refuse(c, entry, "a key is a time and a value, as [0.5, 1]%s",
           ease == EASE_CUBIC ? ", and may add the slopes in and out, as [0.5, 1, 0, 2]"
           : count == 4       ? "; slopes need ease: \"cubic\""
                              : "");
    return false;
}

static key_slopes build_slopes(const site *at, const mote_node *in, value_part part, int *components) {
    if (!in || part.is_alpha) return (key_slopes){0};
    part.of = &(field){"a key's slope", part.of->kind, .flags = part.of->flags & NOT_RANDOM};
    key_slopes made = {build(at, in, inner(part, 20, false))};
    made.out = build(at, in->next, inner(part, 21, false));
    *components = MAX(*components, MAX(made.in.count, made.out.count));
    return made;
}

static term build_curve(const site *at, const mote_node *object, value_part part, const field *form) {
    static const field time_field = {"a key's time", NUMBER};
    graph *g = at->s->g;
    const mote_node *list = mote_node_member(object, "keys");
    bool by_progress;
    term over = build_over(at, object, part, &by_progress);
    easing ease = (easing)mote_read_choice(at->s->c, object, form, "ease");
    key *keys = start_keys(at, list);
    if (!keys) return number_term(ZERO);
    key_slopes *slopes = ease == EASE_CUBIC ? mote_borrow(at->s->c, (size_t)list->count, sizeof *slopes) : NULL;
    int count = 0, components = 1;
    float latest = -INFINITY;
    EACH_MEMBER(pair, list) {
        if (!check_key(at->s->c, pair, ease)) continue;
        value_part here = inner(part, 1000 + (uint32_t)count, true);
        node time = keys[count][0] = build(at, pair->first, (value_part){&time_field, ~here.salt, 1}).c[0];
        if (graph_is_constant(g, time)) {
            if (graph_value(g, time) < latest)
                refuse(at->s->c, pair, "this key's time is before the last one's; put the keys in order");
            latest = graph_value(g, time);
        }
        if (slopes) slopes[count] = build_slopes(at, pair->first->next->next, here, &components);
        set_key(at, keys[count++], pair->first->next, here, &components);
    }
    if (by_progress && latest > 1) {
        warn(at->s->c, list, "progress ends at 1, and these keys go further; for seconds, add over: \"age\"");
    }
    key_list curve_keys = {keys, MAX(count, 1), components, ease};
    float seconds_per_unit = by_progress && at->s->layout ? at->s->layout->made->shortest_life : 1;
    node stride = stride_of(at, object, by_progress);
    if (!mote_changes_quickly(g, &curve_keys, seconds_per_unit)) stride = ZERO;
    term made = slopes           ? mote_follow_cubic(at, &curve_keys, slopes, over.c[0], stride)
                : stride != ZERO ? mote_mean_of_keys(at, &curve_keys, over, stride)
                                 : mote_follow_keys(g, &curve_keys, over);
    mote_give_back(at->s->c, slopes);
    mote_give_back(at->s->c, keys);
    return made;
}

static const struct {
    const field *fields;
    term (*build)(const site *at, const mote_node *object, value_part part, const field *form);
} forms[] = {
    {curve_form, build_curve},     {range_form, build_range},   {spread_form, build_range},
    {between_form, build_between}, {choose_form, build_choice},
};

static void refuse_form(const site *at, const mote_node *object, const field *of) {
    const mote_node *member = object->first;
    mote_spelling spelling = {member ? member->key : "", member ? strlen(member->key) : 0};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        for (const field *f = forms[i].fields; f->name && field_is_required(f); f++)
            mote_spelling_offer(&spelling, f->name);
    }
    if (member && spelling.nearest[0]) {
        refuse_key(at->s->c, member, "unknown key \"%.60s\" in a value; %s", member->key,
                   mote_spelling_advice(&spelling));
    } else {
        refuse(at->s->c, object,
               "an object for \"%s\" must be {min, max}, {base, spread}, {between}, {choose} or {keys}", of->name);
    }
}

static term build_object(const site *at, const mote_node *object, value_part part) {
    for (int i = 0; i < COUNT_OF(forms); i++) {
        const field *form = forms[i].fields;
        if (!mote_node_member(object, form[0].name) && !(form[1].name && mote_node_member(object, form[1].name)))
            continue;
        if (!mote_check_object(at->s->c, object, "a value", form, NULL)) return number_term(ZERO);
        if (form == curve_form || !(part.of->flags & NOT_RANDOM)) return forms[i].build(at, object, part, form);
        refuse(at->s->c, object, "\"%s\" cannot be random", part.of->name);
        return number_term(ZERO);
    }
    refuse_form(at, object, part.of);
    return number_term(ZERO);
}

static term build(const site *at, const mote_node *value, value_part part) {
    double number;
    term made = number_term(ZERO);
    if (has_given_up(at->s->c)) return made;
    if (part.is_alpha && value->type != MOTE_NODE_OBJECT) {
        mote_color_parse_alpha(value->string, (float[3]){0}, &part.plain_alpha);
        made = constant_term(at->s->g, part.plain_alpha);
    } else if (mote_literal(value, &number)) {
        made = build_number(at, value, number, part);
    } else if (value->type == MOTE_NODE_STRING && value->string[0] == '#') {
        made = build_color(at, value, part.of);
    } else if (value->type == MOTE_NODE_STRING) {
        made = mote_limit(at->s->g, mote_formula(at, value), -FLT_MAX, FLT_MAX);
    } else if (value->type == MOTE_NODE_LIST) {
        made = build_vector(at, value, part);
    } else if (value->type == MOTE_NODE_OBJECT) {
        made = build_object(at, value, part);
    } else {
        refuse(at->s->c, value, "\"%s\" takes a number, a formula, a range or a curve, not %s", part.of->name,
               value->type == MOTE_NODE_NULL ? "null" : "true or false");
    }
    if (made.count == 1 || part.components > 1) return made;
    refuse(at->s->c, value, "\"%s\" takes one number here, and this is a vector or a colour", part.of->name);
    return number_term(ZERO);
}

term mote_value(const site *outer, const mote_node *value, const field *of, uint32_t salt) {
    compilation *c = outer->s->c;
    unsigned long errors = c->problems.raised;
    site at = *outer;
    at.field = of;
    int components = of->kind == NUMBER ? 1 : of->kind == PAIR ? 2 : 3;
    term given = within_range(&at, build(&at, value, (value_part){of, salt, components, true}), of);
    if (of->kind == VECTOR || of->kind == COLOR) given.count = 3;
    if ((of->flags & WHOLE) && graph_at(&c->graph, given.c[0])->high > 0 && !mote_literal(value, &(double){0}))
        return COMPUTE(&at, "floor(given) + (fract(given) >= 0.5)", GIVEN(given));
    if (!(of->flags & DIRECTION)) return given;
    bool is_zero = given.c[0] == ZERO && given.c[1] == ZERO && given.c[2] == ZERO;
    if (is_zero && errors == c->problems.raised)
        refuse(c, value, "\"%s\" is a direction, so it cannot be zero", of->name);
    return COMPUTE(&at, "direction(given / max(max(abs(given.x), abs(given.y)), abs(given.z)), [0, 1, 0])",
                   GIVEN(given));
}

static bool has_alpha(const mote_node *value) {
    float alpha = -1;
    mote_color_parse_alpha(value->string, (float[3]){0}, &alpha);
    EACH_MEMBER(member, value) {
        if (has_alpha(member)) return true;
    }
    return alpha >= 0;
}

node mote_value_alpha(const site *outer, const mote_node *value, const field *of, uint32_t salt) {
    if (!value || outer->s->c->problems.errors || !has_alpha(value)) return ONE;
    site at = *outer;
    at.field = of;
    term alpha = build(&at, value, (value_part){of, salt, 1, .is_alpha = true, .plain_alpha = 1});
    return mote_graph_limit(at.s->g, alpha.c[0], 0, 1);
}
