/* The characters of JSON5: classes, escapes, and the blanks between values.
 * All text here is valid UTF-8 that ends at its only NUL, so nothing needs a size. */
#ifndef MOTE_DOCUMENT_CHARACTERS_H
#define MOTE_DOCUMENT_CHARACTERS_H

#include "base/unicode.h"

enum { LINE_CONTINUATION = BAD_CHARACTER + 1 };

static inline bool is_digit(uint32_t c) {
    return c >= '0' && c <= '9';
}

/* From 0 to 15, or -1. */
int mote_hex_digit(char c);

/* Like mote_utf8_read, in a string or key: an escape gives its meaning, LINE_CONTINUATION or BAD_CHARACTER. */
uint32_t mote_read_escaped(const char **at);

/* Whether a key without quotes may hold it. */
bool mote_is_key_character(uint32_t character);

typedef enum { BLANK_NONE, BLANK_SPACE, BLANK_LINE_END, BLANK_LINE_COMMENT, BLANK_BLOCK_COMMENT } mote_blank;

/* Moves past one space, line end or comment. A comment that is never closed is BLANK_NONE. */
mote_blank mote_read_blank(const char **at);

const char *mote_skip_blanks(const char *at);

#endif
