/* The order of drawing. Layers go from low to high. In each, opaque draws come first, and then instances from far to
 * near, each with its emitters as in the file. */
#ifndef MOTE_DRAW_ORDER_H
#define MOTE_DRAW_ORDER_H

#include "draw/drawer.h"

/* Makes the requests of the instances that show, and lists them as items in that order. */
void mote_list_items(drawer *d, bool culls);

/* A key that rises toward the camera, for a point of the frame. */
static inline uint32_t depth_key(const mote_view *view, const float point[3]) {
    return sort_key(-(point[0] * view->forward[0] + point[1] * view->forward[1] + point[2] * view->forward[2]));
}

#endif
