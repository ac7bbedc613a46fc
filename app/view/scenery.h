/* What the viewer draws behind an effect. */
#ifndef MOTE_APP_VIEW_SCENERY_H
#define MOTE_APP_VIEW_SCENERY_H

#include "options.h"
#include "window.h"

void draw_background(const window *into, const backdrop *background);

/* Lines on the ground, y = 0, that fade with distance from the camera's target. Returns how far apart they are. */
double draw_grid(const window *into, const mote_view *view, const mote_camera *camera, const backdrop *background);

#endif
