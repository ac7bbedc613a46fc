/* Which instances the camera can see. */
#ifndef MOTE_DRAW_BOUNDS_H
#define MOTE_DRAW_BOUNDS_H

#include "draw/drawer.h"

/* False only if nothing of the instance can be seen. */
bool mote_may_be_seen(const drawer *d, const instance *owner);

#endif
