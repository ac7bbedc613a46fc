#include "language/objects.h"

#include "base/decimal.h"
#include "language/foreign_words.h"

bool mote_expect(compilation *c, const mote_node *value, mote_node_type type, const char *what) {
    static const char *const names[] = {"null",           "true or false",  "a number",
                                        "text in quotes", "a list, in [ ]", "an object, in { }"};
    if (value && value->type != type)
        refuse(c, value, "\"%s\" must be %s, not %s", what, names[type], names[value->type]);
    return value && value->type == type;
}

bool mote_expect_list(compilation *c, const mote_node *value, int most, const char *what) {
    if (!mote_expect(c, value, MOTE_NODE_LIST, what)) return false;
    if (value->count > most)
        refuse(c, value, "\"%s\" may have at most %d entries, and has %d", what, most, value->count);
    return value->count <= most;
}

const mote_node *mote_text(compilation *c, const mote_node *object, const char *key) {
    const mote_node *value = mote_node_member(object, key);
    return mote_expect(c, value, MOTE_NODE_STRING, key) ? value : NULL;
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

const field *mote_field_named(const field *table, const char *name) {
    for (; table && table->name; table++) {
        if (mote_words_equal(table->name, name)) return table;
    }
    return NULL;
}

/* Returns the field that it was probably meant to be, if any. */
static const field *refuse_unknown_key(compilation *c, const mote_node *member, const char *what,
                                       const field *const tables[2]) {
    mote_spelling spelling = {member->key, strlen(member->key)};
    for (int i = 0; i < 2; i++) {
        for (const field *f = tables[i]; f && f->name; f++) mote_spelling_offer(&spelling, f->name);
    }
    /* Only an emitter has lists of modules to point to. */
    const char *advice = mote_field_named(tables[0], "update") ? mote_advice_for_foreign_word(member->key) : NULL;
    refuse_key(c, member, "unknown key \"%.60s\" in %s; %s", member->key, what,
               advice ? advice : mote_spelling_advice(&spelling));
    const field *meant = mote_field_named(tables[0], spelling.nearest);
    return meant ? meant : mote_field_named(tables[1], spelling.nearest);
}

bool mote_check_object(compilation *c, const mote_node *object, const char *what, const field *table,
                       const field *more) {
    if (!object) return false;
    if (object->type != MOTE_NODE_OBJECT) {
        refuse(c, object, "%s must be an object, in { }", what);
        return false;
    }
    const field *const tables[2] = {table, more}, *misspelt = NULL;
    EACH_MEMBER(member, object) {
        if (has_given_up(c)) return false;
        if (!mote_field_named(table, member->key) && !mote_field_named(more, member->key) &&
            !mote_words_equal(member->key, "extras")) {
            misspelt = refuse_unknown_key(c, member, what, tables);
        } else if (mote_node_member(object, member->key) != member) {
            refuse_key(c, member, "\"%s\" is given twice in %s; keep one", member->key, what);
        }
    }
    bool whole = true;
    for (int i = 0; i < 2; i++) {
        for (const field *f = tables[i]; f && f->name; f++) {
            if (!field_is_required(f) || mote_node_member(object, f->name)) continue;
            if (f != misspelt) refuse(c, object, "%s needs \"%s\"", what, f->name);
            whole = false;
        }
    }
    return whole;
}

/* A spelling, if given, is offered each of the choices. */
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

int mote_find_choice(const field *of, const char *word, size_t length) {
    return find_choice(of, word, length, NULL);
}

int mote_read_word(compilation *c, const mote_node *value, const field *of) {
    if (!mote_expect(c, value, MOTE_NODE_STRING, of->name)) return 0;
    int index = find_choice(of, value->string, (size_t)value->count, NULL);
    if (index >= 0) return index;
    mote_spelling spelling = {value->string, (size_t)value->count};
    find_choice(of, value->string, (size_t)value->count, &spelling);
    refuse(c, value, "\"%.60s\" is not a choice for \"%s\"; %s", value->string, of->name,
           mote_spelling_advice(&spelling));
    return 0;
}

int mote_read_choice(compilation *c, const mote_node *object, const field *table, const char *name) {
    const field *of = mote_field_named(table, name);
    const mote_node *value = mote_node_member(object, name);
    if (of->kind == BOOLEAN)
        return value ? mote_expect(c, value, MOTE_NODE_BOOLEAN, name) && value->number
                     : strcmp(of->fallback, "true") == 0;
    if (value) return mote_read_word(c, value, of);
    return of->fallback ? mote_find_choice(of, of->fallback + 1, strlen(of->fallback) - 2) : 0;
}
