#include "import/engine/system.h"

engine_system mote_engine_begin(mote_effect_draft *effect, const mote_scene_node *node, double duration,
                                const char *space, bool follows) {
    mote_importer *importer = effect->importer;
    const char *clock = !node->is_fed ? "cycle_time" : follows ? "parent.age" : "0";
    mote_emitter_draft emitter = mote_emitter_begin(importer, node->emitter_name);
    mote_json_add(importer, emitter.keys, "space: %s", space);
    bool is_local = space && strcmp(space, "local") == 0;
    return (engine_system){importer, effect,
                           emitter,  mote_json_of(importer, "[]"),
                           node,     mote_scene_frame(node->top, node),
                           is_local, {clock, 0, duration, !node->is_fed}};
}

void mote_engine_finish(engine_system *system) {
    const mote_scene_node *node = system->node;
    /* Its values may read the parent, which needs some event. */
    if (node->sources.count && system->events && !system->events->first) {
        mote_importer_warn(system->importer, node->place, "%s: its parent never makes it emit", node->emitter_name);
        mote_json_add(system->importer, system->events, "{on: 'death', of: %s, count: 0}",
                      node->sources.items->other->emitter_name);
    }
    mote_json_add(system->importer, system->emitter.emit, "events: %v", system->events);
    if (system->emitter.draws && !system->emitter.draws->first)
        mote_json_add(system->importer, system->emitter.draws, "{type: 'none'}");
    mote_emitter_finish(system->effect, &system->emitter);
}

/* By insertion, which keeps the order of equals. An effect has few systems, and most have one rank. */
void mote_sort_systems(mote_scene_nodes systems, double (*rank)(mote_importer *, const mote_scene_node *),
                       mote_importer *importer) {
    double *ranks = mote_importer_take(importer, systems.count + 1, sizeof *ranks);
    for (size_t i = 0; ranks && i < systems.count; i++) {
        mote_scene_node *node = systems.items[i];
        double own = rank(importer, node);
        size_t at = i;
        for (; at && ranks[at - 1] > own; at--) {
            ranks[at] = ranks[at - 1];
            systems.items[at] = systems.items[at - 1];
        }
        ranks[at] = own;
        systems.items[at] = node;
    }
}
