/* JavaScript's tokens, found leniently: the code may lie in HTML or prose, and in any encoding that keeps ASCII. */
#ifndef MOTE_IMPORT_TOKENS_H
#define MOTE_IMPORT_TOKENS_H

#include "import/files.h"

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_NUMBER, TOKEN_STRING, TOKEN_MARK } mote_token_kind;

typedef struct {
    mote_token_kind kind;
    const char *start; /* of a string, after its quote */
    size_t length;
    bool starts_line;
} mote_token;

/* The format's state, which keeps the reading of many presets from multiplying the work. */
typedef struct {
    size_t scanned_bytes;
    size_t unclosed_from[2]; /* no JavaScript comment, and no HTML comment, is closed after here; 0 if unknown */
} mote_scan_record;

typedef struct {
    const char *text, *at, *end;
    size_t *unclosed_from; /* the record's */
    mote_token token;
} mote_scanner;

/* Starts with the first token at or after `start`. */
mote_scanner mote_scanner_at(mote_importer *importer, const char *start);

void mote_scan(mote_scanner *scanner);

static inline bool is_mark(mote_token token, const char *marks) {
    return token.kind == TOKEN_MARK && *token.start && strchr(marks, *token.start);
}

/* Whether a word or string spells `word`. */
static inline bool spells(mote_token token, const char *word) {
    return token.kind != TOKEN_MARK && token.length == strlen(word) && memcmp(token.start, word, token.length) == 0;
}

static inline bool is_name(mote_token token) {
    return token.kind == TOKEN_WORD || token.kind == TOKEN_STRING || token.kind == TOKEN_NUMBER;
}

static inline mote_place place_in_text(mote_importer *importer, const char *at) {
    return place_at(importer, (size_t)(at - importer->file.text));
}

#endif
