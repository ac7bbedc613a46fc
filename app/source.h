/* The EFFECT of a command line: a file, a bundled name or a foreign file, with --set and --endless applied. */
#ifndef MOTE_APP_SOURCE_H
#define MOTE_APP_SOURCE_H

#include "options.h"

typedef struct {
    const options *given;
    char *path;              /* the file that was read; NULL for a bundled effect */
    mote_document *document; /* edit it and compile again for a variant of the effect */
    mote_effect *effect;
    mote_error error; /* the first error, when it failed */
    struct mote_import *import;
} source;

/* Reads and compiles, printing every error and warning. Close the source even if this fails. */
bool source_open(source *self, const char *name, const options *given);
void source_close(source *self);

/* Compiles the document as it is now, for the caller to release. Warnings are not repeated. */
mote_effect *source_compile(source *self);

/* A whole file or pipe of at most 64 MiB, for free, with a terminator after its `*size` bytes. */
char *read_file(const char *path, size_t *size, mote_error *error);

#endif
