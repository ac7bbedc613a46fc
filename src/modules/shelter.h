/* Whether a particle has the world's scene above it. */
#ifndef MOTE_MODULES_SHELTER_H
#define MOTE_MODULES_SHELTER_H

#include "language/stage.h"

/* 1 or 0. */
term mote_is_sheltered(const site *at);

#endif
