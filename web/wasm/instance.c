/* For src/instance.ts. The world reports its own failures. */

#include "arguments.h"
#include "bridge.h"

#include <stdlib.h>
#include <string.h>

bool EXPORT(instance_playing)(const mote_world *world, mote_instance instance) {
    return mote_is_playing(world, instance);
}

void EXPORT(instance_describe)(const mote_world *world, mote_instance instance) {
    if (!mote_is_playing(world, instance)) {
        put_null(NULL);
        return;
    }
    mote_instance_info info = mote_instance_describe(world, instance);
    begin_object(NULL);
    put_number("time", info.time);
    put_number("particles", info.particles);
    put_number("seed", info.seed);
    put_number("born", (double)info.born);
    put_number("dropped", (double)info.dropped);
    put_boolean("stopped", info.stopped);
    put_boolean("paused", info.paused);
    end();
}

void EXPORT(instance_bounds)(mote_world *world, mote_instance instance) {
    mote_box box;
    if (!mote_instance_bounds(world, instance, &box)) {
        put_null(NULL);
        return;
    }
    begin_object(NULL);
    put_place("min", box.min);
    put_place("max", box.max);
    end();
}

void EXPORT(instance_set_number)(mote_world *world, mote_instance instance, const char *name, float value) {
    mote_set_number(world, instance, name, value);
}

void EXPORT(instance_set_vector)(mote_world *world, mote_instance instance, const char *name, float x, float y,
                                 float z) {
    mote_set_vector(world, instance, name, x, y, z);
}

void EXPORT(instance_place)(mote_world *world, mote_instance instance, bool at_once, TRANSFORM_ARGUMENTS) {
    (at_once ? mote_teleport : mote_move)(world, instance, &(mote_transform){TRANSFORM_MEMBERS});
}

void EXPORT(instance_set_paused)(mote_world *world, mote_instance instance, bool paused) {
    mote_set_paused(world, instance, paused);
}

void EXPORT(instance_set_time_scale)(mote_world *world, mote_instance instance, double scale) {
    mote_set_time_scale(world, instance, scale);
}

void EXPORT(instance_seek)(mote_world *world, mote_instance instance, double time) {
    mote_seek(world, instance, time);
}

void EXPORT(instance_stop)(mote_world *world, mote_instance instance) {
    mote_stop(world, instance);
}

void EXPORT(instance_stop_emitting)(mote_world *world, mote_instance instance) {
    mote_stop_emitting(world, instance);
}

void EXPORT(instance_kill)(mote_world *world, mote_instance instance) {
    mote_kill(world, instance);
}

int EXPORT(instance_count)(const mote_world *world, mote_instance instance, const char *emitter) {
    return mote_count_particles(world, instance, emitter);
}

void EXPORT(instance_emit)(mote_world *world, mote_instance instance, const char *emitter, int count) {
    mote_emit(world, instance, emitter, &(mote_particles){.count = count});
}

/* Points the attribute's arrays into `columns`, one after another, and returns how many it has; 0 for no attribute. */
static int aim(mote_particles *particles, const char *attribute, float *columns) {
#define MEMBER(name, components) #name, offsetof(mote_particles, name), components
    static const struct {
        const char *name;
        size_t offset;
        int components;
    } members[] = {
        {MEMBER(id, 1)},       {MEMBER(age, 1)},    {MEMBER(life, 1)},    {MEMBER(position, 3)}, {MEMBER(velocity, 3)},
        {MEMBER(size, 3)},     {MEMBER(color, 3)},  {MEMBER(opacity, 1)}, {MEMBER(angle, 1)},    {MEMBER(spin, 1)},
        {MEMBER(rotation, 3)}, {MEMBER(tumble, 3)}, {MEMBER(mass, 1)},    {MEMBER(radius, 1)},   {MEMBER(frame, 1)},
    };
    for (size_t i = 0; i < sizeof members / sizeof *members; i++) {
        if (strcmp(attribute, members[i].name) != 0) continue;
        for (int component = 0; component < members[i].components; component++) {
            float *column = columns + (size_t)component * (size_t)particles->count;
            memcpy((char *)particles + members[i].offset + component * sizeof column, &column, sizeof column);
        }
        return members[i].components;
    }
    return 0;
}

/* Gives the components of each particle in a row, or null for an unknown attribute. */
void EXPORT(instance_read)(mote_world *world, mote_instance instance, const char *emitter, const char *attribute) {
    mote_particles particles = {.count = mote_count_particles(world, instance, emitter)};
    size_t count = (size_t)particles.count;
    float *columns = take_memory(count, 6 * sizeof *columns);
    if (!columns) return;
    float *rows = columns + 3 * count;
    size_t components = (size_t)aim(&particles, attribute, columns);
    mote_read_particles(world, instance, emitter, &particles);
    for (size_t i = 0; i < count * components; i++) {
        memcpy(&rows[i], &columns[i % components * count + i / components], sizeof *rows);
    }
    if (components)
        put_bytes(NULL, rows, count * components * sizeof *rows);
    else
        put_null(NULL);
    free(columns);
}
