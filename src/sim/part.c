#include "sim/part.h"

#include "base/axes.h"
#include "base/inline.h"
#include "sim/gpu_link.h"
#include "sim/grant.h"
#include "sim/schedule.h"
#include "sim/settings.h"

/* Moves a troupe on to its emitters of the next generation. Returns whether it has any. */
static bool open_generation(troupe *of, int level) {
    const mote_effect *effect = of->effect;
    of->first = of->end = level ? of->end : effect->step_order;
    while (of->end - effect->step_order < effect->info.emitter_count && effect->emitters[*of->end].level == level)
        of->end++;
    return of->end > of->first;
}

static void follow_parents(mote_world *world, bool are_newborn) {
    for (size_t i = 0; i < world->active.count; i++) {
        instance *owner = world->active.items[i];
        const troupe *of = owner->troupe;
        for (const int *index = of->first; of->has_followers && index < of->end; index++) {
            cohort *followers = &owner->emitters[*index].particles;
            const emitter *e = followers->store->emitter;
            if (!e->follows_parent || !followers->held || followers->remote ||
                !(are_newborn || owner->around.is_stepping))
                continue;
            const cohort *parents[MAX_LIST];
            for (int k = 0; k < e->emit.trigger_count; k++)
                parents[k] = &owner->emitters[e->emit.triggers[k].parent].particles;
            mote_store_follow(followers, parents, are_newborn);
        }
    }
}

/* Returns whether any emitter is of this generation. */
static bool move_generation(mote_world *world, int level, bool is_everyone, bool *has_followers) {
    bool has_any = false;
    for (size_t i = 0; i < (is_everyone ? world->troupes.count : world->active.count); i++) {
        troupe *of = is_everyone ? world->troupes.items[i] : world->active.items[i]->troupe;
        if (!open_generation(of, level)) continue;
        has_any = true;
        *has_followers = *has_followers || (level > 0 && of->has_followers);
        for (const int *index = of->first; index < of->end; index++) {
            if (is_everyone) {
                mote_store_add_steps(&of->stores[*index]);
            } else {
                mote_store_add_step(&world->active.items[i]->emitters[*index].particles);
            }
        }
    }
    if (*has_followers) follow_parents(world, false);
    mote_stores_step(&world->shop);
    return has_any;
}

static bool is_due(const instance *owner, double moment) {
    const surroundings *around = &owner->around;
    return moment <= around->clock + TIME_TOLERANCE && around->clock > around->start && !owner->has_stopped_emitting;
}

static NEVER_INLINE void ask_of_emitter(mote_world *world, instance *owner, emitter_state *state,
                                        const host_births *emitted) {
    double now = owner->around.clock;
    if (emitted && emitted->into == state) {
        birth_run *run = ask_for_run(world, now, cycle_start(state, now), (uint64_t)emitted->arrays->count);
        if (run) run->given = emitted->arrays;
    }
    if (is_due(owner, state->plan.next_due)) mote_schedule_births(world, owner, state);
    if (!owner->why_on_cpu) {
        world->gpu->take_part(world, owner, state);
    } else if (world->asked.count || emitter_of(state)->emit.trigger_count) {
        mote_grant_births(world, owner, state);
    }
}

static inline void ask_for_births(mote_world *world, instance *owner, int level, const host_births *emitted) {
    const troupe *of = owner->troupe;
    double next_due = level ? owner->next_due : INFINITY;
    bool may_be_even =
        !PREFERS_SMALL_CODE && owner->around.is_stepping && owner->why_on_cpu && !owner->has_stopped_emitting;
    for (const int *index = of->first, *end = of->end; index < end; index++) {
        emitter_state *state = &owner->emitters[*index];
        if (may_be_even && flows_evenly(owner, state)) {
            mote_grant_even_flow(world, owner, state);
        } else {
            ask_of_emitter(world, owner, state, emitted);
        }
        next_due = MIN(next_due, state->plan.next_due);
    }
    owner->next_due = next_due;
}

void mote_tell_event(mote_world *world, const instance *owner, unsigned type, int index, double time, uint32_t id,
                     const float *state) {
    mote_event *told = add_event(world, owner, type, index, time);
    memcpy(told->color, state + SLOT_COLOR, sizeof told->color);
    told->size = state[SLOT_SIZE];
    told->id = id;
    floats_to_host_axes(world->options.axes, state + SLOT_POSITION, told->position);
    floats_to_host_axes(world->options.axes, state + SLOT_VELOCITY, told->velocity);
    floats_to_host_axes(world->options.axes, state + STATE_NORMAL, told->normal);
}

static void tell_event(mote_world *world, const instance *owner, int emitter_index, const event_run *run, int index) {
    const particle_event *event = event_at(run, index);
    float state[STATE_VARIABLES];
    mote_event_state(run, event, state);
    mote_tell_event(world, owner, run->type, emitter_index, event->time, event->id, state);
}

/* One part can give each particle of the budget a
 * birth, a death and MAX_CONTACTS collisions, so only a step of many parts can reach the limit. */
int mote_room_to_tell(mote_world *world, int wanted) {
    uint64_t most = MAX((uint64_t)world->options.budget * (2 + MAX_CONTACTS), 65536);
    int count = (int)MIN((uint64_t)wanted, most - MIN(world->untold.count, most));
    if (count < wanted) world->has_lost_events = true;
    return world_reserve(world, &world->untold, world->untold.count + (size_t)count) ? count : 0;
}

/* Emitter by emitter and type by type, which is an order that does not depend on how the particles are laid out. */
static void tell_host(mote_world *world, const instance *owner) {
    static const unsigned types[] = {MOTE_EVENT_BIRTH, MOTE_EVENT_COLLISION, MOTE_EVENT_DEATH};
    for (int place = 0; place < owner->troupe->effect->info.emitter_count; place++) {
        int index = owner->troupe->effect->step_order[place];
        for (int k = 0; k < COUNT_OF(types); k++) {
            EACH_EVENT_RUN(run, &owner->emitters[index].particles) {
                int count = run->type == (types[k] & run->source->told) ? mote_room_to_tell(world, run->count) : 0;
                for (int i = 0; i < count; i++) tell_event(world, owner, index, run, i);
            }
        }
    }
}

void mote_take_part(mote_world *world, bool is_everyone, const host_births *emitted) {
    instance **first = world->active.items, **end = first ? first + world->active.count : NULL;
    world->births_left = world->options.budget;
    bool has_followers = false;
    for (int level = 0; first < end && move_generation(world, level, is_everyone, &has_followers); level++) {
        for (instance **each = first; each < end; each++) {
            if (level == 0 && !emitted && (*each)->why_on_cpu && !is_due(*each, (*each)->next_due)) continue;
            if (end - each > LOOK_AHEAD) expect_first_emitter(each[LOOK_AHEAD]);
            ask_for_births(world, *each, level, emitted);
        }
        mote_stores_give_birth(&world->shop);
        if (has_followers) follow_parents(world, true);
    }
    for (instance **each = first; world->shop.with_events && each < end; each++) {
        if ((*each)->around.told) tell_host(world, *each);
    }
    if (world->gpu) world->gpu->end_part(world);
    mote_events_clear(&world->shop);
    world->active.count = world->holders.count = 0;
}
