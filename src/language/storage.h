/* Ending a stage: choosing what is stored, and linking programs. */
#ifndef MOTE_LANGUAGE_STORAGE_H
#define MOTE_LANGUAGE_STORAGE_H

#include "language/stage.h"
#include "program/calls.h"

/* The parts of the turns that contact slows, as they were at age 0, in the order that the collision kernel takes. */
typedef struct {
    int count;
    int slots[MAX_TURNS * TURN_PARTS]; /* -1 for a part that is always 0 */
    node values[MAX_TURNS * TURN_PARTS];
} braked_turns;

braked_turns mote_turns_to_brake(stage *s);

/* Stores what a step has changed, with the turns as they are after braking. `braked` is NULL if there was none. */
void mote_store_changes(stage *s, const braked_turns *braked);

/* Stores what later stages need of a birth, and gives those slots their columns. */
void mote_store_birth(stage *s);

/* A program for the roots that were added since the last one. In a survey it is empty, and the slots that the stage
 * used are noted. */
program mote_link(stage *s);

/* The same, but it leaves the roots, and serves only particles that were born at a scale of 1. It gives the same bits.
 */
program mote_link_unscaled(stage *s);

#endif
