/* A group of particle nodes as an effect, and when their particles are born. */
#include "import/godot/godot.h"

enum { MOST_SINGLE_BIRTHS = 16 };

static double pace_of(const godot_section *node) {
    double pace = mote_godot_number(node, "speed_scale", 1);
    return pace > 1e-3 ? pace : 1; /* a node that is stopped waits for a script */
}

static double prewarm_of(const mote_scene_node *node) {
    return clamp(mote_godot_number(node->data, "preprocess", 0) / pace_of(node->data), 0, LONGEST_PREWARM);
}

static double amount_of(const godot_section *node) {
    double ratio = clamp(mote_godot_number(node, "amount_ratio", 1), 0, 1); /* at 0, it too waits for a script */
    return clamp(round(mote_godot_number(node, "amount", 8) * (ratio > 0 ? ratio : 1)), 1, MOST_BIRTHS);
}

/* In each lifetime the whole amount is born, evenly, in what explosiveness leaves of it. */
static void add_emission(godot_system *system, double delay) {
    mote_importer *importer = system->importer;
    mote_json *emit = system->emitter.emit;
    double amount = amount_of(system->own),
           cycle = fmax(mote_godot_number(system->own, "lifetime", 1) / system->pace, 0.001);
    double window = cycle * (1 - clamp(mote_godot_number(system->own, "explosiveness", 0), 0, 1));
    double rate = fmin(amount / window, MOST_BIRTHS);
    bool loops = !godot_flag(system->own, "one_shot");
    if (delay > 0) mote_json_add(importer, emit, "delay: %g", delay);
    if (window < 0.001 * MOST_SINGLE_BIRTHS || amount == 1) {
        mote_json_add(importer, emit, "bursts: [{count: %g}]", amount);
    } else if (amount <= MOST_SINGLE_BIRTHS) {
        /* A rate would start half an interval late, which shows when there are so few. */
        mote_json_add(importer, emit, "bursts: [{count: 1, repeat: %g, interval: %g}]", amount, window / amount);
    } else if (!loops) {
        mote_json_add(importer, emit, "rate: %g, duration: %g", rate, window);
    } else if (window < cycle) {
        mote_json_add(importer, emit, "rate: {ease: 'step', keys: [[0, %g], [%g, 0]]}", rate, window);
    } else {
        mote_json_add(importer, emit, "rate: %g", rate);
        return;
    }
    if (loops) mote_json_add(importer, emit, "duration: %g, loop: true", cycle);
}

static void add_events(godot_system *system) {
    enum { CONSTANT = 1, AT_END, AT_COLLISION };
    mote_importer *importer = system->importer;
    mote_json *events = mote_json_of(importer, "[]");
    for (size_t i = 0; i < system->node->sources.count; i++) {
        const mote_scene_node *parent = system->node->sources.items[i].other;
        const godot_section *process = system->node->sources.items[i].how;
        int mode = godot_choice(process, "sub_emitter_mode", 0);
        if (mode == CONSTANT) {
            double rate = mote_godot_number(process, "sub_emitter_frequency", 4) * pace_of(parent->data);
            mote_json_add(importer, events, "{on: 'alive', of: %s, rate: %g}", parent->emitter_name,
                          clamp(rate, 0, MOST_BIRTHS));
            continue;
        }
        const char *key = mode == AT_END         ? "sub_emitter_amount_at_end"
                          : mode == AT_COLLISION ? "sub_emitter_amount_at_collision"
                                                 : "sub_emitter_amount_at_start";
        const char *on = mode == AT_END ? "death" : mode == AT_COLLISION ? "collision" : "birth";
        mote_json_add(importer, events, "{on: %s, of: %s, count: %g}", on, parent->emitter_name,
                      clamp(godot_choice(process, key, 1), 0, MOST_BIRTHS));
    }
    mote_json_add(importer, system->emitter.keys, "capacity: %g", amount_of(system->own));
    mote_json_add(importer, system->emitter.emit, "events: %v", events);
}

static godot_system begin_system(mote_importer *importer, const mote_scene_node *top, const mote_scene_node *node) {
    const godot_section *own = node->data;
    godot_system system = {importer, mote_emitter_begin(importer, node->emitter_name), top, node, .own = own};
    system.is_2d = strstr(own->type, "2D") != NULL;
    system.is_cpu = strstr(own->type, "CPU") != NULL;
    system.is_local = godot_flag(own, "local_coords");
    system.pace = pace_of(own);
    system.process = system.is_cpu ? own : mote_godot_resource(own, "process_material");
    if (!system.is_cpu && !godot_is(system.process, "ParticleProcessMaterial")) {
        mote_importer_warn(importer, node->place, "%s is moved by %s; its particles stay where they are born",
                           node->emitter_name,
                           godot_is(system.process, "ShaderMaterial") ? "a shader, which is not carried over"
                                                                      : "no material that can be read");
        system.process = NULL;
    }
    system.is_planar = system.is_2d || godot_process_flag(&system, "disable_z");
    mote_affine upright = affine_scaling(1, system.is_2d ? -1 : 1, 1);
    system.frame = mote_affine_join(mote_scene_frame(top, node), upright);
    system.motion = system.is_local ? system.frame : upright;
    if (system.is_local) mote_json_add(importer, system.emitter.keys, "space: 'local'");
    return system;
}

static mote_scene_nodes find_props(mote_importer *importer, mote_scene_node *top) {
    mote_scene_nodes props = {0};
    for (mote_scene_node *node = top; node; node = mote_scene_after(top, node)) {
        const godot_section *section = node->data;
        if (!section || node->is_hidden) continue;
        if (strstr(section->type, "GPUParticlesCollision") || strstr(section->type, "GPUParticlesAttractor"))
            (void)scratch_push(importer, &props, node);
        if (godot_is(section, "AnimationPlayer"))
            mote_importer_warn(importer, node->place,
                               "what an AnimationPlayer does is left out: every system starts at once");
    }
    return props;
}

static bool convert(mote_importer *importer, const void *start) {
    mote_scene_node *top = (mote_scene_node *)start;
    mote_effect_draft effect = mote_effect_begin(importer);
    mote_scene_nodes systems = mote_scene_gather(&effect, top), props = find_props(importer, top);

    /* An effect has one prewarm, so a system that wants less of it waits. */
    double prewarm = 0;
    for (size_t i = 0; i < systems.count; i++) prewarm = fmax(prewarm, prewarm_of(systems.items[i]));
    if (prewarm > 0) mote_json_add(importer, effect.keys, "prewarm: %g", prewarm);

    bool is_2d = true;
    for (size_t i = 0; i < systems.count && !has_failed(importer); i++) {
        godot_system system = begin_system(importer, top, systems.items[i]);
        system.props = props;
        is_2d &= system.is_2d;
        if (system.node->is_fed) {
            add_events(&system);
        } else {
            add_emission(&system, prewarm - prewarm_of(system.node));
        }
        mote_godot_add_births(&system);
        mote_godot_add_motion(&system);
        mote_godot_add_looks(&system);
        mote_godot_warn_of_losses(&system);
        if (!system.is_2d && !props.count && godot_flag(system.process, "collision_mode")) mote_add_floor(&effect, top);
        mote_emitter_finish(&effect, &system.emitter);
    }
    /* As in Godot's own window, where dark particles show. */
    mote_json_add(importer, effect.preview, "background: '#4d4d4d'");
    if (is_2d) mote_frame_flat_effect(&effect);
    return mote_effect_finish(&effect, is_2d ? "Godot. One unit is one pixel" : "Godot");
}

const mote_format_reader mote_godot_reader = {mote_godot_find, convert, .needs_text = true};
