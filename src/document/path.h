/* Following a path through a tree. */
#ifndef MOTE_DOCUMENT_PATH_H
#define MOTE_DOCUMENT_PATH_H

#include "document/tree.h"

/* One step of a path, with its backslashes still in it. */
typedef struct {
    const char *start, *end;
    const char *next; /* the steps after it; NULL if it is the last */
    int index;        /* -1 unless it is all digits */
} mote_step;

mote_step mote_path_step(const char *path);

/* Takes the next byte of a step. */
static inline char step_read(const char **at) {
    if (**at == '\\' && (*at)[1]) ++*at;
    return *(*at)++;
}

/* How far a path led. */
typedef struct {
    const mote_node *node, *parent; /* the last value that was found, and what holds it */
    const char *rest;               /* the steps that were not found; NULL if all were */
} mote_walk;

mote_walk mote_path_walk(const mote_node *root, const char *path);

/* Says why the walk stopped short, and where it could have gone. */
mote_status mote_path_fail(const mote_tree *tree, const char *path, mote_walk walk, mote_error *error);

/* Such as "a number". */
const char *mote_node_type_name(const mote_node *node);

#endif
