/* Checking and reading an object by its field table. */
#include "base/hash.h"
#include "effect/builder.h"

bool mote_expect(builder *b, const mote_node *value, mote_node_type type, const char *what) {
    static const char *const names[] = {"null",           "true or false",  "a number",
                                        "text in quotes", "a list, in [ ]", "an object, in { }"};
    if (value && value->type != type)
        refuse(b, value, "\"%s\" must be %s, not %s", what, names[type], names[value->type]);
    return value && value->type == type;
}

bool mote_expect_list(builder *b, const mote_node *value, int most, const char *what) {
    if (!mote_expect(b, value, MOTE_NODE_LIST, what)) return false;
    if (value->count > most)
        refuse(b, value, "\"%s\" may have at most %d entries, and has %d", what, most, value->count);
    return value->count <= most;
}

const mote_node *mote_text(builder *b, const mote_node *object, const char *key) {
    const mote_node *value = mote_node_member(object, key);
    return mote_expect(b, value, MOTE_NODE_STRING, key) ? value : NULL;
}

const field *mote_field_named(const field *table, const char *name) {
    for (; table && table->name; table++) {
        if (mote_words_equal(table->name, name)) return table;
    }
    return NULL;
}

/* Returns the field that it was probably meant to be, if any. */
static const field *refuse_unknown_key(builder *b, const mote_node *member, const char *what,
                                       const field *const tables[2]) {
    mote_spelling spelling = {member->key, strlen(member->key)};
    for (int i = 0; i < 2; i++) {
        for (const field *f = tables[i]; f && f->name; f++) mote_spelling_offer(&spelling, f->name);
    }
    refuse_key(b, member, "unknown key \"%.60s\" in %s; %s", member->key, what, mote_spelling_advice(&spelling));
    const field *meant = mote_field_named(tables[0], spelling.nearest);
    return meant ? meant : mote_field_named(tables[1], spelling.nearest);
}

/* Returns whether it is an object with all that it needs. */
bool mote_check_object(builder *b, const mote_node *object, const char *what, const field *table, const field *more) {
    if (!object) return false;
    if (object->type != MOTE_NODE_OBJECT) {
        refuse(b, object, "%s must be an object, in { }", what);
        return false;
    }
    const field *const tables[2] = {table, more}, *misspelt = NULL;
    EACH_MEMBER(member, object) {
        if (builder_gave_up(b)) return false;
        if (!mote_field_named(table, member->key) && !mote_field_named(more, member->key) &&
            !mote_words_equal(member->key, "extras")) {
            misspelt = refuse_unknown_key(b, member, what, tables);
        } else if (mote_node_member(object, member->key) != member) {
            refuse_key(b, member, "\"%s\" is given twice in %s; keep one", member->key, what);
        }
    }
    bool whole = true;
    for (int i = 0; i < 2; i++) {
        for (const field *f = tables[i]; f && f->name; f++) {
            if (!field_is_required(f) || mote_node_member(object, f->name)) continue;
            if (f != misspelt) refuse(b, object, "%s needs \"%s\"", what, f->name);
            whole = false;
        }
    }
    return whole;
}

/* The index of a word among a field's choices, or -1. A spelling, if given, is offered each of them. */
static int find_choice(const field *of, const char *word, size_t length, mote_spelling *spelling) {
    const char *at = of->choices;
    for (int index = 0; at && *at; index++) {
        char choice[64];
        size_t size = strcspn(at, "|");
        (void)snprintf(choice, sizeof choice, "%.*s", (int)size, at);
        if (mote_word_matches(word, length, choice)) return index;
        if (spelling) mote_spelling_offer(spelling, choice);
        at += size + (at[size] == '|');
    }
    return -1;
}

static node read_word(builder *b, const mote_node *value, const field *of) {
    if (!mote_expect(b, value, MOTE_NODE_STRING, of->name)) return ZERO;
    int index = find_choice(of, value->string, (size_t)value->count, NULL);
    if (index >= 0) return constant(b, index);
    mote_spelling spelling = {value->string, (size_t)value->count};
    find_choice(of, value->string, (size_t)value->count, &spelling);
    refuse(b, value, "\"%.60s\" is not a choice for \"%s\"; %s", value->string, of->name,
           mote_spelling_advice(&spelling));
    return ZERO;
}

static term read_words(builder *b, const mote_node *value, const field *of) {
    if (of->kind == CHOICE || value->type != MOTE_NODE_LIST) return number_term(read_word(b, value, of));
    term words = {.count = 0};
    if (value->count != 3) {
        refuse(b, value, "\"%s\" takes one word, or three: one for each axis", of->name);
        return number_term(ZERO);
    }
    EACH_MEMBER(member, value) words.c[words.count++] = read_word(b, member, of);
    return words;
}

static term read_default(builder *b, const field *of) {
    const char *text = of->fallback ? of->fallback : of->absent;
    if (!text) return number_term(ZERO);
    if (*text != '\'' && *text != '"') return mote_code(b, text);
    size_t length = strcspn(++text, "'\"");
    char word[8] = "";
    float color[3];
    if (length < sizeof word) memcpy(word, text, length);
    if (!mote_color_parse(word, color)) return number_term(constant(b, MAX(find_choice(of, text, length, NULL), 0)));
    term made = {.count = 3};
    EACH_AXIS(axis) made.c[axis] = constant(b, color[axis]);
    return made;
}

term mote_read_field(builder *b, const mote_node *object, const field *of) {
    const mote_node *value = mote_node_member(object, of->name);
    if (!value) return read_default(b, of);
    if (of->kind == BOOLEAN)
        return number_term(mote_expect(b, value, MOTE_NODE_BOOLEAN, of->name) && value->number ? ONE : ZERO);
    if (of->kind == CHOICE || of->kind == CHOICES) return read_words(b, value, of);
    return mote_value(b, value, of, hash_join(b->salt, mote_word_hash(of->name, strlen(of->name))));
}

int mote_read_choice(builder *b, const mote_node *object, const field *table, const char *name) {
    return (int)graph_value(&b->graph, mote_read_field(b, object, mote_field_named(table, name)).c[0]);
}

void mote_bind_fields(builder *b, const mote_node *object, const field *table) {
    const field *model = mote_field_named(table, "model");
    bool is_hsl = model && model->kind == CHOICE &&
                  mote_read_choice(b, object, table, "model") == find_choice(model, "hsl", 3, NULL);
    for (const field *f = table; f && f->name; f++) {
        if (f->kind > PAIR) continue;
        b->in_hsl = is_hsl && f->kind == COLOR;
        mote_define(b, f->name, mote_read_field(b, object, f));
    }
    b->in_hsl = false;
}

setting mote_read_setting(builder *b, const mote_node *object, const field *of, int component) {
    mote_stage_start(b, STAGE_SETTING, STEPPED);
    node value = mote_read_field(b, object, of).c[component];
    const mote_node *given = mote_node_member(object, of->name);
    if (given && given->type == MOTE_NODE_LIST && component < given->count) {
        for (given = given->first; component > 0; component--) given = given->next;
    }
    setting made = {graph_value(&b->graph, value)};
    if (graph_is_constant(&b->graph, value)) {
        double exact;
        if (mote_literal(given, &exact) && fabs(exact) <= FLT_MAX && (float)exact == made.constant)
            made.constant = exact;
        return made;
    }
    program *varying = mote_graph_take(&b->graph, 1, sizeof *varying);
    mote_add_root(b, value, ROOT_OUTPUT);
    if (varying) *varying = mote_link(b);
    return (setting){0, varying};
}

double mote_read_constant(builder *b, const mote_node *object, const field *table, const char *name, int component) {
    return mote_read_setting(b, object, mote_field_named(table, name), component).constant;
}
