/* The effects under effects/, which bundle.cmake compiles in. */
#ifndef MOTE_APP_BUNDLED_H
#define MOTE_APP_BUNDLED_H

#include "base/words.h"

typedef struct {
    const char *name;
    const unsigned char *text;
    size_t size;
} bundled_effect;

/* In order of name. One with no name ends the list. */
extern const bundled_effect bundled_effects[];

/* In any letter case. If there is none, it returns NULL and `spelling` has advice. */
const bundled_effect *find_bundled(const char *name, mote_spelling *spelling);

#endif
