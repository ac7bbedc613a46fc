/* Text as people save it, and as UTF-8. */
#ifndef MOTE_BASE_UNICODE_H
#define MOTE_BASE_UNICODE_H

#include "base/error.h"
#include "base/memory.h"

enum { REPLACEMENT_CHARACTER = 0xfffd, BAD_CHARACTER = 0x110000 };

static inline bool is_surrogate(uint32_t c) {
    return c >= 0xd800 && c <= 0xdfff;
}

/* BAD_CHARACTER unless the two are a pair. */
static inline uint32_t join_surrogates(uint32_t high, uint32_t low) {
    if (high >> 10 != 0xd800 >> 10 || low >> 10 != 0xdc00 >> 10) return BAD_CHARACTER;
    return 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
}

/* Reads one character of a terminated text, or BAD_CHARACTER, and moves past it. */
uint32_t mote_utf8_read(const char **at);

/* Returns how many bytes the character takes, and writes them unless `out` is NULL. */
size_t mote_utf8_write(uint32_t character, char *out);

/* Whether it is a space or a line end, as JavaScript has them. */
bool mote_is_space(uint32_t character);

typedef struct {
    char *text;   /* for the caller to free; NULL when memory ran out */
    size_t size;  /* without the terminator */
    bool damaged; /* the text stops at half of a UTF-16 character */
} mote_decoded_text;

/* Turns UTF-8 or UTF-16, with or without a byte-order mark, into terminated UTF-8. UTF-8 is not checked. */
mote_decoded_text mote_text_decode(const uint8_t *bytes, size_t size, const mote_allocator *allocator);

/* Moves a place past the byte at `at`, which lies in a terminated text. */
void mote_place_advance(mote_place *place, const char *at);

/* The line and column of an offset into a terminated text. */
mote_place mote_text_place(const char *file, const char *text, size_t offset);

#endif
