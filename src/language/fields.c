#include "language/fields.h"

#include "base/hash.h"
#include "language/formula.h"
#include "language/objects.h"
#include "language/storage.h"
#include "language/values.h"

static term read_words(stage *s, const mote_node *value, const field *of) {
    if (of->kind == CHOICE || value->type != MOTE_NODE_LIST)
        return constant_term(s->g, mote_read_word(s->c, value, of));
    if (value->count != 3) {
        refuse(s->c, value, "\"%s\" takes one word, or three: one for each axis", of->name);
        return number_term(ZERO);
    }
    term words = {.count = 0};
    EACH_MEMBER(member, value) words.c[words.count++] = constant(s->g, mote_read_word(s->c, member, of));
    return words;
}

static term read_default(const site *at, const field *of) {
    const char *text = of->fallback ? of->fallback : of->absent;
    if (!text) return number_term(ZERO);
    if (*text != '\'' && *text != '"') return compute(at, text);
    size_t length = strcspn(++text, "'\"");
    char word[8] = "";
    float color[3];
    if (length < sizeof word) memcpy(word, text, length);
    if (mote_color_parse(word, color)) return mote_constant_vector(at->s->g, color);
    return constant_term(at->s->g, MAX(mote_find_choice(of, text, length), 0));
}

static uint32_t salt_of(const site *at, const field *of) {
    return hash_join(at->salt, mote_word_hash(of->name, strlen(of->name)));
}

term mote_read_field(const site *at, const field *of) {
    const mote_node *value = mote_node_member(at->object, of->name);
    if (!value) return read_default(at, of);
    if (of->kind == BOOLEAN)
        return truth_term(mote_expect(at->s->c, value, MOTE_NODE_BOOLEAN, of->name) && value->number);
    if (of->kind == CHOICE || of->kind == CHOICES) return read_words(at->s, value, of);
    return mote_value(at, value, of, salt_of(at, of));
}

term mote_read_alpha(const site *at, const field *of) {
    return number_term(mote_value_alpha(at, mote_node_member(at->object, of->name), of, salt_of(at, of)));
}

void mote_bind_fields(const site *at, const field *table, binding_list *names) {
    const field *model = mote_field_named(table, "model");
    bool is_hsl = model && model->kind == CHOICE &&
                  mote_read_choice(at->s->c, at->object, table, "model") == mote_find_choice(model, "hsl", 3);
    for (const field *f = table; f && f->name; f++) {
        if (f->kind > PAIR) continue;
        site here = *at;
        here.in_hsl = is_hsl && f->kind == COLOR;
        BIND(names, {f->name, mote_read_field(&here, f)});
        if (f->flags & WITH_ALPHA) BIND(names, {"alpha", mote_read_alpha(at, f)});
    }
}

/* A constant keeps the digits that the file gave it, where a float would lose them. */
static double exact_constant(const mote_node *given, int component, float rounded) {
    if (given && given->type == MOTE_NODE_LIST && component < given->count) {
        for (given = given->first; component > 0; component--) given = given->next;
    }
    double exact;
    return mote_literal(given, &exact) && fabs(exact) <= FLT_MAX && (float)exact == rounded ? exact : rounded;
}

setting mote_read_setting(const setting_source *from, const char *name, int component) {
    stage s;
    mote_stage_start(&s, from->c, from->layout, STAGE_SETTING, STEPPED);
    node value =
        mote_read_field(&(site){&s, from->object, from->salt}, mote_field_named(from->table, name)).c[component];
    if (graph_is_constant(s.g, value))
        return (setting){exact_constant(mote_node_member(from->object, name), component, graph_value(s.g, value))};
    float most = graph_range(s.g, value).high;
    program *varying = mote_keep(from->c, 1, sizeof *varying);
    mote_add_root(&s, value, ROOT_OUTPUT);
    if (varying) *varying = mote_link(&s);
    return (setting){0, varying, most};
}

int mote_read_fixed(compilation *c, const mote_node *value, const field *of, float out[3]) {
    stage s;
    mote_stage_start(&s, c, NULL, STAGE_SETTING, STEPPED);
    term read = mote_value(&(site){&s}, value, of, 0);
    EACH_AXIS(axis) out[axis] = graph_value(s.g, read.c[axis]);
    return read.count;
}
