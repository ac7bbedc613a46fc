#include "bundled.h"

#include <string.h>

const bundled_effect *find_bundled(const char *name, mote_spelling *spelling) {
    *spelling = (mote_spelling){.typed = name, .length = strlen(name)};
    for (const bundled_effect *effect = bundled_effects; effect->name; effect++) {
        if (mote_words_equal(name, effect->name)) return effect;
        mote_spelling_offer(spelling, effect->name);
    }
    return NULL;
}
