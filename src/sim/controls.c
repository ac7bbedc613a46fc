/* The calls that set the controls of an instance, or of a whole world. */
#include "sim/controls.h"

#include "base/float_mode.h"
#include "base/words.h"
#include "sim/failure.h"
#include "sim/roster.h"
#include "sim/schedule.h"
#include "sim/upkeep.h"

mote_controls mote_default_controls(void) {
    return DEFAULT_CONTROLS;
}

const char *mote_controls_fault(const mote_controls *of) {
    if (!of) return "the controls are NULL";
    const float shares[] = {of->tint[0], of->tint[1], of->tint[2], of->opacity, of->quality};
    for (int i = 0; i < COUNT_OF(shares); i++) {
        if (!is_within(shares[i], 0, 1)) return "a tint, an opacity and a quality must be from 0 to 1";
    }
    if (!is_within(of->thin_to, 0, FLT_MAX) || !is_within(of->thin_from, 0, of->thin_to > 0 ? of->thin_to : FLT_MAX))
        return "the distances to thin between must be finite, at least 0, and in order";
    if (!(of->sleep_after >= 0)) return "the time to sleep after must be at least 0";
    return IS_CLEAR(of->reserved) ? NULL : RESERVED_FAULT;
}

mote_controls mote_get_controls(const mote_world *world, mote_instance id) {
    const instance *found = mote_find_instance(world, id);
    return found ? found->controls : DEFAULT_CONTROLS;
}

static mote_status apply(mote_world *world, instance *owner) {
    float_mode host = enter_standard_floats();
    mote_apply_controls(world, owner);
    leave_standard_floats(host);
    return MOTE_OK;
}

mote_status mote_set_controls(mote_world *world, mote_instance id, const mote_controls *controls) {
    instance *found = mote_find_instance(world, id);
    if (!found) return MOTE_ERROR_ENDED;
    const char *fault = mote_controls_fault(controls);
    if (fault) return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "%s", fault);
    found->controls = *controls;
    world->needs_upkeep = true;
    return apply(world, found);
}

int mote_find_emitter(mote_world *world, const mote_effect *effect, const char *name) {
    if (!name) name = "";
    int index = mote_names_find(&effect->emitter_names, name, strlen(name));
    if (index >= 0) return index;
    mote_spelling spelling = {name, strlen(name)};
    for (int i = 0; i < effect->info.emitter_count; i++) mote_spelling_offer(&spelling, effect->emitters[i].name);
    mote_world_fail(world, MOTE_ERROR_ARGUMENT, "the effect has no emitter \"%.60s\"; %s", name,
                    mote_spelling_advice(&spelling));
    return -1;
}

int mote_check_emitter_controls(mote_world *world, const mote_effect *effect, const mote_emitter_controls *controls) {
    if (controls && IS_CLEAR(controls->reserved)) return mote_find_emitter(world, effect, controls->name);
    mote_world_fail(world, MOTE_ERROR_ARGUMENT, "%s", controls ? RESERVED_FAULT : "an emitter's controls are NULL");
    return -1;
}

void mote_take_emitter_controls(instance *owner, emitter_state *state, bool is_off, unsigned events) {
    state->is_off = is_off;
    state->particles.told = (uint8_t)((owner->events | events) & PARTICLE_EVENTS);
    owner->any_events |= state->particles.told;
}

mote_status mote_get_emitter(mote_world *world, mote_instance id, mote_emitter_controls *controls) {
    const instance *found = mote_find_instance(world, id);
    if (!found) return MOTE_ERROR_ENDED;
    int index = mote_check_emitter_controls(world, found->troupe->effect, controls);
    if (index < 0) return MOTE_ERROR_ARGUMENT;
    controls->off = found->emitters[index].is_off;
    controls->events = found->emitters[index].particles.told;
    return MOTE_OK;
}

mote_status mote_set_emitter(mote_world *world, mote_instance id, const mote_emitter_controls *controls) {
    instance *found = mote_find_instance(world, id);
    if (!found) return MOTE_ERROR_ENDED;
    int index = mote_check_emitter_controls(world, found->troupe->effect, controls);
    if (index < 0) return MOTE_ERROR_ARGUMENT;
    mote_take_emitter_controls(found, &found->emitters[index], controls->off, controls->events);
    world->needs_upkeep = true;
    return apply(world, found);
}

mote_status mote_fade_out(mote_world *world, mote_instance id, float seconds) {
    instance *found = mote_find_instance(world, id);
    if (!found) return MOTE_ERROR_ENDED;
    if (!is_within(seconds, 0, FLT_MAX))
        return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "a fade must be a finite number of seconds, and at least 0");
    found->around.is_stopped = found->has_stopped_emitting = true;
    if (seconds < TIME_TOLERANCE) found->fade = 0;
    found->fade_rate = found->fade / MAX(seconds, TIME_TOLERANCE);
    world->needs_upkeep = true;
    return apply(world, found);
}

mote_status mote_restart(mote_world *world, mote_instance id) {
    instance *found = mote_find_instance(world, id);
    if (!found) return MOTE_ERROR_ENDED;
    found->around.is_stopped = found->has_stopped_emitting = false;
    found->fade = 1, found->fade_rate = 0, found->awaited = 0, found->next_due = 0;
    found->began = found->around.clock;
    float_mode host = enter_standard_floats();
    EACH_EMITTER(state, found) {
        if (state->detail.lasting > 0) mote_store_thin(&state->particles, state->particles.living);
        uint64_t births = state->plan.births;
        mote_schedule_start(world, found, state);
        state->plan.births = births;
    }
    leave_standard_floats(host);
    world->shop.memory.has_run_out = false; /* whatever could not be moved is as good where it is */
    return apply(world, found);
}

static mote_status apply_to_all(mote_world *world) {
    world->needs_upkeep = true;
    EACH_INSTANCE(owner, world) apply(world, owner);
    return MOTE_OK;
}

mote_status mote_world_set_quality(mote_world *world, float quality) {
    if (!world || !(quality >= 0 && quality <= 1))
        return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "a quality must be from 0 to 1");
    if (quality == world->saved.quality) return MOTE_OK;
    world->saved.quality = quality;
    return apply_to_all(world);
}

mote_status mote_world_set_paused_groups(mote_world *world, uint32_t groups) {
    if (!world) return MOTE_ERROR_ARGUMENT;
    if (groups == world->saved.paused_groups) return MOTE_OK;
    world->saved.paused_groups = groups;
    return apply_to_all(world);
}
