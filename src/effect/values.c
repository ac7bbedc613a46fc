/* The forms of a value: constants, formulas, vectors, random draws and curves. */
#include "base/decimal.h"
#include "base/hash.h"
#include "effect/builder.h"

/* Where a value stands. The salt follows its place within the field, so that each draw has its own. */
typedef struct {
    const field *of;
    uint32_t salt;
    int components; /* the most that it may have */
    bool checked;   /* a constant must be in range. One that only bounds a draw need not be */
} position;

static term build(builder *b, const mote_node *value, position at);

static position inner(position outer, uint32_t step, bool checked) {
    outer.salt = hash_join(outer.salt, step);
    outer.checked = outer.checked && checked;
    return outer;
}

bool mote_literal(const mote_node *value, double *number) {
    *number = value ? value->number : 0;
    if (!value || value->type != MOTE_NODE_STRING) return value && value->type == MOTE_NODE_NUMBER;
    const char *text = value->string + strspn(value->string, " ");
    bool negative = *text == '-';
    text += negative || *text == '+';
    size_t digits = mote_decimal_parse(text, strlen(text), number);
    if (negative) *number = -*number;
    return digits && !text[digits + strspn(text + digits, " ")];
}

static bool has_range(const builder *b, const field *of) {
    return field_has_range(of) && !b->in_hsl;
}

static term build_number(builder *b, const mote_node *value, double number, position at) {
    const field *of = at.of;
    if (!(fabs(number) <= FLT_MAX)) {
        refuse(b, value, "\"%s\" must be a finite number, within 3.4e+38 of 0", of->name);
        return number_term(ZERO);
    }
    if (at.checked && has_range(b, of) && (number < of->min || number > of->max)) {
        bool forgiven = of->flags & FORGIVING;
        mote_problem(&b->problems, forgiven ? MOTE_OK : MOTE_ERROR_INPUT, value->start, "\"%s\" %s at %s %s, not %s",
                     of->name, forgiven ? "is held to" : "must be", number < of->min ? "least" : "most",
                     mote_decimal_format(number < of->min ? of->min : of->max).text, mote_decimal_format(number).text);
    } else if (at.checked && (of->flags & WHOLE) && number != floor(number)) {
        refuse(b, value, "\"%s\" must be a whole number, not %s", of->name, mote_decimal_format(number).text);
    }
    return number_term(constant(b, number));
}

static term build_color(builder *b, const mote_node *value) {
    float color[3];
    if (!mote_color_parse(value->string, color)) {
        refuse(b, value, "\"%.40s\" is not a colour; write \"#rgb\" or \"#rrggbb\"", value->string);
        return number_term(ZERO);
    }

    term made = {.count = 3};
    EACH_AXIS(axis) made.c[axis] = constant(b, color[axis]);
    return mote_in_model(b, made);
}

static term build_vector(builder *b, const mote_node *list, position at) {
    int least = at.of->kind >= SIZE ? 2 : 3;
    if (at.components > 1 && (list->count < least || list->count > at.components)) {
        refuse(b, list, "\"%s\" takes %s components, not %d", at.of->name,
               least == 3           ? "3"
               : at.components == 2 ? "2"
                                    : "2 or 3",
               list->count);
    }
    if (list->count < least || list->count > at.components) return (term){.count = at.components > 1 ? 1 : 3};
    term made = {.count = 0};
    at.components = 1;
    EACH_MEMBER(member, list) {
        made.c[made.count] = build(b, member, inner(at, (uint32_t)made.count, true)).c[0];
        made.count++;
    }
    if (made.count == 2) made.c[2] = made.c[0];
    return made;
}

/* One draw serves every component, but for a plain vector, or a range whose ends have components. */
static term draws_for(builder *b, position at, int count, bool peaked) {
    term draws = {.count = at.of->kind == VECTOR ? at.components : count};
    uint32_t outer = b->salt;
    EACH_AXIS(axis) {
        b->salt = hash_join(at.salt, 100 + (uint32_t)axis);
        draws.c[axis] = axis >= draws.count ? draws.c[0]
                        : peaked            ? mote_code(b, "peaked(0)").c[0]
                                            : mote_draw(b, b->salt);
    }
    b->salt = outer;
    return draws;
}

static term mix(builder *b, term from, term to, term share) {
    term span = mote_apply(b, OP_SUB, (term[]){to, from}, 2);
    return mote_apply(b, OP_ADD, (term[]){from, mote_apply(b, OP_MUL, (term[]){span, share}, 2)}, 2);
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
    {"ease", CHOICE, .fallback = "'linear'", .choices = "linear|smooth|step"},
    END_OF_FIELDS,
};

static term build_range(builder *b, const mote_node *object, position at, const field *form) {
    graph *g = &b->graph;
    const mote_node *first = mote_node_member(object, form[0].name);
    term low = build(b, first, inner(at, 10, false));
    term high = build(b, mote_node_member(object, form[1].name), inner(at, 11, false));
    term share = draws_for(b, at, MAX(low.count, high.count), mote_read_choice(b, object, form, "distribution"));
    if (form == spread_form) {
        term half = mote_apply(b, OP_MUL, (term[]){high, number_term(constant(b, 0.5))}, 2);
        term start = mote_apply(b, OP_SUB, (term[]){low, half}, 2);
        return mote_apply(b, OP_ADD, (term[]){start, mote_apply(b, OP_MUL, (term[]){high, share}, 2)}, 2);
    }
    EACH_AXIS(axis) {
        node bottom = low.c[axis], top = high.c[axis];
        if (!graph_is_constant(g, bottom) || !graph_is_constant(g, top) ||
            graph_value(g, bottom) <= graph_value(g, top))
            continue;
        refuse(b, first, "\"min\" (%s) is above \"max\" (%s); swap them, or use {between: [a, b]}",
               mote_decimal_format(graph_value(g, bottom)).text, mote_decimal_format(graph_value(g, top)).text);
        break;
    }
    return mix(b, low, high, share);
}

static term build_between(builder *b, const mote_node *object, position at, const field *form) {
    const mote_node *ends = mote_node_member(object, form->name);
    if (ends->type != MOTE_NODE_LIST || ends->count != 2) {
        refuse(b, ends, "\"between\" takes a list of two values");
        return number_term(ZERO);
    }
    term from = build(b, ends->first, inner(at, 10, false)), to = build(b, ends->first->next, inner(at, 11, false));
    return mix(b, from, to, number_term(mote_draw(b, hash_join(at.salt, 100))));
}

static term within_range(builder *b, term value, const field *of) {
    float low = has_range(b, of) ? (float)MAX(of->min, -FLT_MAX) : -FLT_MAX;
    float high = has_range(b, of) ? (float)MIN(of->max, FLT_MAX) : FLT_MAX;
    EACH_AXIS(axis) {
        value.c[axis] = axis < value.count ? mote_graph_limit(&b->graph, value.c[axis], low, high) : value.c[0];
    }
    return value;
}

/* A key's time, and then its value's three components. */
typedef node key[4];

static key *start_keys(builder *b, const mote_node *list) {
    if (!mote_expect_list(b, list, MAX_KEYS, list->key)) return NULL;
    if (!list->count) refuse(b, list, "\"%s\" needs at least one entry", list->key);
    key *keys = list->count ? mote_allocate_zeroed(&b->options->allocator, (size_t)list->count, sizeof *keys) : NULL;
    if (list->count && !keys) b->graph.out_of_memory = true;
    return keys;
}

static void set_key(builder *b, key to, const mote_node *value, position at, int *components) {
    term made = within_range(b, build(b, value, at), at.of);
    memcpy(to + 1, made.c, sizeof made.c);
    *components = MAX(*components, made.count);
}

static term finish_keys(builder *b, key *keys, int count, term over, int components, easing ease) {
    term made = {.count = MAX(components, over.count)};
    EACH_AXIS(axis) {
        made.c[axis] = axis >= made.count
                           ? made.c[0]
                           : mote_graph_curve(&b->graph, over.c[axis], *keys, *keys + 1 + axis, count, 4, ease);
    }
    mote_free(&b->options->allocator, keys);
    return made;
}

static term build_choice(builder *b, const mote_node *object, position at, const field *form) {
    const mote_node *list = mote_node_member(object, form->name);
    key *keys = start_keys(b, list);
    if (!keys) return number_term(ZERO);
    int count = 0, components = 1;
    EACH_MEMBER(member, list) {
        keys[count][0] = constant(b, (double)count / list->count);
        set_key(b, keys[count], member, inner(at, 1000 + (uint32_t)count, true), &components);
        count++;
    }
    term draw = components == 1 ? draws_for(b, at, 1, false) : number_term(mote_draw(b, hash_join(at.salt, 100)));
    return finish_keys(b, keys, count, draw, components, EASE_STEP);
}

static term build_over(builder *b, const mote_node *object, position at, bool *by_progress) {
    const mote_node *over = mote_node_member(object, "over");
    bool of_particle = (b->stage >= STAGE_UPDATE || b->in_update_list) && !(at.of->flags & NO_PARTICLE);
    *by_progress = over ? over->string && mote_words_equal(over->string, "progress") : of_particle;
    if (!over && (at.of->flags & NOT_TIMED))
        refuse(b, object, "\"%s\" cannot change with time, so its curve needs an \"over\"", at.of->name);
    if (!over) return mote_code(b, *by_progress ? "particle.progress" : "cycle_time");

    if (!mote_expect(b, over, MOTE_NODE_STRING, "over")) return number_term(ZERO);
    term value = mote_formula(b, over);
    if (b->stage == STAGE_INIT && !of_particle && value.c[0] == ZERO &&
        (*by_progress || mote_words_equal(over->string, "age"))) {
        refuse(b, over, "\"%s\" is 0 at every birth; a curve over it belongs in \"update\"", over->string);
    }
    if (value.count > 1) refuse(b, over, "\"over\" must be a number, and this is a vector");
    return number_term(mote_graph_limit(&b->graph, value.c[0], -FLT_MAX, FLT_MAX));
}

/* How far a curve's `over` moves in a step, if the step is to take the curve's mean; otherwise ZERO. */
static node stride_of(builder *b, const mote_node *object, bool by_progress) {
    const mote_node *over = mote_node_member(object, "over");
    const char *name = !over ? "cycle_time" : over->string ? over->string : "";
    if (!b->now.is_middle) return ZERO;
    if (by_progress) return APPLY(&b->graph, OP_DIV, b->dt, mote_read_slots(b, SLOT_LIFE, 1).c[0]);
    if (mote_words_equal(name, "age")) return b->dt;
    bool is_time = mote_words_equal(name, "time") || mote_words_equal(name, "cycle_time");
    return is_time ? mote_input(b, FROM_INSTANCE, INSTANCE_DT) : ZERO;
}

/* At 30 steps a second, samples of a curve miss its mean by under 0.5% if no change in it is quicker than this. */
static bool changes_quickly(const graph *g, key *keys, int count, easing ease, float seconds_per_unit) {
    enum { MOST_KEYS = 32 };
    const float quick = 0.25F;
    for (int i = 1; i < count && count <= MOST_KEYS; i++) {
        if (memcmp(keys[i] + 1, keys[i - 1] + 1, 3 * sizeof(node)) == 0) continue;
        float length = graph_at(g, keys[i][0])->low - graph_at(g, keys[i - 1][0])->high;
        if (ease == EASE_STEP || !(length * seconds_per_unit >= quick)) return true;
    }
    return false;
}

/* The mean over a stride centred on `over`: each key adds its change, times the mean share of it that has been made. */
static term finish_mean(builder *b, key *keys, int count, term over, node stride, int components, easing ease) {
    int outer = b->local_count;
    mote_define(b, "over", over);
    mote_define(b, "stride", number_term(APPLY(&b->graph, OP_MAX, stride, constant(b, 1e-9))));
    mote_define(b, "is_smooth", number_term(ease == EASE_SMOOTH ? ONE : ZERO));
    term mean = {{keys[0][1], keys[0][2], keys[0][3]}, components};
    for (int i = 1, shared = b->local_count; i < count; i++, b->local_count = shared) {
        node end = keys[i][0], start = ease == EASE_STEP ? end : keys[i - 1][0];
        mote_define(b, "start", number_term(start));
        mote_define(b, "span", number_term(start == end ? ZERO : APPLY(&b->graph, OP_SUB, end, start)));
        term share = mote_code(b, "to = over - start + stride / 2;"
                                  "first = clamp(to - stride, 0, span); last = clamp(to, 0, span);"
                                  "t = (first + last) / max(2 * span, 1e-30);"
                                  "during = span > 0 ? (last - first) * (is_smooth ? t * t * (3 - 2 * t) : t) : 0;"
                                  "(during + clamp(to - span, 0, stride)) / stride");
        EACH_AXIS(axis) {
            if (keys[i][1 + axis] == keys[i - 1][1 + axis]) continue;
            node change = APPLY(&b->graph, OP_SUB, keys[i][1 + axis], keys[i - 1][1 + axis]);
            mean.c[axis] = APPLY(&b->graph, OP_ADD, APPLY(&b->graph, OP_MUL, change, share.c[0]), mean.c[axis]);
        }
    }
    b->local_count = outer;
    mote_free(&b->options->allocator, keys);
    return mean;
}

static term build_curve(builder *b, const mote_node *object, position at, const field *form) {
    static const field time_field = {"a key's time", NUMBER};
    graph *g = &b->graph;
    const mote_node *list = mote_node_member(object, "keys");
    bool by_progress;
    term over = build_over(b, object, at, &by_progress);
    key *keys = start_keys(b, list);
    if (!keys) return number_term(ZERO);
    int count = 0, components = 1;
    float latest = -INFINITY;
    EACH_MEMBER(pair, list) {
        if (pair->type != MOTE_NODE_LIST || pair->count != 2) {
            refuse(b, pair, "a key is a time and a value, as [0.5, 1]");
            continue;
        }
        position here = inner(at, 1000 + (uint32_t)count, true);
        node time = keys[count][0] = build(b, pair->first, (position){&time_field, ~here.salt, 1}).c[0];
        if (graph_is_constant(g, time)) {
            if (graph_value(g, time) < latest)
                refuse(b, pair, "this key's time is before the last one's; put the keys in order");
            latest = graph_value(g, time);
        }
        set_key(b, keys[count++], pair->first->next, here, &components);
    }
    if (by_progress && latest > 1) {
        warn(b, list, "progress ends at 1, and these keys go further; for seconds, add over: \"age\"");
    }
    easing ease = (easing)mote_read_choice(b, object, form, "ease");
    node stride = stride_of(b, object, by_progress);
    if (stride != ZERO && changes_quickly(g, keys, count, ease, by_progress ? b->outline->made->shortest_life : 1))
        return finish_mean(b, keys, count, over, stride, components, ease);
    return finish_keys(b, keys, MAX(count, 1), over, components, ease);
}

static const struct {
    const field *fields;
    term (*build)(builder *b, const mote_node *object, position at, const field *form);
} forms[] = {
    {curve_form, build_curve},     {range_form, build_range},   {spread_form, build_range},
    {between_form, build_between}, {choose_form, build_choice},
};

static void refuse_form(builder *b, const mote_node *object, const field *of) {
    const mote_node *member = object->first;
    mote_spelling spelling = {member ? member->key : "", member ? strlen(member->key) : 0};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        for (const field *f = forms[i].fields; f->name && field_is_required(f); f++)
            mote_spelling_offer(&spelling, f->name);
    }
    if (member && spelling.nearest[0]) {
        refuse_key(b, member, "unknown key \"%.60s\" in a value; %s", member->key, mote_spelling_advice(&spelling));
    } else {
        refuse(b, object, "an object for \"%s\" must be {min, max}, {base, spread}, {between}, {choose} or {keys}",
               of->name);
    }
}

static term build_object(builder *b, const mote_node *object, position at) {
    for (int i = 0; i < COUNT_OF(forms); i++) {
        const field *form = forms[i].fields;
        if (!mote_node_member(object, form[0].name) && !(form[1].name && mote_node_member(object, form[1].name)))
            continue;
        if (!mote_check_object(b, object, "a value", form, NULL)) return number_term(ZERO);
        if (form == curve_form || !(at.of->flags & NOT_RANDOM)) return forms[i].build(b, object, at, form);
        refuse(b, object, "\"%s\" cannot be random", at.of->name);
        return number_term(ZERO);
    }
    refuse_form(b, object, at.of);
    return number_term(ZERO);
}

static term build(builder *b, const mote_node *value, position at) {
    double number;
    term made = number_term(ZERO);
    if (builder_gave_up(b)) return made;
    if (mote_literal(value, &number)) {
        made = build_number(b, value, number, at);
    } else if (value->type == MOTE_NODE_STRING && value->string[0] == '#') {
        made = build_color(b, value);
    } else if (value->type == MOTE_NODE_STRING) {
        made = mote_formula(b, value);
        EACH_AXIS(axis) made.c[axis] = mote_graph_limit(&b->graph, made.c[axis], -FLT_MAX, FLT_MAX);
    } else if (value->type == MOTE_NODE_LIST) {
        made = build_vector(b, value, at);
    } else if (value->type == MOTE_NODE_OBJECT) {
        made = build_object(b, value, at);
    } else {
        refuse(b, value, "\"%s\" takes a number, a formula, a range or a curve, not %s", at.of->name,
               value->type == MOTE_NODE_NULL ? "null" : "true or false");
    }
    if (made.count == 1 || at.components > 1) return made;
    refuse(b, value, "\"%s\" takes one number here, and this is a vector or a colour", at.of->name);
    return number_term(ZERO);
}

term mote_value(builder *b, const mote_node *value, const field *of, uint32_t salt) {
    const field *outer = b->field;
    unsigned long errors = b->problems.raised;
    b->field = of;
    term made = build(b, value, (position){of, salt, of->kind == NUMBER ? 1 : of->kind == PAIR ? 2 : 3, true});
    b->field = outer;
    made = within_range(b, made, of);
    if (of->kind == VECTOR || of->kind == COLOR) made.count = 3;
    int locals = b->local_count;
    mote_define(b, "given", made);
    if ((of->flags & WHOLE) && graph_at(&b->graph, made.c[0])->high > 0 && !mote_literal(value, &(double){0})) {
        made = mote_code(b, "floor(given) + (fract(given) >= 0.5)");
    } else if (of->flags & DIRECTION) {
        bool is_zero = made.c[0] == ZERO && made.c[1] == ZERO && made.c[2] == ZERO;
        if (is_zero && errors == b->problems.raised)
            refuse(b, value, "\"%s\" is a direction, so it cannot be zero", of->name);
        made = mote_code(b, "direction(given / max(max(abs(given.x), abs(given.y)), abs(given.z)), [0, 1, 0])");
    }
    b->local_count = locals;
    return made;
}
