/* Ways of moving that the engines share, each for a track in the axes of some frame. */
#ifndef MOTE_IMPORT_MOTION_H
#define MOTE_IMPORT_MOTION_H

#include "import/curves.h"
#include "import/engine/affine.h"

/* Adds modules of this type to `modules`, whose values sum to a vector with one track for each of the frame's axes. */
void mote_add_vector(mote_importer *importer, mote_json *modules, const char *type, const mote_track tracks[3],
                     const mote_affine *frame, const char *space);

/* Moves particles at a velocity that is not theirs, so that forces and drag leave it alone. */
void mote_add_radial_drift(mote_emitter_draft *emitter, mote_track speed, const double center[3]);

/* Carries particles round one of the frame's axes, in degrees a second. */
void mote_add_orbit(mote_emitter_draft *emitter, mote_track speed, const mote_affine *frame, int axis);

/* Multiplies how fast particles move, and leaves their velocity as it is. */
void mote_add_speed_factor(mote_emitter_draft *emitter, mote_track factor);

/* Speed above the limit decays at this rate a second, which may be 0 or infinite. */
void mote_add_speed_limit(mote_emitter_draft *emitter, mote_track limit, double rate);

/* The formula for a smooth flow at a point and a moment, which neither gathers particles nor thins them out. */
mote_json *mote_flow_formula(mote_importer *importer, const char *point, const mote_json *moment);

#endif
