/* An emitter's `draw`, as far as it does not depend on a particle: kinds, materials, textures and meshes. */
#ifndef MOTE_COMPILE_DRAWINGS_H
#define MOTE_COMPILE_DRAWINGS_H

#include "compile/shade_plan.h"
#include "compile/tables.h"
#include "language/layout.h"

typedef struct {
    drawing *made;
    const mote_node *object; /* NULL for the default */
    sprite_facing facing;
    int texture_count;
    bool has_own_intensity; /* for each particle, and not one in the material */
    shade_plan *shading;    /* NULL if it can need no shader */
} drawing_plan;

typedef struct {
    drawing_plan items[MAX_LIST];
    int count;
    bool need_heading, need_rotation, have_ribbon, have_blade_trail; /* any of them does */
} drawing_list;

void mote_read_drawings(compilation *c, emitter_layout *layout, drawing_list *list);

#endif
