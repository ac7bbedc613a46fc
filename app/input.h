/* The files that a command line names. */
#ifndef MOTE_APP_INPUT_H
#define MOTE_APP_INPUT_H

#include "mote/base.h"

/* A whole file or pipe of at most 64 MiB, for free, with a terminator after its `*size` bytes. It prints nothing. */
char *read_file(const char *path, size_t *size, mote_error *error);

/* The FILE of FILE#NAME, for free; `*effect` then points to the NAME. Where the whole text names a file, or has no #,
 * it is all the FILE and `*effect` is NULL. */
char *split_effect_name(const char *text, const char **effect);

#endif
