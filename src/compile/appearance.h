/* How a particle appears, whatever it is drawn as: what the looks make of it, in the scene. */
#ifndef MOTE_COMPILE_APPEARANCE_H
#define MOTE_COMPILE_APPEARANCE_H

#include "compile/plan.h"

/* A size is held where its square is still a float, so that no length or bound that follows from it overflows. */
#define LARGEST_SIZE 1e15F

typedef struct {
    term size, color, opacity, frame;
    term added_angle; /* by the looks */
    term angle;       /* all of it, less whole turns */
    term heading;     /* the velocity that it is seen to have */
    term course;      /* the same, or the last that it had, if it has stopped */
    term to_eye;
} appearance;

/* Runs the modules of PHASE_LOOK, and leaves the stage in the scene's space. */
void mote_build_appearance(stage *s, const emitter_plan *plan, appearance *made);

#endif
