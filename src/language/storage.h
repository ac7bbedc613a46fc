/* Ending a stage: choosing what is stored, and linking programs. */
#ifndef MOTE_LANGUAGE_STORAGE_H
#define MOTE_LANGUAGE_STORAGE_H

#include "language/stage.h"

/* Stores what a step has changed. `braking` is the share of its spin and tumble that a particle loses. */
void mote_store_changes(stage *s, node braking);

/* Stores what later stages need of a birth, and gives those slots their columns. */
void mote_store_birth(stage *s);

/* A program for the roots that were added since the last one. In a survey it is empty, and the slots that the stage
 * used are noted. */
program mote_link(stage *s);

#endif
