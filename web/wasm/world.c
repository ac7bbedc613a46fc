/* For src/world.ts. The world reports its own failures. */

#include "arguments.h"
#include "bridge.h"

#include <stdlib.h>
#include <string.h>

/* For src/collider.ts. */
void IMPORT(collide)(int count, float *fraction, float *normal_x, float *normal_y, float *normal_z, const float *radius,
                     const float *start_x, const float *start_y, const float *start_z, const float *end_x,
                     const float *end_y, const float *end_z);

static void collide_in_host(void *user, const mote_sweep *sweep) {
    (void)user;
    collide(sweep->count, sweep->fraction, sweep->normal[0], sweep->normal[1], sweep->normal[2], sweep->radius,
            sweep->start[0], sweep->start[1], sweep->start[2], sweep->end[0], sweep->end[1], sweep->end[2]);
}

mote_world *EXPORT(world_create)(int budget, bool separate_blends, bool has_collider) {
    mote_error error;
    mote_world_options options = {.budget = budget,
                                  .collide = has_collider ? collide_in_host : NULL,
                                  .report = report_problem,
                                  .separate_blends = separate_blends};
    mote_world *world = mote_world_create(&options, &error);
    if (!world) report_problem(NULL, &error);
    return world;
}

void EXPORT(world_free)(mote_world *world) {
    mote_world_destroy(world);
}

/* `names` are terminated strings, end to end: those of the parameters, and then those of the emitters. `values` holds
 * three numbers for each parameter, and then `off` and `events` for each emitter. */
void EXPORT(world_play)(mote_world *world, mote_effect *effect, TRANSFORM_ARGUMENTS, CONTROLS_ARGUMENTS,
                        float velocity_x, float velocity_y, float velocity_z, int parameter_count, int emitter_count,
                        const char *names, const float *values, uint32_t seed, bool fixed_seed, bool persistent,
                        int layer, unsigned events, mote_simulate simulate) {
    mote_parameter *parameters = take_memory((size_t)parameter_count, sizeof *parameters);
    mote_emitter_controls *emitters = take_memory((size_t)emitter_count, sizeof *emitters);
    for (int i = 0; parameters && i < parameter_count; i++, names += strlen(names) + 1, values += 3) {
        parameters[i] = (mote_parameter){names, {values[0], values[1], values[2]}};
    }
    for (int i = 0; emitters && i < emitter_count; i++, names += strlen(names) + 1, values += 2) {
        emitters[i] = (mote_emitter_controls){names, values[0] != 0, (unsigned)values[1]};
    }
    mote_play_options options = {
        TRANSFORM_MEMBERS,
        .velocity = {velocity_x, velocity_y, velocity_z},
        .parameters = parameters,
        .parameter_count = parameter_count,
        .seed = seed,
        .fixed_seed = fixed_seed,
        .persistent = persistent,
        .layer = layer,
        .events = events,
        .controls = &(mote_controls){CONTROLS_MEMBERS},
        .emitters = emitters,
        .emitter_count = emitter_count,
        .simulate = simulate,
    };
    if (parameters && emitters) put_id(NULL, mote_play(world, effect, &options));
    free(parameters);
    free(emitters);
}

void EXPORT(world_step)(mote_world *world, double dt) {
    mote_world_step(world, dt);
}

void EXPORT(world_set_camera)(mote_world *world, CAMERA_ARGUMENTS) {
    mote_world_set_camera(world, &(mote_camera){CAMERA_MEMBERS});
}

void EXPORT(world_set_origin)(mote_world *world, double x, double y, double z) {
    mote_world_set_origin(world, (double[3]){x, y, z});
}

void EXPORT(world_origin)(const mote_world *world) {
    double origin[3];
    mote_world_origin(world, origin);
    put_place(NULL, origin);
}

void EXPORT(world_set_quality)(mote_world *world, float quality) {
    mote_world_set_quality(world, quality);
}

void EXPORT(world_stats)(const mote_world *world) {
    mote_stats stats = mote_world_stats(world);
    begin_object(NULL);
    put_number("instances", stats.instances);
    put_number("particles", stats.particles);
    put_number("born", (double)stats.born);
    put_number("dropped", (double)stats.dropped);
    put_number("displaced", (double)stats.displaced);
    put_number("drawn", stats.drawn);
    put_number("culled", stats.culled);
    put_number("stateBytes", (double)stats.state_bytes);
    put_number("frameBytes", (double)stats.frame_bytes);
    end();
}

/* The names of mote_event_type's flags, for src/controls.ts. */
void EXPORT(event_flags)(void) {
    begin_object(NULL);
    put_number("birth", MOTE_EVENT_BIRTH);
    put_number("death", MOTE_EVENT_DEATH);
    put_number("collision", MOTE_EVENT_COLLISION);
    put_number("end", MOTE_EVENT_END);
    end();
}

static void put_event(const mote_event *event) {
    begin_object(NULL);
    put_word("type", event->type == MOTE_EVENT_BIRTH   ? "birth"
                     : event->type == MOTE_EVENT_DEATH ? "death"
                     : event->type == MOTE_EVENT_END   ? "end"
                                                       : "collision");
    put_id("instance", event->instance);
    put_number("emitter", event->emitter);
    put_number("id", event->id);
    put_number("time", event->time);
    put_floats("position", event->position, 3);
    put_floats("velocity", event->velocity, 3);
    put_floats("normal", event->normal, 3);
    put_floats("color", event->color, 3);
    put_number("size", event->size);
    end();
}

void EXPORT(world_events)(const mote_world *world) {
    int count = 0;
    const mote_event *events = mote_world_events(world, &count);
    begin_list(NULL);
    for (int i = 0; i < count; i++) put_event(&events[i]);
    end();
}

void EXPORT(world_set_paused_groups)(mote_world *world, uint32_t groups) {
    mote_world_set_paused_groups(world, groups);
}

void EXPORT(world_clear)(mote_world *world) {
    mote_world_clear(world);
}

void EXPORT(world_instances)(const mote_world *world) {
    int count = mote_world_instances(world, NULL, 0);
    mote_instance *ids = take_memory((size_t)count, sizeof *ids);
    if (!ids) return;
    mote_world_instances(world, ids, count);
    begin_list(NULL);
    for (int i = 0; i < count; i++) put_id(NULL, ids[i]);
    end();
    free(ids);
}

void EXPORT(world_costs)(mote_world *world) {
    int count = mote_world_costs(world, NULL, 0);
    mote_emitter_cost *costs = take_memory((size_t)count, sizeof *costs);
    if (!costs) return;
    mote_world_costs(world, costs, count);
    begin_list(NULL);
    for (const mote_emitter_cost *cost = costs; cost < costs + count; cost++) {
        begin_object(NULL);
        put_number("effect", (int32_t)(intptr_t)cost->effect);
        put_string("emitter", mote_effect_emitter(cost->effect, cost->emitter));
        put_number("instances", cost->instances);
        put_number("particles", cost->particles);
        put_number("budget", cost->budget);
        put_number("bytes", (double)cost->bytes);
        put_number("operations", (double)cost->operations);
        end();
    }
    end();
    free(costs);
}
