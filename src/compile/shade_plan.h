/* Reading a draw's `maps` and `shade`. */
#ifndef MOTE_COMPILE_SHADE_PLAN_H
#define MOTE_COMPILE_SHADE_PLAN_H

#include "compile/uses.h"
#include "language/maps.h"

enum { MAX_SHADE_MODULES = 32 };

typedef struct {
    map_list textures;
    module_use uses[MAX_SHADE_MODULES];
    int count;
    bool is_needed;  /* even if the particles' intensities can go in their records */
    bool adds_light; /* the draw's blend in the file is one that black leaves alone */
} shade_plan;

/* For the draw of `object`, the emitter's `index`th, whose material has its texture. NULL if it can need no shader. */
shade_plan *mote_read_shade_plan(compilation *c, emitter_layout *layout, const mote_node *object, int index,
                                 const mote_material *material, bool has_own_intensity);

#endif
