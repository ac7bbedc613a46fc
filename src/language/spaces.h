/* Between the instance's frame, the world and the scene. A module sees position and velocity in its own space, and
 * since the graph drops what nobody reads, a module that ignores them pays nothing for that. */
#ifndef MOTE_LANGUAGE_SPACES_H
#define MOTE_LANGUAGE_SPACES_H

#include "language/stage.h"

term mote_convert_point(const site *at, term point, space from, space to);
term mote_convert_vector(const site *at, term vector, space from, space to);
term mote_convert_direction(const site *at, term direction, space from, space to); /* keeps its length */
node mote_space_ratio(const site *at, space from, space to);                       /* what a length is multiplied by */

/* Carries the particle's position and velocity into a space. */
void mote_enter_space(stage *s, space wanted);

#endif
