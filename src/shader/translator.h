/* What the parts of the translator share. Tokens are named by their index, and a range leaves out its end. */
#ifndef MOTE_SHADER_TRANSLATOR_H
#define MOTE_SHADER_TRANSLATOR_H

#include "shader/tokens.h"
#include "shader/translate.h"

typedef enum {
    DECLARES_NOTHING, /* a function that is never called */
    DECLARES_FUNCTION,
    DECLARES_STRUCT,
    DECLARES_VARIABLE,
    DECLARES_INPUT,
    DECLARES_OUTPUT,
    DECLARES_UNIFORM,
    DECLARES_TEXTURE,
    DECLARES_BUFFER,
    DECLARATION_KINDS
} declaration_kind;

/* One declaration outside any function. Its name follows its type. */
typedef struct {
    declaration_kind kind;
    int first, type, end;
    int number; /* among those of its kind */
} declaration;

typedef struct {
    shader_text *out;
    shader_form form;
    const shader_token *tokens;
    const declaration *declarations;
    int declaration_count;
    bool is_spaced; /* the white space before the next token has been dealt with */
} translator;

#define EACH_DECLARATION(d, t)                                                                                         \
    for (const declaration *d = (t)->declarations; (d) < (t)->declarations + (t)->declaration_count; (d)++)

static inline bool is_at(const translator *t, int at, const char *word) {
    return token_is(&t->tokens[at], word);
}

/* The first such token that is in no brackets, or `end`. */
static inline int find_token(const translator *t, int at, int end, const char *word) {
    while (at < end && !is_at(t, at, word)) at = t->tokens[at].next;
    return at < end ? at : end;
}

/* expressions.c */

/* Adds the white space that comes before a token, and then other text in its place. */
void mote_write_instead(translator *t, int at, const char *text);

/* Adds text, and then tokens in the language's own spelling, with no white space between the two. */
void mote_write_after(translator *t, const char *text, int at, int end);

void mote_write_tokens(translator *t, int at, int end);

/* glsl.c and wgsl.c */
void mote_write_glsl(translator *t);
void mote_write_wgsl(translator *t);

#endif
