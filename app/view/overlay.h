/* The figures, parameters, keys, timeline and errors that lie over the picture. */
#ifndef MOTE_APP_VIEW_OVERLAY_H
#define MOTE_APP_VIEW_OVERLAY_H

#include "viewer.h"

void overlay_draw(viewer *self);

/* The part of the window that takes a drag along the timeline, in pixels. */
SDL_Rect overlay_timeline(const viewer *self);

/* The parameter whose row is at a point; for any other point, the first. */
int overlay_parameter_at(const viewer *self, SDL_Point point);

#endif
