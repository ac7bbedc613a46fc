/* The EFFECT of a command line: a file, a bundled name or a foreign file, with --set and --endless applied. */
#ifndef MOTE_APP_SOURCE_H
#define MOTE_APP_SOURCE_H

#include "input.h"
#include "options.h"

typedef struct {
    char **items;
    int count, capacity;
    bool incomplete; /* memory ran out */
} path_list;

typedef struct {
    const options *given;
    char *path;       /* the file that was read; NULL for a bundled effect */
    path_list assets; /* each path at which a texture or mesh was looked for, even if the load failed */
    bool foreign;
    mote_document *document;
    mote_effect *effect;
    mote_error error; /* the first error, when it failed */
} source;

/* Reads and compiles, printing every error and warning. Close the source even if this fails. */
bool source_open(source *self, const char *name, const options *given);
void source_close(source *self);

/* Replaces the effect with what the document now says. Neither this nor the next repeats warnings. */
bool source_recompile(source *self);

/* Compiles the source's document or an edited copy of it, for the caller to release. */
mote_effect *source_compile(source *self, const mote_document *document, mote_pass pass, float pass_scale);

/* A copy of the document, for the caller to destroy; or NULL. */
mote_document *source_copy_document(source *self);

/* Whether `path` is the effect's own file, or one of its textures or meshes. A foreign file's missing texture counts,
 * since the next load would take a picture that was written there for that texture. */
bool source_reads(const source *self, const char *path);

#endif
