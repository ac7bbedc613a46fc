/* Motion in the xy plane, for the two-dimensional formats. Each argument is a number or a formula. */
#ifndef MOTE_IMPORT_PLANE_H
#define MOTE_IMPORT_PLANE_H

#include "import/curves.h"

/* Whether a value is a plain number, and which. */
bool mote_is_constant(const mote_json *value, double *number);

/* The vector of this length at this many degrees counter-clockwise from +x. */
mote_json *mote_polar(mote_importer *importer, const mote_json *degrees, const mote_json *length);

/* These leave out a term that is absent or 0, and a factor of 1. The sum is absent if both are. */
mote_json *mote_sum(mote_importer *importer, const mote_json *a, const mote_json *b);
mote_json *mote_product(mote_importer *importer, const mote_json *a, const mote_json *b);

/* Moves particles along a fixed heading, at a speed that runs evenly from `start` to `end` over their lives. */
void mote_add_glide(mote_emitter_draft *emitter, const mote_json *degrees, const mote_json *start,
                    const mote_json *end);

/* Moves them with a heading and a speed that may change in any way. */
void mote_add_travel(mote_emitter_draft *emitter, const mote_json *degrees, const mote_json *speed);

/* The same for a fixed heading, and a speed of straight segments. It may declare names that begin with `name`. */
void mote_add_track_travel(mote_emitter_draft *emitter, const char *name, const mote_json *degrees, mote_track speed,
                           mote_over over);

#endif
