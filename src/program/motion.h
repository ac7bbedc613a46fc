/* Joining the instructions that most steps are made of, so that the machine runs each group in one pass. */
#ifndef MOTE_PROGRAM_MOTION_H
#define MOTE_PROGRAM_MOTION_H

#include "program/program.h"

/* There are two such groups:
 * - a DOT that moves a particle along one axis under drag, and the DECAY that slows it;
 * - three MUL_ADDs that find where it is in the middle of the step, and the turbulence that is read there.
 * `calls` is the list that the instructions index. */
void mote_join_motion(instruction *code, const instruction *end, const call *calls);

#endif
