/* The light of a world, and of a preview, that is given no other: a warm, high sun and a blue sky. */
#ifndef MOTE_BASE_DAYLIGHT_H
#define MOTE_BASE_DAYLIGHT_H

#include "mote/light.h"

/* With y up. */
static const mote_lighting usual_daylight = {
    .ambient = {0.26F, 0.31F, 0.40F},
    .sun_direction = {-0.55F, 0.7F, 0.45F},
    .sun_color = {1.0F, 0.9F, 0.74F},
};

#endif
