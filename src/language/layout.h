/* What lasts while one emitter is compiled: above all, which of a particle's numbers need a column. */
#ifndef MOTE_LANGUAGE_LAYOUT_H
#define MOTE_LANGUAGE_LAYOUT_H

#include "language/compilation.h"

/* Slots for what a particle may hold beyond its attributes. Variables and modules' memories follow. */
enum {
    SLOT_SPIN_ACCELERATION = ATTRIBUTE_SLOTS,
    SLOT_INDEX,
    SLOT_COUNT,
    SLOT_KEY, /* an integer, as is the next */
    SLOT_STRIP,
    SLOT_WRAPS,
    SLOT_TRAIL_START,
    SLOT_CONTACT,
    SLOT_SCALE,                               /* the instance's, at its birth */
    SLOT_DRIFT,                               /* how fast modules other than forces are moving it */
    SLOT_HEADING = SLOT_DRIFT + 3,            /* its velocity and drift when it last moved */
    SLOT_BASIS = SLOT_HEADING + 3,            /* the instance's x and y axes at its birth */
    SLOT_FOLLOW = SLOT_BASIS + 6,             /* FOLLOW_COLUMNS, for one that moves along with its parent */
    SLOT_SIDE = SLOT_FOLLOW + FOLLOW_COLUMNS, /* its own x axis, for a trail that is a blade */
    SLOT_VARIABLES = SLOT_SIDE + 3,
    MAX_SLOTS = SLOT_VARIABLES + 4 * MAX_LIST
};

typedef struct {
    bool changes, is_read; /* after birth */
    bool is_braked;        /* it is part of a turn that contact slows */
    int column;            /* NO_COLUMN if it is the same for every particle */
    float low, high;       /* equal, without a column */
} slot;

typedef struct {
    emitter_outline *outline;
    emitter *made;
    slot slots[MAX_SLOTS];
    int slot_count;
    variable parent_variables[MAX_LIST]; /* those that it reads, with slots from 0 */
    int parent_variable_count;
    const mote_node *first_use_of_progress;
    bool can_rest;  /* on a collider */
    bool surveying; /* stages are built only to learn which slots they use */
} emitter_layout;

/* Starts with `count` slots. Each has a column of its own until the birth has been built. */
void mote_start_slots(emitter_layout *layout, int count, unsigned writable);

#endif
