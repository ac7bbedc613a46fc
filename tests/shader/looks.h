/* The effects that looks.txt describes. */
#ifndef MOTE_TESTS_SHADER_LOOKS_H
#define MOTE_TESTS_SHADER_LOOKS_H

#include "support/test.h"

/* Each gives a line of the file, or NULL beyond the last. */
const char *kind_line(int index);
const char *look_line(int index);

/* Whether this pair of those lines is one of the cases. */
bool is_tried(int kind, int look);

/* The text lasts until the next call. */
const char *shaded_text(const char *kind, const char *look);

/* The caller releases it. */
mote_effect *shaded_effect(const char *kind, const char *look);

#endif
