/* The velocity that a birth shape gives. Places and directions are in the shape's frame, and speeds in the effect's. */
#ifndef MOTE_IMPORT_LAUNCH_H
#define MOTE_IMPORT_LAUNCH_H

#include "import/engine/system.h"

void mote_launch_along(engine_system *system, const mote_affine *frame, int axis, mote_track speed);

/* Away from the point this far along z. */
void mote_launch_from(engine_system *system, const mote_affine *frame, double z, mote_track speed);

/* Away from the nearest point of a circle round z. */
void mote_launch_from_ring(engine_system *system, const mote_affine *frame, double radius, mote_track speed);

void mote_launch_anywhere(engine_system *system, const mote_json *speed);

/* The radius, but large enough that a direction can be told from a place within it. */
double mote_telling_radius(const mote_affine *frame, double radius);

/* Where on an arc a particle is born; absent if anywhere. The modes are random, looping, to and fro, and spread over a
 * burst. `pace` is in arcs a second, and a `step` above 0 is the share of the arc between the places that are used. */
mote_json *mote_along_arc(mote_importer *importer, int mode, double pace, double step);

#endif
