#include "sim/upkeep.h"

#include "sim/advance.h"
#include "sim/schedule.h"

/* From 1 near the camera to 0 far from it. It moves in steps, so that a camera that sways thins nothing. */
static double detail_at_distance(const mote_world *world, const instance *owner) {
    const double steps = 32;
    const mote_controls *of = &owner->controls;
    if (of->thin_to == 0 || !world->saved.has_camera) return 1;
    double offset[3];
    EACH_AXIS(axis) offset[axis] = owner->goal.position[axis] - world->saved.camera.position[axis];
    double distance = normalize3(offset);
    if (distance <= of->thin_from) return 1;
    return distance >= of->thin_to ? 0
                                   : -floor(-steps * (of->thin_to - distance) / (of->thin_to - of->thin_from)) / steps;
}

void mote_apply_look(instance *owner) {
    const mote_controls *of = &owner->controls;
    float *tint = owner->around.inputs + INSTANCE_TINT;
    memcpy(tint, of->tint, sizeof of->tint);
    tint[3] = of->opacity * (float)owner->fade;
    owner->is_watched = of->hidden || of->sleep_after > 0;
    if (tint[0] * tint[1] * tint[2] * tint[3] == 1) return;
    EACH_EMITTER(state, owner) state->particles.store->is_tinted = true;
}

void mote_apply_controls(mote_world *world, instance *owner) {
    const mote_controls *of = &owner->controls;
    mote_apply_look(owner);
    double quality = world->saved.quality * of->quality * detail_at_distance(world, owner);
    EACH_EMITTER(state, owner) state->detail.quality = state->is_off ? 0 : quality;
    set_pause(owner, PAUSED_WITH_GROUP, of->groups & world->saved.paused_groups);
    if (of->sleep_after == 0) set_pause(owner, PAUSED_ASLEEP, false);
    if (of->thin_to > 0 || of->sleep_after > 0 || owner->fade_rate > 0) world->needs_upkeep = true;
}

/* Weather lasts too long to wait for fewer births to thin it. What only the host emits is left to the host. */
static bool is_weather(const emitter *e) {
    return !e->emit.trigger_count && (e->emit.flows || e->emit.burst_count) &&
           (e->longest_life == INFINITY || e->follows_camera);
}

static void thin_to_share(cohort *c, double share) {
    mote_store_thin(c, c->living - (int)(c->living * share + 0.5));
}

/* Makes an emitter's particles as many as its quality would have made them. */
static void settle_emitter(mote_world *world, instance *owner, emitter_state *state) {
    emitter_detail *of = &state->detail;
    if (of->quality != of->settled_at) {
        if (of->lasting == 0 && of->quality < of->settled_at && !state->is_off && is_weather(emitter_of(state)))
            thin_to_share(&state->particles, of->quality / of->settled_at);
        of->wanted = burst_at_quality(of->lasting, of->quality);
        of->settled_at = of->quality;
    }
    if (of->standing > of->wanted) {
        thin_to_share(&state->particles, of->wanted / of->standing);
        of->standing = of->wanted;
    } else if (of->standing < of->wanted && !owner->around.is_stopped) {
        int64_t room = (world->options.budget - world->shop.spent) / emitter_of(state)->weight;
        int count = (int)clamp(of->wanted - of->standing, 0, (double)room);
        of->standing += count;
        if (count) mote_emit_now(world, owner, state, &(particle_arrays){.count = count});
        if (of->standing < of->wanted) world->needs_upkeep = true;
    }
}

void mote_settle_population(mote_world *world, instance *owner) {
    EACH_EMITTER(state, owner) settle_emitter(world, owner, state);
}

/* An instance that was asleep when it should have ended would stay for ever. */
static bool may_sleep(const instance *owner) {
    if (owner->around.is_stopped || !owner->around.held || owner->troupe->effect->info.reads_camera) return false;
    EACH_EMITTER(state, owner) {
        const emission *emit = &emitter_of(state)->emit;
        bool flows_on = emit->flows && emit->flows_until == INFINITY && state->plan.duration == INFINITY;
        if (state->detail.standing > 0 || (!owner->has_stopped_emitting && (emit->loop || flows_on))) return true;
    }
    return false;
}

/* Any of the frames since the last step may have shown it. With no frame, it is as it was. */
static void review_sleep(instance *owner, double dt) {
    bool is_unseen = owner->sight ? !(owner->sight & SIGHT_SHOWN) : owner->unseen_for > 0;
    owner->unseen_for = is_unseen ? owner->unseen_for + MIN(dt, 1) : 0;
    owner->sight = 0;
    set_pause(owner, PAUSED_ASLEEP, owner->unseen_for > owner->controls.sleep_after && may_sleep(owner));
}

void mote_do_upkeep(mote_world *world, double dt) {
    world->needs_upkeep = false;
    EACH_INSTANCE(owner, world) {
        if (owner->controls.sleep_after > 0) review_sleep(owner, dt);
        owner->fade -= owner->fade_rate * own_step(owner, dt);
        if (owner->fade < TIME_TOLERANCE) {
            mote_finish_instance(world, owner);
            continue;
        }
        mote_apply_controls(world, owner);
        mote_settle_population(world, owner);
    }
}
