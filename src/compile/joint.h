/* Joint materials. Instances are drawn far to near, so a crowd of an effect with three textures would change material
 * three times for each instance. With premultiplied colour, adding light is alpha blending with an alpha of 0, so its
 * drawings can instead share one material, whose sheet has all their cells. */
#ifndef MOTE_COMPILE_JOINT_H
#define MOTE_COMPILE_JOINT_H

#include "assets/assets.h"
#include "effect/effect.h"

/* Gives the drawings of a compiled effect their `joint` and `style`, where they can share one. Returns false if memory
 * has run out. */
bool mote_join_drawings(const mote_effect *effect, mote_assets *assets);

#endif
