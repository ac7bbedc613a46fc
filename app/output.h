/* A file that is written beside its target and renamed into place, so that it appears whole or not at all.
 * An interrupt removes what is unfinished. Different threads may write different outputs at once. */
#ifndef MOTE_APP_OUTPUT_H
#define MOTE_APP_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { OUTPUT_REPLACE, OUTPUT_NEW /* fails if the target exists */ } output_mode;

typedef struct output output;

/* Returns NULL on failure. */
output *output_open(const char *path, output_mode mode);

/* A mote_byte_sink whose `user` is an output. A failure is remembered, and told by output_flush or output_commit. */
bool output_write(void *user, const void *bytes, size_t size);

/* Where the bytes are meanwhile, for another program to write there instead. */
const char *output_unfinished_path(const output *self);

/* Ends the writing. Flush each of several files that belong together before committing any. */
bool output_flush(output *self);

/* Both free the output. Discarding NULL is ignored. */
bool output_commit(output *self);
void output_discard(output *self);

/* Commits, and leaves NULL behind for an owner that discards whatever it still holds. */
bool output_commit_owned(output **owned);

/* All of the above, for a file that is in memory. */
bool write_file(const char *path, output_mode mode, const void *bytes, size_t size);

/* Makes the folder, and any above it that are missing. */
bool make_folder(const char *folder);

/* The end of a path, after its last slash. */
const char *without_folder(const char *path);

/* Whether the name ends in this extension, such as ".png", in any letter case. */
bool has_extension(const char *path, const char *extension);

#endif
