/* The errors and warnings of one compilation. They are gathered, and then told in the order of the text. */
#ifndef MOTE_LANGUAGE_PROBLEMS_H
#define MOTE_LANGUAGE_PROBLEMS_H

#include "base/error.h"
#include "base/memory.h"
#include "mote/effect.h"

enum { MAX_PROBLEMS = 100 /* of each severity */ };

typedef struct {
    uint32_t offset;
    mote_error error;
} problem;

/* Set the first two members, and leave the rest zero. */
typedef struct {
    const mote_document *document;
    const mote_effect_options *options;
    ARRAY(problem) found;
    int errors, warnings;
    unsigned long raised; /* errors, repeats included */
    bool out_of_memory;
    bool is_trial; /* a value is only being tried, so errors are raised and no more */
} problem_list;

/* A status of MOTE_OK is a warning. Parts of a file are compiled more than once, so a repeat is dropped. */
PRINTF_LIKE(4) void mote_problem(problem_list *list, mote_status status, uint32_t offset, const char *format, ...);

/* Reports them all, puts the first error in `error`, and frees the list. Returns whether there was no error. */
bool mote_problems_finish(problem_list *list, mote_error *error);

#endif
