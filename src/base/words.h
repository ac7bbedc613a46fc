/* Matching the words of a file, and finding the one that a misspelling meant. */
#ifndef MOTE_BASE_WORDS_H
#define MOTE_BASE_WORDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whether `length` bytes of `text` spell `word`, in any ASCII letter case. */
bool mote_word_matches(const char *text, size_t length, const char *word);

bool mote_words_equal(const char *a, const char *b);
bool mote_words_match(const char *a, const char *b, size_t length); /* in their first `length` bytes */

/* The same for every letter case. */
uint32_t mote_word_hash(const char *word, size_t length);

/* Set `typed` and `length`, offer each known word, and then ask for the advice. */
typedef struct {
    const char *typed;
    size_t length;
    char nearest[64];
    size_t distance;
    char known[400], advice[440];
} mote_spelling;

void mote_spelling_offer(mote_spelling *spelling, const char *word);

/* Either `did you mean "x"?` or `use one of: x, y, z`. */
const char *mote_spelling_advice(mote_spelling *spelling);

#endif
