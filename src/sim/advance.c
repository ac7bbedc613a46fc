#include "sim/advance.h"

#include "base/axes.h"
#include "sim/bodies.h"
#include "sim/failure.h"
#include "sim/part.h"
#include "sim/roster.h"
#include "sim/schedule.h"
#include "sim/settings.h"

static const double longest_part = 1.0 / 30, replay_step = 1.0 / 60;
static const double longest_wait_for_a_kill = 10;
static const uint64_t most_replay_work = 1U << 30;

/* The GPU counts as this many times as fast, but an emitter's passes cost it as much as this many particle steps. */
enum { GPU_SPEED = 64, GPU_PART_WORK = 4096 };

void mote_jump_to_goal(const mote_world *world, instance *owner) {
    surroundings *around = &owner->around;
    around->at = owner->goal;
    owner->is_moving = false;
    owner->has_changed = true;
    EACH_AXIS(axis) around->inputs[INSTANCE_VELOCITY + axis] = 0;
    mote_pose_inputs(&around->at, world->shop.origin, around->inputs);
    if (owner->troupe->sweeps) mote_sweep_rest(sweep_of(owner), false);
}

static void travel(const mote_world *world, instance *owner, double dt, int parts_left) {
    surroundings *around = &owner->around;
    around->from = around->at;
    around->at = mote_pose_between(&around->from, &owner->goal, 1.0 / parts_left);
    mote_pose_inputs(&around->at, world->shop.origin, around->inputs);
    around->has_turned = around->at.scale != around->from.scale;
    for (int i = 0; i < 4; i++)
        around->has_turned = around->has_turned || around->at.rotation[i] != around->from.rotation[i];
    EACH_AXIS(axis) {
        double moved = around->at.position[axis] - around->from.position[axis];
        around->inputs[INSTANCE_VELOCITY + axis] = (float)(moved / dt);
        around->has_moved = around->has_moved || moved != 0;
    }
    owner->has_changed = owner->has_changed || around->has_turned || around->has_moved;
    owner->is_moving = parts_left > 1;
}

/* Brings up to date what follows from the instance's parameters and pose. */
static void take_in_changes(mote_world *world, instance *owner) {
    EACH_EMITTER(state, owner) {
        if (owner->has_new_parameters) mote_schedule_retime(world, owner, state);
        mote_store_review(&state->particles);
    }
    if (owner->has_new_parameters) owner->next_due = 0;
    owner->has_changed = owner->has_new_parameters = false;
    owner->restless_steps = RESTLESS_STEPS;
}

/* The times that an emitter keeps for itself follow the instance's clock. */
static void set_emitter_clocks(mote_world *world, instance *owner) {
    double now = owner->around.clock;
    EACH_EMITTER(state, owner) {
        const emitter *e = emitter_of(state);
        if (e->reads_cycle_time) state->particles.inputs[EMITTER_CYCLE_TIME] = (float)(now - cycle_start(state, now));
        if (!e->trail_samples) continue;
        float longest = 0;
        for (const drawing *d = e->drawings; d < e->drawings + e->drawing_count; d++) {
            float length = d->type == DRAW_TRAIL ? (float)setting_now(world, &d->length, owner, state) : 0;
            longest = MAX(longest, length);
        }
        mote_store_plan_trails(&state->particles, longest);
    }
}

/* Makes an instance active, with a part of no length open at its clock. */
static void open_instant(mote_world *world, instance *owner, unsigned told) {
    surroundings *around = &owner->around;
    around->start = around->clock;
    around->inputs[INSTANCE_DT] = around->inputs[INSTANCE_WHOLE_STEP] = 0;
    around->is_stepping = around->has_moved = around->has_turned = false;
    around->told = told;
    world->active.items[world->active.count++] = owner;
}

/* Births on a body that has moved need to know where in the host's step they fall. */
static void note_whole_step(instance *owner, double dt, int parts_left) {
    float *inputs = owner->around.inputs;
    double end = owner->around.clock + dt * (parts_left - 1);
    inputs[INSTANCE_WHOLE_STEP] = (float)(dt * owner->parts);
    inputs[INSTANCE_STEP_END] = (float)end;
    inputs[INSTANCE_STEP_END_LOW] = (float)(end - inputs[INSTANCE_STEP_END]);
}

/* `parts_left` counts this one; with none, the instance is being played ahead where it stands. */
static void open_part(mote_world *world, instance *owner, double dt, int parts_left) {
    surroundings *around = &owner->around;
    open_instant(world, owner, parts_left ? owner->any_events : 0);
    EACH_AXIS(axis) around->inputs[INSTANCE_VELOCITY + axis] = 0;
    if (owner->is_moving && parts_left) travel(world, owner, dt, parts_left);
    if (owner->has_changed) take_in_changes(world, owner);
    if (owner->restless_steps && owner->troupe->sweeps) {
        mote_sweep_advance(sweep_of(owner), !parts_left || parts_left == owner->parts, parts_left);
        if (parts_left <= 1) owner->restless_steps--;
    }

    double added = dt - owner->clock_error;
    around->clock = around->start + added;
    owner->clock_error = (around->clock - around->start) - added;
    around->inputs[INSTANCE_CLOCK] = (float)around->clock;
    around->inputs[INSTANCE_CLOCK + 1] = (float)(around->clock - around->inputs[INSTANCE_CLOCK]);
    around->inputs[INSTANCE_DT] = (float)dt;
    if (parts_left && world->shop.scene.bodies.count) note_whole_step(owner, dt, parts_left);
    around->is_stepping = true;
    if (!(around->clock > around->start)) around->has_moved = around->has_turned = false;
    if (owner->troupe->has_clocks) set_emitter_clocks(world, owner);
}

/* Whether a stopped instance has only particles that will never go by themselves. Those that something could kill are
 * waited for, as long as some of them keep dying. */
static bool has_only_endless(instance *owner) {
    int awaited = 0;
    bool has_mortals = false;
    EACH_EMITTER(state, owner) {
        has_mortals = has_mortals || mote_store_has_mortals(&state->particles);
        if (emitter_of(state)->can_kill && emitter_of(state)->longest_life == INFINITY)
            awaited += state->particles.living;
    }
    if (awaited != owner->awaited) owner->quiet_since = owner->around.clock;
    owner->awaited = awaited;
    return !has_mortals && (!awaited || owner->around.clock - owner->quiet_since >= longest_wait_for_a_kill);
}

/* Whether nothing lives, and nothing more can be born. */
static bool is_spent(const instance *owner) {
    if (owner->around.held) return false;
    if (owner->has_stopped_emitting) return true;
    EACH_EMITTER(state, owner) {
        bool is_thinned_out = state->detail.lasting > 0 && state->detail.standing == 0;
        if (state->plan.next_due < INFINITY || is_thinned_out) return false;
    }
    return !owner->is_persistent;
}

/* Plays one instance on to a moment of its clock, with no events. */
static void replay(mote_world *world, instance *owner, double until) {
    world->work = 0;
    for (double left; (left = until - owner->around.clock) > TIME_TOLERANCE;) {
        if (owner->has_changed) take_in_changes(world, owner);
        bool is_over = is_spent(owner);
        if (!is_over && world->work > most_replay_work) {
            mote_world_warn(world,
                            "stopped playing ahead after 2^30 particle steps, short of the time that was asked for");
            break;
        }
        open_part(world, owner, is_over ? left : left < replay_step - TIME_TOLERANCE ? left : replay_step, 0);
        world->work += 64;
        EACH_EMITTER(state, owner) {
            uint64_t work = (uint64_t)state->particles.held * (uint64_t)emitter_of(state)->cost;
            world->work += owner->why_on_cpu ? 16 + work : GPU_PART_WORK + work / GPU_SPEED;
        }
        if (!is_over) mote_take_part(world, false, NULL);
        world->active.count = 0;
    }
}

void mote_start_instance(mote_world *world, instance *owner, bool tells_events) {
    surroundings *around = &owner->around;
    double prewarm = owner->troupe->effect->prewarm;
    around->clock = owner->clock_error = owner->clock_zero = owner->next_due = 0;
    owner->born = owner->dropped = 0;
    owner->awaited = 0;
    owner->began = owner->fade_rate = 0, owner->fade = 1;
    around->is_stopped = owner->has_stopped_emitting = owner->has_changed = owner->has_new_parameters = false;
    memset(around->inputs, 0, INSTANCE_TINT * sizeof *around->inputs);
    mote_pose_inputs(&around->at, world->shop.origin, around->inputs);
    EACH_AXIS(axis) around->inputs[INSTANCE_VELOCITY + axis] = prewarm > 0 ? 0 : owner->start_velocity[axis];
    if (owner->troupe->sweeps) mote_sweep_rest(sweep_of(owner), true);
    EACH_EMITTER(state, owner) {
        mote_store_restart(&state->particles, seed_of(owner, state));
        mote_schedule_start(world, owner, state);
    }
    open_instant(world, owner, tells_events && prewarm == 0 ? owner->any_events : 0);
    around->start = -1; /* so that what is due at 0 is born */
    if (owner->troupe->has_clocks) set_emitter_clocks(world, owner);
    mote_take_part(world, false, NULL);
    replay(world, owner, prewarm);
    owner->clock_zero = around->clock;
}

void mote_seek_instance(mote_world *world, instance *owner, double time) {
    if (owner->clock_zero + time < owner->around.clock - TIME_TOLERANCE) mote_start_instance(world, owner, false);
    replay(world, owner, owner->clock_zero + time);
}

void mote_emit_now(mote_world *world, instance *owner, const emitter_state *into, const particle_arrays *arrays) {
    open_instant(world, owner, owner->any_events);
    mote_take_part(world, false, &(host_births){into, arrays});
}

void mote_finish_instance(mote_world *world, instance *owner) {
    mote_event *told = owner->events & MOTE_EVENT_END && world_reserve(world, &world->untold, world->untold.count + 1)
                           ? add_event(world, owner, MOTE_EVENT_END, -1, owner->around.clock)
                           : NULL;
    if (told) {
        EACH_AXIS(axis) told->position[axis] = owner->around.inputs[FRAME_ENTRY(axis, 3)];
        floats_to_host_axes(world->options.axes, told->position, told->position);
    }
    mote_end_instance(world, owner);
}

/* Sets how many parts the instance takes the step in. With none it is as if paused, and jumps to where it was moved. */
static void plan_parts(const mote_world *world, instance *owner, double dt) {
    double length = own_step(owner, dt);
    /* So that a velocity stays finite, a step must be longer than a moment. */
    owner->parts = length < TIME_TOLERANCE               ? 0
                   : length <= longest_part * (1 + 1e-6) ? 1
                                                         : (int)(length / longest_part + 1 - 1e-6);
    owner->part_length = owner->parts > 1 ? length / owner->parts : length;
    if (!owner->parts && owner->is_moving) mote_jump_to_goal(world, owner);
}

void mote_step_instances(mote_world *world, double dt) {
    mote_scene_begin_step(&world->shop.scene, dt);
    for (int part = 0, parts = 1; part < parts; part++) {
        EACH_INSTANCE(owner, world) {
            if (part == 0) plan_parts(world, owner, dt);
            parts = MAX(parts, owner->parts);
            owner->around.is_stepping = false;
            if (part < owner->parts) open_part(world, owner, owner->part_length, owner->parts - part);
        }
        mote_take_part(world, true, NULL);
        world->shop.scene.is_sweeping = false;
    }
    /* This reads one cache line of most instances, where EACH_INSTANCE would fetch three. */
    for (size_t i = 0; i < world->roster.count; i++) {
        instance *owner = world->roster.items[i].playing;
        if (!owner || (owner->around.held && !owner->around.is_stopped)) continue;
        bool is_ending = owner->around.is_stopped && owner->fade_rate == 0; /* a fade ends at its own time */
        if (owner->parts && (is_spent(owner) || (is_ending && has_only_endless(owner))))
            mote_finish_instance(world, owner);
    }
    mote_sweep_roster(world);
}
