/* The colliders of one step, which a single call tries together. */
#ifndef MOTE_MODULES_COLLIDERS_H
#define MOTE_MODULES_COLLIDERS_H

#include "effect/effect.h"
#include "language/term.h"
#include "program/calls.h"

typedef struct collider_list {
    collider items[MAX_LIST];
    int count;
    ARRAY(node) arguments; /* of the call: see program/calls.h */
} collider_list;

static inline void add_collider_arguments(graph *g, collider_list *to, term value, int count) {
    for (int i = 0; i < count; i++) graph_push(g, &to->arguments, value.c[i]);
}

#endif
