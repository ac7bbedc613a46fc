/* The calls on one instance. */
#include "base/axes.h"
#include "base/float_mode.h"
#include "base/words.h"
#include "sim/advance.h"
#include "sim/controls.h"
#include "sim/failure.h"
#include "sim/gpu_link.h"
#include "sim/roster.h"
#include "sim/upkeep.h"

/* The index of a parameter that can take `components`; or -1, with the world's error set. */
static int find_parameter(mote_world *world, const mote_effect *effect, const char *name, const float *values,
                          int components) {
    if (!name) name = "";
    int index = mote_names_find(&effect->parameter_names, name, strlen(name));
    if (index < 0) {
        mote_spelling spelling = {name, strlen(name)};
        for (int i = 0; i < effect->info.parameter_count; i++)
            mote_spelling_offer(&spelling, effect->parameters[i].name);
        mote_world_fail(world, MOTE_ERROR_ARGUMENT, "the effect has no parameter \"%.60s\"; %s", name,
                        mote_spelling_advice(&spelling));
        return -1;
    }
    const char *fault = components > effect->parameters[index].components ? "is a number, not a vector" : NULL;
    EACH_AXIS(k) {
        if (k < effect->parameters[index].components && !is_finite(values[k])) fault = "must be finite";
    }
    if (fault) mote_world_fail(world, MOTE_ERROR_ARGUMENT, "the parameter \"%.60s\" %s", name, fault);
    return fault ? -1 : index;
}

/* Sets the world's error, unless they are sound. */
static bool check_play(mote_world *world, const mote_effect *effect, const mote_play_options *options, pose *at) {
    mote_transform transform = {.scale = options->scale};
    memcpy(transform.position, options->position, sizeof transform.position);
    memcpy(transform.rotation, options->rotation, sizeof transform.rotation);
    const char *fault = effect ? mote_pose_from(world->options.axes, &transform, at) : "the effect is NULL";
    if (options->parameter_count > 0 && !options->parameters)
        fault = "the play options count parameters, and give none";
    if (!(fabsf(options->velocity[0]) + fabsf(options->velocity[1]) + fabsf(options->velocity[2]) <= FARTHEST))
        fault = "a velocity must be finite, and at most 1e15";
    if ((unsigned)options->simulate > MOTE_SIMULATE_AUTO) fault = "`simulate` must be a mote_simulate";
    if (!IS_CLEAR(options->reserved)) fault = RESERVED_FAULT;
    if (!fault && options->controls) fault = mote_controls_fault(options->controls);
    if (fault) mote_world_fail(world, MOTE_ERROR_ARGUMENT, "%s", fault);
    for (int i = 0; !fault && i < options->emitter_count; i++) {
        if (mote_check_emitter_controls(world, effect, options->emitters ? &options->emitters[i] : NULL) < 0)
            return false;
    }
    for (int i = 0; !fault && i < options->parameter_count; i++) {
        if (find_parameter(world, effect, options->parameters[i].name, options->parameters[i].value, 1) < 0)
            return false;
    }
    return !fault;
}

static void take_controls(mote_world *world, instance *made, const mote_play_options *options) {
    made->controls = options->controls ? *options->controls : DEFAULT_CONTROLS;
    made->fade = 1;
    made->any_events = made->events = options->events & PARTICLE_EVENTS;
    made->events |= options->events & MOTE_EVENT_END;
    EACH_EMITTER(state, made) state->particles.told = made->any_events;
    for (int i = 0; i < options->emitter_count; i++) {
        const mote_emitter_controls *given = &options->emitters[i];
        emitter_state *state = &made->emitters[mote_find_emitter(world, made->troupe->effect, given->name)];
        mote_take_emitter_controls(made, state, given->off, given->events);
    }
    mote_apply_controls(world, made);
}

mote_instance mote_play(mote_world *world, mote_effect *effect, const mote_play_options *options) {
    static const mote_play_options defaults;
    if (!options) options = &defaults;
    pose at;
    if (!world || !check_play(world, effect, options, &at)) return 0;
    instance *made = mote_add_instance(world, effect);
    if (made) {
        double velocity[3] = {options->velocity[0], options->velocity[1], options->velocity[2]};
        from_host_axes(world->options.axes, velocity, velocity);
        EACH_AXIS(axis) made->start_velocity[axis] = (float)velocity[axis];
        made->around.at = made->goal = at;
        made->around.user = options->user;
        made->time_scale = 1;
        made->seed = options->seed || options->fixed_seed ? options->seed : world->saved.plays;
        made->layer = options->layer;
        made->is_persistent = options->persistent;
        for (int i = 0; i < effect->info.parameter_count; i++) set_parameter(made, i, effect->parameters[i].value);
        for (int i = 0; i < options->parameter_count; i++) {
            const mote_parameter *given = &options->parameters[i];
            set_parameter(made, find_parameter(world, effect, given->name, given->value, 1), given->value);
        }
        float_mode host = enter_standard_floats();
        take_controls(world, made, options);
        made->simulate = options->simulate;
        bool has_place = mote_place_instance(world, made);
        if (has_place) mote_start_instance(world, made, true);
        leave_standard_floats(host);
        if (!has_place) {
            mote_end_instance(world, made);
            world->shop.memory.has_run_out = false;
            return 0;
        }
    }
    if (mote_world_check_memory(world) != MOTE_OK || !made) {
        if (made) mote_end_instance(world, made);
        return 0;
    }
    world->saved.plays++;
    return made->id;
}

mote_status mote_stop_emitting(mote_world *world, mote_instance id) {
    instance *found = mote_find_instance(world, id);
    if (found) found->has_stopped_emitting = true;
    return found ? MOTE_OK : MOTE_ERROR_ENDED;
}

mote_status mote_stop(mote_world *world, mote_instance id) {
    instance *found = mote_find_instance(world, id);
    if (found) found->around.is_stopped = true;
    return mote_stop_emitting(world, id);
}

mote_status mote_kill(mote_world *world, mote_instance id) {
    instance *found = mote_find_instance(world, id);
    if (found) mote_end_instance(world, found);
    return found ? MOTE_OK : MOTE_ERROR_ENDED;
}

mote_status mote_move(mote_world *world, mote_instance id, const mote_transform *transform) {
    instance *found = mote_find_instance(world, id);
    if (!found) return MOTE_ERROR_ENDED;
    const char *fault =
        transform ? mote_pose_from(world->options.axes, transform, &found->goal) : "the transform is NULL";
    if (fault) return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "%s", fault);
    found->is_moving = true;
    return MOTE_OK;
}

mote_status mote_teleport(mote_world *world, mote_instance id, const mote_transform *transform) {
    instance *found = mote_find_instance(world, id);
    mote_status status = mote_move(world, id, transform);
    if (!found || status != MOTE_OK) return status;
    mote_jump_to_goal(world, found);
    found->around.teleports++;
    return MOTE_OK;
}

static mote_status set_named(mote_world *world, mote_instance id, const char *name, const float values[3],
                             int components) {
    instance *found = mote_find_instance(world, id);
    if (!found) return MOTE_ERROR_ENDED;
    int index = find_parameter(world, found->troupe->effect, name, values, components);
    if (index >= 0) set_parameter(found, index, values);
    return index >= 0 ? MOTE_OK : MOTE_ERROR_ARGUMENT;
}

mote_status mote_set_number(mote_world *world, mote_instance id, const char *name, float value) {
    return set_named(world, id, name, (const float[]){value, value, value}, 1);
}

mote_status mote_set_vector(mote_world *world, mote_instance id, const char *name, float x, float y, float z) {
    return set_named(world, id, name, (const float[]){x, y, z}, 3);
}

mote_status mote_get_parameter(mote_world *world, mote_instance id, const char *name, float value[3]) {
    const instance *found = mote_find_instance(world, id);
    if (!found) return MOTE_ERROR_ENDED;
    int index = find_parameter(world, found->troupe->effect, name, (const float[3]){0}, 1);
    if (index < 0) return MOTE_ERROR_ARGUMENT;
    for (int k = 0; value && k < 3; k++) value[k] = found->around.parameters[3 * index + k];
    return MOTE_OK;
}

mote_transform mote_get_transform(const mote_world *world, mote_instance id) {
    const instance *found = mote_find_instance(world, id);
    if (!found) return (mote_transform){0};
    pose goal = found->goal;
    mote_transform made = {.scale = (float)goal.scale};
    to_host_axes(world->options.axes, goal.position, made.position);
    to_host_axes(world->options.axes, goal.rotation, goal.rotation);
    for (int i = 0; i < 4; i++) made.rotation[i] = (float)goal.rotation[i];
    return made;
}

mote_status mote_set_paused(mote_world *world, mote_instance id, bool paused) {
    instance *found = mote_find_instance(world, id);
    if (found) set_pause(found, PAUSED_BY_HOST, paused);
    return found ? MOTE_OK : MOTE_ERROR_ENDED;
}

mote_status mote_set_time_scale(mote_world *world, mote_instance id, double scale) {
    instance *found = mote_find_instance(world, id);
    if (!found) return MOTE_ERROR_ENDED;
    if (!(scale >= 0 && scale <= DBL_MAX))
        return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "a time scale must be finite, and at least 0");
    found->time_scale = scale;
    return MOTE_OK;
}

mote_status mote_seek(mote_world *world, mote_instance id, double time) {
    instance *found = mote_find_instance(world, id);
    if (!found) return MOTE_ERROR_ENDED;
    if (!(time >= 0 && time <= LATEST_TIME))
        return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "a time to seek must be from 0 to 1e9 seconds");
    float_mode host = enter_standard_floats();
    mote_seek_instance(world, found, time);
    mote_apply_look(found);
    leave_standard_floats(host);
    return mote_world_check_memory(world);
}

bool mote_is_playing(const mote_world *world, mote_instance id) {
    return mote_find_instance(world, id) != NULL;
}

mote_instance_info mote_instance_describe(const mote_world *world, mote_instance id) {
    const instance *found = mote_find_instance(world, id);
    if (!found) return (mote_instance_info){0};
    mote_instance_info info = {
        .time = found->around.clock - found->clock_zero,
        .seed = found->seed,
        .born = found->born,
        .dropped = found->dropped,
        .stopped = found->has_stopped_emitting,
        .paused = found->pauses & ~PAUSED_ASLEEP,
        .asleep = found->pauses & PAUSED_ASLEEP,
        .effect = found->troupe->effect,
        .user = found->around.user,
    };
    EACH_EMITTER(state, found) info.particles += state->particles.living;
    return info;
}
