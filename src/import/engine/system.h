/* One particle system of Unity's kind while it becomes an emitter. three.quarks has the same design. */
#ifndef MOTE_IMPORT_SYSTEM_H
#define MOTE_IMPORT_SYSTEM_H

#include "import/curves.h"
#include "import/engine/scene.h"

#define ENGINE_BACKGROUND "#303338" /* on which both fire and dark smoke show */

typedef struct {
    mote_importer *importer;
    mote_effect_draft *effect;
    mote_emitter_draft emitter;
    mote_json *events;
    const mote_scene_node *node;
    mote_affine frame; /* of births */
    bool is_local;
    mote_over cycle; /* what the curves of starting values go over */
    bool uses_cycle;
} engine_system;

/* A `space` of NULL is the world. A system that is fed has the cycle of its parent's age if it `follows` it, and else
 * stays at the cycle's start. */
engine_system mote_engine_begin(mote_effect_draft *effect, const mote_scene_node *node, double duration,
                                const char *space, bool follows);
void mote_engine_finish(engine_system *system);

/* Sorts systems by `rank`, which is lower for those that are drawn first. */
void mote_sort_systems(mote_scene_nodes systems, double (*rank)(mote_importer *, const mote_scene_node *),
                       mote_importer *importer);

/* What a starting value's curve goes over. */
static inline mote_over over_cycle(engine_system *system, mote_track track) {
    system->uses_cycle |= !mote_track_is_steady(track);
    return system->cycle;
}

static inline mote_json *start_value(engine_system *system, mote_track track) {
    return mote_track_json(system->importer, track, over_cycle(system, track));
}

/* For the modules that are in the world's space unless they say otherwise. */
static inline const char *own_space(const engine_system *system) {
    return system->is_local ? "local" : NULL;
}

#endif
