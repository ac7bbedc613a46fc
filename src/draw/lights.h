/* The lighting of a frame. */
#ifndef MOTE_DRAW_LIGHTS_H
#define MOTE_DRAW_LIGHTS_H

#include "draw/drawer.h"

/* Gives the frame the world's lighting. The frame's own lights, the most noticeable first, take the places that the
 * host has left. */
void mote_light_frame(drawer *d);

#endif
