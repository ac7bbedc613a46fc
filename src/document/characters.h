/* The characters of JSON5: encodings, classes, escapes, and the blanks between values.
 * All text here is valid UTF-8 that ends at its only NUL, so nothing needs a size. */
#ifndef MOTE_DOCUMENT_CHARACTERS_H
#define MOTE_DOCUMENT_CHARACTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { REPLACEMENT_CHARACTER = 0xfffd, LINE_CONTINUATION = 0x110000, BAD_CHARACTER };

static inline bool is_digit(uint32_t c) {
    return c >= '0' && c <= '9';
}

static inline bool is_surrogate(uint32_t c) {
    return c >= 0xd800 && c <= 0xdfff;
}

/* BAD_CHARACTER unless the two are a pair. */
static inline uint32_t join_surrogates(uint32_t high, uint32_t low) {
    if (high >> 10 != 0xd800 >> 10 || low >> 10 != 0xdc00 >> 10) return BAD_CHARACTER;
    return 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
}

/* Reads one character and moves past it. This alone also takes invalid text, and then gives BAD_CHARACTER. */
uint32_t mote_utf8_read(const char **at);

/* Returns how many bytes the character takes, and writes them unless `out` is NULL. */
size_t mote_utf8_write(uint32_t character, char *out);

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
