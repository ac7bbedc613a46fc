/* Godot 4's GPU and CPU particles, in 3D and 2D. In 2D, one unit is one pixel. */
#ifndef MOTE_IMPORT_GODOT_H
#define MOTE_IMPORT_GODOT_H

#include "import/engine/scene.h"
#include "import/engine/surface.h"
#include "import/formats.h"
#include "import/godot/resources.h"
#include "import/gradients.h"

/* One particle node while it becomes an emitter. */
typedef struct {
    mote_importer *importer;
    mote_emitter_draft emitter;
    const mote_scene_node *top, *node;
    mote_scene_nodes props; /* the colliders and attractors under the top */
    const godot_section *own;
    const godot_section *process; /* says how particles behave: a GPU node's material, or a CPU node itself */
    bool is_2d, is_cpu, is_local;
    bool is_planar;     /* particles keep to the xy plane */
    mote_affine frame;  /* of births */
    mote_affine motion; /* of all that acts later, which a node turns and scales only if its particles are local */
    double pace;        /* how much faster than real time it runs */
} godot_system;

/* A value with a least, a most and a curve. `axis` picks one of a curve's three. */
mote_track mote_godot_track(const godot_system *system, const char *name, double usual, int axis);

/* These take the resource, or a texture that wraps it. */
mote_hermite mote_godot_curve(mote_importer *importer, const godot_section *resource, int axis);
mote_gradient mote_godot_gradient(mote_importer *importer, const godot_section *resource);

/* A flag of the process, which GPU and CPU nodes name alike. */
static inline bool godot_process_flag(const godot_system *system, const char *name) {
    return godot_flag(system->process, mote_importer_format(system->importer, "particle_flag_%s", name));
}

/* How a mesh or a node is painted. */
typedef struct {
    mote_surface surface;
    double texture_size[2];
    int billboard, columns, rows;
    bool keeps_scale, takes_color, loops;
} godot_paint;

enum { BILLBOARD_NONE, BILLBOARD_FULL, BILLBOARD_UPRIGHT, BILLBOARD_PARTICLES };

godot_paint mote_godot_paint_3d(mote_importer *importer, const godot_section *material);
godot_paint mote_godot_paint_2d(const godot_system *system);

void mote_godot_add_births(godot_system *system);
void mote_godot_add_motion(godot_system *system);

/* Returns the brightness that was taken out of the colours. */
double mote_godot_add_colors(godot_system *system);

void mote_godot_add_looks(godot_system *system);

/* Each warns of the properties that are left out. */
void mote_godot_warn_of_losses(const godot_system *system);
void mote_godot_warn_of_material(mote_importer *importer, const godot_section *material);
void mote_godot_warn_of_attractor(mote_importer *importer, const godot_section *attractor);

/* Builds the scene's tree, and offers its effects. */
bool mote_godot_find(mote_importer *importer);

extern const mote_format_reader mote_godot_reader;

#endif
