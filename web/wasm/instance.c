/* For src/instance.ts. The world reports its own failures. */

#include "arguments.h"
#include "base/words.h"
#include "bridge.h"

#include <math.h>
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
    put_boolean("asleep", info.asleep);
    end();
}

void EXPORT(instance_why_on_cpu)(const mote_world *world, mote_instance instance) {
    const char *reason = mote_why_on_cpu(world, instance);
    if (reason)
        put_string(NULL, reason);
    else
        put_null(NULL);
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

void EXPORT(instance_get)(mote_world *world, mote_instance instance, const char *name) {
    float value[3];
    if (mote_get_parameter(world, instance, name, value) != MOTE_OK) {
        put_null(NULL);
        return;
    }
    const mote_effect *effect = mote_instance_describe(world, instance).effect;
    const mote_parameter_info *info = NULL;
    for (int i = 0; !info || !mote_word_matches(name, strlen(name), info->name); i++)
        info = mote_effect_parameter(effect, i);
    if (info->components == 1)
        put_number(NULL, value[0]);
    else
        put_floats(NULL, value, 3);
}

static void put_transform(mote_transform transform) {
    begin_object(NULL);
    put_place("position", transform.position);
    put_floats("rotation", transform.rotation, 4);
    put_number("scale", transform.scale);
    end();
}

void EXPORT(transform_from_matrix)(const double *matrix) {
    put_transform(mote_transform_from_matrix(matrix));
}

void EXPORT(instance_transform)(const mote_world *world, mote_instance instance) {
    if (mote_is_playing(world, instance))
        put_transform(mote_get_transform(world, instance));
    else
        put_null(NULL);
}

/* The defaults, for an instance that has ended. */
void EXPORT(instance_controls)(const mote_world *world, mote_instance instance) {
    mote_controls controls = mote_get_controls(world, instance);
    begin_object(NULL);
    put_floats("tint", controls.tint, 3);
    put_number("opacity", controls.opacity);
    put_boolean("hidden", controls.hidden);
    put_number("quality", controls.quality);
    put_number("thinFrom", controls.thin_from);
    put_number("thinTo", controls.thin_to);
    put_number("sleepAfter", controls.sleep_after);
    put_number("priority", controls.priority);
    put_number("groups", controls.groups);
    end();
}

void EXPORT(instance_set_controls)(mote_world *world, mote_instance instance, CONTROLS_ARGUMENTS) {
    mote_set_controls(world, instance, &(mote_controls){CONTROLS_MEMBERS});
}

/* A negative value leaves that control as it is. */
void EXPORT(instance_set_emitter)(mote_world *world, mote_instance instance, const char *name, int off, int events) {
    mote_emitter_controls controls = {name};
    if (mote_get_emitter(world, instance, &controls) != MOTE_OK) return;
    if (off >= 0) controls.off = off;
    if (events >= 0) controls.events = (unsigned)events;
    mote_set_emitter(world, instance, &controls);
}

void EXPORT(instance_fade_out)(mote_world *world, mote_instance instance, float seconds) {
    mote_fade_out(world, instance, seconds);
}

void EXPORT(instance_restart)(mote_world *world, mote_instance instance) {
    mote_restart(world, instance);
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

void EXPORT(turn_up_to)(float x, float y, float z) {
    float rotation[4];
    mote_turn_up_to(MOTE_AXES_Y_UP, (float[3]){x, y, z}, rotation);
    put_floats(NULL, rotation, 4);
}

/* `shared` is a position, a velocity and a turn, which every birth takes. NaN stands for one that is not given. */
void EXPORT(instance_emit)(mote_world *world, mote_instance instance, const char *emitter, int count,
                           const float *shared) {
    mote_particles births = {.count = count};
    float **const arrays[] = {births.position,     births.position + 1, births.position + 2, births.velocity,
                              births.velocity + 1, births.velocity + 2, births.turn,         births.turn + 1,
                              births.turn + 2,     births.turn + 3};
    enum { ARRAYS = sizeof arrays / sizeof *arrays };
    bool has_memory = true;
    for (int k = 0; k < ARRAYS && has_memory && count > 0; k++) {
        if (isnan(shared[k])) continue;
        float *array = *arrays[k] = take_memory((size_t)count, sizeof *array);
        has_memory = array != NULL;
        for (int i = 0; array && i < count; i++) array[i] = shared[k];
    }
    if (has_memory) mote_emit(world, instance, emitter, &births);
    for (int k = 0; k < ARRAYS; k++) free(*arrays[k]);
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
    size_t filled = (size_t)particles.count; /* fewer, if they come late from the GPU */
    for (size_t i = 0; i < filled * components; i++) {
        memcpy(&rows[i], &columns[i % components * count + i / components], sizeof *rows);
    }
    if (components)
        put_bytes(NULL, rows, filled * components * sizeof *rows);
    else
        put_null(NULL);
    free(columns);
}
