/* What the modules that read a map share. */
#ifndef MOTE_MODULES_SHADE_MAP_H
#define MOTE_MODULES_SHADE_MAP_H

#include "modules/module.h"

#define MAP_SCALE_FIELD                                                                                                \
    { "scale", PAIR, "The map is read at uv * scale + offset.", .fallback = "[1, 1]" }
#define MAP_OFFSET_FIELD(name)                                                                                         \
    { name, PAIR, "Scrolls the map.", .fallback = "[0, 0]" }

/* A `build`. It reads the `map` at uv * `scale` + `offset`, and binds its colour as `mapped`, and its red times its
 * alpha as `level`. Without a `map`, they are the texel's. */
void mote_bind_map(module_run *run);

#endif
