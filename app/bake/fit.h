/* Keeping every frame inside the picture. It goes by the pixels drawn, since bounds know nothing of clear texels, faded
 * particles, or sizes in pixels. */
#ifndef MOTE_APP_BAKE_FIT_H
#define MOTE_APP_BAKE_FIT_H

#include "bake/film.h"

/* Moves the stage's camera so that what can be seen of the frames fills the picture, and sets the clip's rim. */
bool fit_camera(clip *wanted, const loop_plan *loop, renderer *drawing);

/* Leaves the camera alone, and warns if anything that can be seen reaches the picture's edge. */
bool warn_if_cut_off(const clip *wanted, const loop_plan *loop, renderer *drawing);

#endif
