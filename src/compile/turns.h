/* How a particle is turned. */
#ifndef MOTE_COMPILE_TURNS_H
#define MOTE_COMPILE_TURNS_H

#include "compile/uses.h"

typedef struct {
    term x, y, z;
} turned_axes;

/* The angle or the rotation that begins at a slot, less whole turns. */
term mote_read_turn(const site *at, int first, int components);

/* The particle's rotation about x, then y, then z, within the axes whose x and y are given. */
turned_axes mote_turn_within(const site *at, term basis_x, term basis_y);

/* The same within the instance's axes at the particle's birth. */
turned_axes mote_own_axes(const site *at, space in);

/* The way across a blade: the particle's own x axis, turned by `angle`. */
term mote_blade_side(const site *at, space in, term angle);

/* Writes that to SLOT_SIDE, at a birth or a step, for the samples of a trail. Its angle includes what `turn` adds. */
void mote_keep_blade_side(stage *s, const module_list *update);

#endif
