/* Moving a camera with the mouse. Drags are in heights of the picture, rightward and downward. */
#ifndef MOTE_APP_VIEW_ORBIT_H
#define MOTE_APP_VIEW_ORBIT_H

#include "mote/world.h"

void orbit_turn(mote_camera *camera, double right, double down);
void orbit_pan(mote_camera *camera, double right, double down);

/* A factor under 1 goes closer. */
void orbit_zoom(mote_camera *camera, double factor);

/* From the camera to its target. */
double orbit_distance(const mote_camera *camera);

/* How many units the picture is high, at the target. */
double orbit_height(const mote_camera *camera);

#endif
