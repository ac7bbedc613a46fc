/* For src/lighting.ts. */
#ifndef MOTE_WEB_LIGHTING_H
#define MOTE_WEB_LIGHTING_H

#include "mote/light.h"

/* Under the key "lighting". */
void put_lighting(const mote_lighting *lighting);

#endif
