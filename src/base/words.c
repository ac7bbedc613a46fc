#include "base/words.h"

#include "base/hash.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST = 48 };

static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c;
}

bool mote_words_match(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (!b[i] || lower(a[i]) != lower(b[i])) return false;
    }
    return true;
}

bool mote_word_matches(const char *text, size_t length, const char *word) {
    return mote_words_match(text, word, length) && !word[length];
}

bool mote_words_equal(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b)) a++, b++;
    return lower(*a) == lower(*b);
}

uint32_t mote_word_hash(const char *word, size_t length) {
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++) hash = hash_join(hash, (uint32_t)lower(word[i]));
    return hash;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* How many letters must be added, dropped, changed or swapped with a neighbour. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    unsigned char cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i && j) {
                best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = smaller(best, cost[i - 1][j - 1] + (size_t)(lower(a[i - 1]) != lower(b[j - 1])));
            }
            if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) && lower(a[i - 2]) == lower(b[j - 1])) {
                best = smaller(best, cost[i - 2][j - 2] + 1U);
            }
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[a_length][b_length];
}

void mote_spelling_offer(mote_spelling *spelling, const char *word) {
    size_t length = strlen(word), used = strlen(spelling->known), room = sizeof spelling->known - used;
    if (length + sizeof ", , ..." <= room) {
        (void)snprintf(spelling->known + used, room, "%s%s", used ? ", " : "", word);
    } else if (used && spelling->known[used - 1] != '.') {
        (void)snprintf(spelling->known + used, room, ", ...");
    }
    size_t distance =
        edit_distance(spelling->typed, smaller(spelling->length, LONGEST), word, smaller(length, LONGEST));
    if (distance <= 1 + spelling->length / 3 && (!spelling->nearest[0] || distance < spelling->distance)) {
        (void)snprintf(spelling->nearest, sizeof spelling->nearest, "%s", word);
        spelling->distance = distance;
    }
}

const char *mote_spelling_advice(mote_spelling *spelling) {
    if (spelling->nearest[0]) {
        (void)snprintf(spelling->advice, sizeof spelling->advice, "did you mean \"%s\"?", spelling->nearest);
    } else if (spelling->known[0]) {
        (void)snprintf(spelling->advice, sizeof spelling->advice, "use one of: %s", spelling->known);
    } else {
        return "there are none to choose from";
    }
    return spelling->advice;
}
