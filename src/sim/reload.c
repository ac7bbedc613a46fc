/* Swapping an edited effect under the instances that play it. Each is built again beside the old one. */
#include "base/float_mode.h"
#include "sim/advance.h"
#include "sim/budget.h"
#include "sim/controls.h"
#include "sim/failure.h"
#include "sim/gpu_link.h"
#include "sim/roster.h"
#include "sim/schedule.h"
#include "sim/upkeep.h"

static int find_name(const name_table *names, const char *name) {
    return mote_names_find(names, name, strlen(name));
}

/* Returns whether any that the old instance had has a new value. */
static bool carry_parameters(instance *made, const instance *old) {
    const mote_effect *edited = made->troupe->effect, *was = old->troupe->effect;
    bool has_changed = false;
    for (int i = 0; i < edited->info.parameter_count; i++) {
        const mote_parameter_info *of = &edited->parameters[i];
        int index = find_name(&was->parameter_names, of->name);
        const float *had = index < 0 ? of->value : old->around.parameters + (size_t)3 * (size_t)index;
        bool was_set = false;
        EACH_AXIS(k) was_set = was_set || (index >= 0 && had[k] != was->parameters[index].value[k]);
        set_parameter(made, i, was_set ? had : of->value);
        EACH_AXIS(k) has_changed = has_changed || made->around.parameters[3 * i + k] != had[k];
    }
    return has_changed;
}

static bool counts_on_parameters(const emitter *e) {
    bool counts = e->reads_parameters_at_birth;
    for (int i = 0; i < e->emit.burst_count; i++) counts = counts || e->emit.bursts[i].count.varying;
    return counts;
}

/* Particles that can never die would hide an edit of their birth for ever, so they are born again. */
static void carry_emitter(mote_world *world, instance *made, emitter_state *state, emitter_state *old,
                          bool has_new_parameters) {
    const emitter *e = emitter_of(state);
    bool is_same = old && e->birth_hash == emitter_of(old)->birth_hash &&
                   e->is_enabled == emitter_of(old)->is_enabled &&
                   e->emit.burst_count == emitter_of(old)->emit.burst_count;
    if (is_same) {
        state->plan = old->plan;
        memcpy(state->bursts, old->bursts, (size_t)e->emit.burst_count * sizeof *state->bursts);
        state->detail = old->detail;
    }
    bool is_born_alike =
        is_same && !(has_new_parameters && counts_on_parameters(e)) && (old->detail.lasting == 0 || is_lasting(e));
    if (!is_born_alike) mote_schedule_catch_up(world, made, state);
    mote_take_emitter_controls(made, state, old && old->is_off, old ? old->particles.told : 0);
    if (!old) return;
    bool may_keep = is_born_alike || (old->detail.lasting == 0 && state->detail.lasting == 0);
    if (may_keep && mote_store_adopt(&state->particles, &old->particles)) {
        state->plan.births = old->plan.births;
        state->plan.owed = old->plan.owed;
        state->detail.settled_at = old->detail.settled_at;
    } else {
        state->detail.standing = 0;
        state->plan.births = state->detail.lasting > 0 ? 0 : old->plan.births;
    }
}

static void carry_instance(mote_world *world, instance *made, instance *old) {
    troupe *own = made->troupe;
    surroundings empty = made->around;
    *made = *old;
    made->troupe = own;
    made->around.held = 0;
    made->around.parameter_numbers = empty.parameter_numbers;
    made->around.parameters = empty.parameters, made->around.sweep = empty.sweep;
    bool has_new_parameters = carry_parameters(made, old);
    made->has_changed = made->has_new_parameters = true;
    made->next_due = 0;
    if (own->sweeps) mote_sweep_rest(sweep_of(made), true);
    mote_place_instance(world, made); /* if the GPU cannot play the edit, that is reported, and the CPU does */
    EACH_EMITTER(state, made) {
        int index = find_name(&old->troupe->effect->emitter_names, emitter_of(state)->name);
        mote_store_restart(&state->particles, seed_of(made, state));
        carry_emitter(world, made, state, index < 0 ? NULL : &old->emitters[index], has_new_parameters);
    }
    mote_apply_controls(world, made);
}

/* The events that wait for the next step name their emitters by index. */
static void renumber_events(mote_world *world, const mote_effect *effect, const mote_effect *edited) {
    size_t kept = 0;
    for (size_t i = 0; i < world->untold.count; i++) {
        mote_event *event = &world->untold.items[i];
        const instance *owner = mote_find_instance(world, event->instance);
        if (owner && owner->was_reloaded) {
            const char *name = mote_effect_emitter(effect, event->emitter);
            event->emitter = name ? find_name(&edited->emitter_names, name) : -1;
        }
        if (event->emitter >= 0) memmove(&world->untold.items[kept++], event, sizeof *event);
    }
    world->untold.count = kept;
}

mote_status mote_world_reload(mote_world *world, const mote_effect *effect, mote_effect *edited) {
    if (!world || !effect || !edited) return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "an effect is NULL");
    float_mode host = enter_standard_floats();
    mote_effect *held = NULL; /* since its last instance may be its last holder */
    for (roster_entry *entry = world->roster.items; entry && entry < world->roster.items + world->roster.count;
         entry++) {
        instance *old = entry->playing;
        if (old) old->was_reloaded = false;
        if (!old || old->troupe->effect != effect || effect == edited) continue;
        instance *made = mote_make_instance(world, edited);
        if (!made) continue;
        if (!held) mote_effect_hold(held = old->troupe->effect);
        carry_instance(world, made, old);
        made->was_reloaded = true;
        entry->playing = made;
        mote_free_instance(world, old);
    }
    if (held) renumber_events(world, held, edited);
    mote_effect_release(held);
    mote_keep_to_budget(world);
    /* So that no frame goes without those that are born again. */
    EACH_INSTANCE(owner, world) {
        if (owner->was_reloaded) mote_settle_population(world, owner);
    }
    leave_standard_floats(host);
    return mote_world_check_memory(world);
}
