/* The names of a sequence's files, from a pattern such as out/fire-%04d.png. */
#ifndef MOTE_APP_BAKE_FRAME_NAMES_H
#define MOTE_APP_BAKE_FRAME_NAMES_H

#include <stdbool.h>

/* The %d or %04d in a file's name, or NULL. The patterns below must have one. */
const char *find_frame_number(const char *path);

/* For free; NULL on failure. */
char *frame_path(const char *pattern, int frame);

/* Returns false to end the search. */
typedef bool frame_visitor(void *user, const char *path, int frame);

/* Visits each existing file that the pattern names, in no order. Returns whether it came to the end. */
bool visit_frames(const char *pattern, frame_visitor *visit, void *user);

#endif
