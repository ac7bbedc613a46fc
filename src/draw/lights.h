/* The lighting of a frame. */
#ifndef MOTE_DRAW_LIGHTS_H
#define MOTE_DRAW_LIGHTS_H

#include "draw/drawer.h"

/* Asks the stores for the particles of `light` draws. A light reaches far, so even those of a culled instance count. */
void mote_request_lights(drawer *d);

/* Once the requests have been counted, and before any other has its place: gives the frame those lights, and the
 * world's lighting. The most noticeable of the lights take the places that the host has left there. */
void mote_light_frame(drawer *d, bool culls);

#endif
