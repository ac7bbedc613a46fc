/* A name as it is spelt in a formula. */
#ifndef MOTE_LANGUAGE_IDENTIFIER_H
#define MOTE_LANGUAGE_IDENTIFIER_H

#include "language/stage.h"

typedef enum { SCOPE_PLAIN, SCOPE_PARTICLE, SCOPE_PARENT, SCOPE_EVENT, SCOPE_INSTANCE, SCOPE_CAMERA } name_scope;

typedef struct {
    name_scope scope; /* the word before its dot */
    const char *text; /* not terminated */
    size_t length;
    const mote_node *formula; /* the string of the file that `text` lies in; NULL in Mote's own code */
} identifier;

/* The length of the name that starts the text; 0 if none does. */
size_t mote_name_length(const char *text);

static inline bool identifier_is(identifier name, const char *word) {
    return mote_word_matches(name.text, name.length, word);
}

/* Where it is in the file. Mote's own code is placed at the object that it is run for. */
uint32_t mote_identifier_offset(const site *at, identifier name);

#define refuse_name(at, name, ...)                                                                                     \
    mote_problem(&(at)->s->c->problems, MOTE_ERROR_INPUT, mote_identifier_offset(at, name), __VA_ARGS__)

/* The arguments of a "%.*s". */
#define SPELLING(name) (int)MIN((name).length, 60), (name).text

#endif
