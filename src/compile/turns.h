/* How a particle is turned. */
#ifndef MOTE_COMPILE_TURNS_H
#define MOTE_COMPILE_TURNS_H

#include "language/stage.h"

typedef struct {
    term x, y, z;
} turned_axes;

/* The angle or the rotation that begins at a slot, less whole turns. */
term mote_read_turn(const site *at, int first, int components);

/* The particle's rotation about x, then y, then z, within the axes whose x and y are given. */
turned_axes mote_turn_within(const site *at, term basis_x, term basis_y);

/* The same within the instance's axes at the particle's birth. */
turned_axes mote_own_axes(const site *at, space in);

/* The way across a blade: the particle's own x axis, turned by its angle. */
term mote_blade_side(const site *at, space in);

#endif
