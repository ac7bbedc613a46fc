/* Splits a source into its declarations, and has them written in one language. */
#include "shader/translator.h"

typedef ARRAY(declaration) declaration_list;

static declaration read_declaration(const translator *t, int first, int count) {
    const struct {
        const char *word;
        declaration_kind kind;
    } qualifiers[] = {
        {"const", DECLARES_VARIABLE},
        {"in", DECLARES_INPUT},
        {"out", DECLARES_OUTPUT},
        {"flat", DECLARES_INPUT},
        {"varying", t->form.stage == STAGE_VERTEX ? DECLARES_OUTPUT : DECLARES_INPUT},
        {"uniform", DECLARES_UNIFORM},
        {"readonly", DECLARES_BUFFER},
        {"buffer", DECLARES_BUFFER},
        {"struct", DECLARES_STRUCT},
    };
    declaration d = {DECLARES_VARIABLE, first, first};
    for (int i = 0; i < COUNT_OF(qualifiers); i++) {
        if (is_at(t, d.type, qualifiers[i].word)) d.kind = qualifiers[i].kind, d.type++;
    }
    if (strncmp(t->tokens[d.type].text, "sampler", strlen("sampler")) == 0) d.kind = DECLARES_TEXTURE;
    if (d.type + 2 < count && is_at(t, d.type + 2, "(")) {
        d.kind = DECLARES_FUNCTION;
        d.end = t->tokens[t->tokens[d.type + 2].next].next;
    } else {
        d.end = find_token(t, first, count - 1, ";") + 1;
    }
    return d;
}

static bool is_called_later(const translator *t, const declaration *function, const declaration *end) {
    for (const declaration *d = function + 1; d < end; d++) {
        for (int at = d->first; d->kind == DECLARES_FUNCTION && at < d->end; at++) {
            if (tokens_are_same(&t->tokens[at], &t->tokens[function->type + 1])) return true;
        }
    }
    return false;
}

/* False when memory runs out. */
static bool read_declarations(const translator *t, int token_count, declaration_list *list) {
    int counts[DECLARATION_KINDS] = {0};
    if (!array_reserve(t->out->allocator, list, token_count / 16)) return false; /* about how many there are */
    for (int at = 0; at < token_count; at = list->items[list->count - 1].end) {
        declaration d = read_declaration(t, at, token_count);
        d.number = counts[d.kind]++;
        if (!array_push(t->out->allocator, list, d)) return false;
    }
    for (size_t i = list->count; i-- > 0;) {
        declaration *d = &list->items[i];
        if (d->kind != DECLARES_FUNCTION || d->number == counts[DECLARES_FUNCTION] - 1) continue;
        if (!is_called_later(t, d, list->items + list->count)) d->kind = DECLARES_NOTHING;
    }
    return true;
}

void mote_translate(shader_text *out, const char *source, shader_form form) {
    shader_tokens tokens = {0};
    declaration_list declarations = {0};
    bool is_read = mote_read_shader_tokens(out->allocator, source, &tokens);
    translator t = {out, form, tokens.items};
    if (is_read && read_declarations(&t, (int)tokens.count, &declarations)) {
        t.declarations = declarations.items;
        t.declaration_count = (int)declarations.count;
        (form.language == MOTE_LANGUAGE_WGSL ? mote_write_wgsl : mote_write_glsl)(&t);
        mote_text_add(out, "\n");
    } else {
        out->out_of_memory = true;
    }
    array_free(out->allocator, &declarations);
    array_free(out->allocator, &tokens);
}
