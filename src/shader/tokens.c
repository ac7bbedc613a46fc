#include "shader/tokens.h"

#include <assert.h>

enum { MOST_FLAGS = 64, DEEPEST_BRACKETS = 64 };

typedef struct {
    const char *at;
    shader_token flags[MOST_FLAGS];
    int flag_count;

    /* A bit for each open #if, the innermost lowest: whether this branch is left out, and whether one has been taken.
     */
    uint32_t skipping, taken;
} scanner;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static int token_length(const char *text) {
    int length = 1;
    if (starts_name(*text) || is_digit(*text)) {
        while (starts_name(text[length]) || is_digit(text[length]) || (is_digit(*text) && text[length] == '.'))
            length++;
    } else if (strchr("+-*/%<>=!&|^", *text)) {
        length += text[1] == *text && *text != '=';
        length += text[length] == '=';
    }
    return length;
}

/* An empty token at the end of the source, or of the line if it is to stay `in_line`. */
static shader_token scan(scanner *s, bool in_line) {
    shader_token token = {0};
    for (;; s->at++) {
        if (s->at[0] == '/' && s->at[1] == '/') s->at += strcspn(s->at, "\n");
        if (*s->at == '\n' && !in_line) {
            token.breaks++, token.spaces = 0;
        } else if (*s->at == ' ' || *s->at == '\r') {
            token.spaces++;
        } else {
            break;
        }
    }
    token.text = s->at;
    token.length = *s->at && *s->at != '\n' ? token_length(s->at) : 0;
    s->at += token.length;
    return token;
}

static bool is_defined(const scanner *s, const shader_token *name) {
    for (int i = 0; i < s->flag_count; i++) {
        if (tokens_are_same(&s->flags[i], name)) return true;
    }
    return false;
}

/* The rest of the line: flags, each perhaps after a !, with || between them. */
static bool condition_holds(scanner *s) {
    bool holds = false, is_negated = false;
    for (shader_token token = scan(s, true); token.length; token = scan(s, true)) {
        if (starts_name(*token.text)) holds = holds || is_defined(s, &token) != is_negated;
        is_negated = token_is(&token, "!");
    }
    return holds;
}

static void obey_directive(scanner *s) {
    shader_token word = scan(s, true);
    if (token_is(&word, "define")) {
        assert(s->flag_count < MOST_FLAGS);
        s->flags[s->flag_count] = scan(s, true);
        s->flag_count += !s->skipping;
    } else if (token_is(&word, "endif")) {
        s->skipping >>= 1, s->taken >>= 1;
    } else {
        if (token_is(&word, "if")) s->skipping <<= 1, s->taken <<= 1;
        bool takes = (token_is(&word, "else") || condition_holds(s)) && !(s->taken & 1);
        s->skipping = (s->skipping & ~1U) | !takes;
        s->taken |= takes;
    }
}

bool mote_read_shader_tokens(const mote_allocator *allocator, const char *source, shader_tokens *tokens) {
    scanner s = {source};
    int open[DEEPEST_BRACKETS], depth = 0;
    if (!array_reserve(allocator, tokens, strlen(source) / 3)) return false; /* about how many there are */
    for (;;) {
        shader_token token = scan(&s, false);
        if (*token.text == '#') {
            obey_directive(&s);
            continue;
        }
        if (s.skipping && token.length) continue;
        int index = (int)tokens->count;
        token.next = index + 1;
        if (!array_push(allocator, tokens, token)) return false;
        if (!token.length) break;
        if (strchr("([{", *token.text) && depth < DEEPEST_BRACKETS) open[depth++] = index;
        if (strchr(")]}", *token.text) && depth > 0) tokens->items[open[--depth]].next = index + 1;
    }
    tokens->count--;
    return true;
}
