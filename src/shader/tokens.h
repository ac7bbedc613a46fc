/* A shader's source as tokens, after its preprocessor lines have been obeyed. */
#ifndef MOTE_SHADER_TOKENS_H
#define MOTE_SHADER_TOKENS_H

#include "base/memory.h"

typedef struct {
    const char *text;
    int length;
    int breaks, spaces; /* the line breaks before it, and the spaces after those */
    int next;           /* the token after it, or after the bracket that closes it */
} shader_token;

/* An empty token follows the last. */
typedef ARRAY(shader_token) shader_tokens;

/* False when memory runs out. The tokens point into the source. */
bool mote_read_shader_tokens(const mote_allocator *allocator, const char *source, shader_tokens *tokens);

static inline bool token_is(const shader_token *token, const char *word) {
    return strncmp(token->text, word, (size_t)token->length) == 0 && !word[token->length];
}

static inline bool tokens_are_same(const shader_token *a, const shader_token *b) {
    return a->length == b->length && memcmp(a->text, b->text, (size_t)a->length) == 0;
}

static inline bool starts_name(char c) {
    return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

#endif
