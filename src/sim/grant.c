#include "sim/grant.h"

#include "sim/budget.h"
#include "sim/schedule.h"
#include "sim/settings.h"
#include "store/early.h"

typedef struct {
    mote_world *world;
    const instance *owner;
    emitter_state *state;
    const emitter *emitter;
    uint64_t asked; /* in all */
    int room, born;
    int outdated; /* the first births, which later ones of this part would replace at once */
} grant;

/* A flow of particles that have no life would fill its capacity at any quality, so that is lowered too. */
double mote_capacity_of(mote_world *world, const instance *owner, const emitter_state *state) {
    const emitter *e = emitter_of(state);
    double capacity = setting_now(world, &e->emit.capacity, owner, state);
    double quality = state->detail.quality;
    bool is_lowered = quality < 1 && quality > 0 && e->emit.flows && e->longest_life == INFINITY;
    return is_lowered ? burst_at_quality(capacity, quality) : capacity;
}

static inline int room_for_births(mote_world *world, const instance *owner, const emitter_state *state) {
    const emitter *e = emitter_of(state);
    int64_t budget = MAX(MIN(world->options.budget - world->shop.spent, world->births_left), 0);
    if (e->weight > 1) budget /= e->weight;
    if (!PREFERS_SMALL_CODE && !e->emit.capacity.varying && e->emit.capacity.constant == INFINITY) return (int)budget;
    return (int)clamp(mote_capacity_of(world, owner, state) - state->particles.living, 0, (double)budget);
}

static birth_run answer_event(const grant *g, const trigger *from, const event_run *events,
                              const particle_event *event) {
    birth_run run = {event->time, .count = event->births, .trigger = from, .events = events, .event = event};
    run.cycle_start = cycle_start(g->state, event->time);
    if (from->on == EVENT_ALIVE) run.spacing = ((const alive_event *)event)->spacing;
    if (from->on == EVENT_ALIVE || !event->births) return run;
    setting_moment at = {event->time, event->time - run.cycle_start};
    if (from->count.varying) {
        at.key = mote_child_seed(&g->state->particles, from, event);
        mote_load_parent(mote_own_worker(&g->world->shop), &g->state->particles, from, events, event);
    }
    run.count = (uint64_t)clamp(setting_at(g->world, &from->count, g->owner, at), 0, MAX_COUNT);
    return run;
}

/* An event's births get a run of their own only if some of them may fit. The others are just counted. */
static void ask_for_children(grant *g) {
    const emission *emit = &g->emitter->emit;
    uint64_t children = 0;
    for (const trigger *from = emit->triggers; from < emit->triggers + emit->trigger_count; from++) {
        EACH_EVENT_RUN(events, &g->owner->emitters[from->parent].particles) {
            if (events->type != from->on || (from->on == EVENT_ALIVE && events->listener != from->listener)) continue;
            for (int i = 0; i < events->count; i++) {
                birth_run run = answer_event(g, from, events, event_at(events, i));
                if (run.count && children < (uint64_t)g->room + (uint64_t)g->outdated)
                    world_push(g->world, &g->world->asked, (asked_births){run});
                children += run.count;
            }
            g->world->work += 4 * (uint64_t)events->count;
        }
    }
    g->asked += children;
}

/* How many a steady rate will keep alive, up to a page. Starting with room for those spares moving them as they grow.
 */
static int steady_count(const grant *g, const birth_run *run) {
    if (run->spacing == 0 || run->trigger) return 0;
    double seconds =
        g->emitter->emit.loop ? g->emitter->longest_life : MIN(g->emitter->longest_life, g->state->plan.duration);
    return is_finite(seconds) ? (int)clamp(seconds / run->spacing, 0, PAGE) : 0;
}

/* Numbers the next `count` births of a run, and passes on those that fit. */
static void take(grant *g, asked_births *from, uint64_t count) {
    cohort *c = &g->state->particles;
    if (g->outdated) {
        int passed = (int)MIN(count, (uint64_t)g->outdated);
        g->outdated -= passed, count -= (uint64_t)passed;
        from->granted += (uint32_t)passed, g->state->plan.births += (uint64_t)passed;
    }
    int wanted = (int)MIN(count, (uint64_t)(g->room - g->born));
    int expected = MAX(g->room - g->born, c->held ? 0 : steady_count(g, &from->run));
    int placed =
        wanted ? mote_store_add_births(c, &from->run, from->granted, wanted, (uint32_t)g->state->plan.births, expected)
               : 0;
    g->born += placed;
    if (placed < wanted) g->room = g->born;
    from->granted += (uint32_t)wanted;
    g->state->plan.births += count;
}

/* Moments are compared on a grid that no frame rate moves, and that no round number falls on the edge of. So births
 * that are meant to be at one moment are, and they keep their parents' order. */
static uint32_t moment_key(const surroundings *around, double moment) {
    const double ticks = 1 << 24, offset = 0.3183;
    return (uint32_t)clamp(floor(moment * ticks + offset) - floor(around->start * ticks) + 1, 0, UINT32_MAX);
}

/* Lists the runs by their moments: a burst once, and any other run once for each birth that could fit. */
static const sort_entry *order_births(const grant *g, size_t *count) {
    mote_world *world = g->world;
    const surroundings *around = &g->owner->around;
    uint64_t left = (uint64_t)g->room + (uint64_t)g->outdated;
    world->sorting.count = 0;
    for (uint32_t i = 0; i < world->asked.count; i++) {
        const birth_run *run = &world->asked.items[i].run;
        uint32_t entries = run->spacing == 0 ? 1 : (uint32_t)MIN(run->count, left);
        if (run->spacing != 0) left -= entries;
        if (!world_reserve(world, &world->sorting, 2 * (world->sorting.count + entries))) break;
        for (uint32_t k = 0; k < entries; k++)
            world->sorting.items[world->sorting.count++] =
                (sort_entry){moment_key(around, moment_of_birth(run, k, around->clock)), i};
    }
    *count = world->sorting.count;
    world->sorting.count = 0;
    return mote_sort(world->sorting.items, *count);
}

/* Children are numbered by their moments, whichever parent they came from. */
static void take_in_order(grant *g) {
    size_t count = 0;
    const sort_entry *order = order_births(g, &count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        asked_births *from = &g->world->asked.items[order[first].value];
        while (end < count && order[end].value == order[first].value) end++;
        take(g, from, from->run.spacing == 0 ? from->run.count : end - first);
    }
}

/* For births that do not all fit: ends the emitter's oldest if it replaces them, and has other instances give way.
 * Returns whether that changes which are born. */
static bool make_room(grant *g) {
    mote_world *world = g->world;
    const emitter *e = g->emitter;
    cohort *c = &g->state->particles;
    int64_t capacity = (int64_t)MIN(mote_capacity_of(g->world, g->owner, g->state), INT32_MAX),
            most = MIN(capacity, world->births_left / e->weight);
    int64_t wanted = (int64_t)MIN(g->asked, (uint64_t)most);
    if (e->replaces && wanted && c->living + wanted > capacity)
        mote_store_end_oldest(c, (int)(c->living + wanted - capacity));
    int64_t needed = MIN(wanted, capacity - c->living) * e->weight - world->options.budget;
    if (needed + world->shop.spent > 0) mote_claim_budget(world, g->owner, needed + world->shop.spent);
    /* A trail would go on holding its share of the budget while it drained. */
    if (e->replaces && !e->trail_samples && needed + world->shop.spent > 0)
        mote_store_end_oldest(c, (int)((needed + world->shop.spent + e->weight - 1) / e->weight));
    int before = g->room;
    g->room = room_for_births(world, g->owner, g->state);
    uint64_t surplus = g->asked - MIN(g->asked, (uint64_t)g->room);
    if (e->replaces && g->room) g->outdated = (int)MIN(surplus, (uint64_t)world->options.budget);
    return g->room > before || g->outdated;
}

static inline void count_births(mote_world *world, instance *owner, const emitter *e, uint64_t asked, uint64_t born) {
    world->births_left -= (int64_t)born * e->weight;
    world->work += 4 * born * (uint64_t)e->cost;
    owner->born += born, world->saved.born += born;
    if (born < asked) owner->dropped += asked - born, world->saved.dropped += asked - born;
}

void mote_grant_births(mote_world *world, instance *owner, emitter_state *state) {
    grant g = {world, owner, state, emitter_of(state)};
    uint64_t first_number = state->plan.births;
    g.room = room_for_births(world, owner, state);
    for (size_t i = 0; i < world->asked.count; i++) g.asked += world->asked.items[i].run.count;
    size_t own_runs = world->asked.count;
    uint64_t own_births = g.asked;
    bool has_parents = g.emitter->emit.trigger_count && !state->is_off;
    if (has_parents) ask_for_children(&g);
    if ((uint64_t)g.room < g.asked && make_room(&g) && has_parents) {
        world->asked.count = own_runs, g.asked = own_births;
        ask_for_children(&g);
    }
    if ((uint64_t)g.room > g.asked) g.room = (int)g.asked;
    if (has_parents && world->asked.count > 1) {
        if (g.room) take_in_order(&g);
    } else {
        for (size_t i = 0; i < world->asked.count; i++)
            take(&g, &world->asked.items[i], world->asked.items[i].run.count);
    }
    world->asked.count = 0;
    state->plan.births = first_number + g.asked;
    count_births(world, owner, g.emitter, g.asked, (uint64_t)g.born);
}

static NEVER_INLINE void grant_flow(mote_world *world, instance *owner, emitter_state *state, birth_run run,
                                    bool fits) {
    if (!fits) {
        if (world_push(world, &world->asked, (asked_births){run})) mote_grant_births(world, owner, state);
        return;
    }
    int born = mote_store_add_flow(&state->particles, &run, (uint32_t)state->plan.births);
    state->plan.births += run.count;
    count_births(world, owner, emitter_of(state), run.count, (uint64_t)born);
}

void mote_grant_even_flow(mote_world *world, instance *owner, emitter_state *state) {
    birth_run run = even_flow(owner, state);
    world->work += burst_search_work(&emitter_of(state)->emit);
    if (!run.count) return;
    bool fits = state->particles.held && run.count <= (uint64_t)room_for_births(world, owner, state);
    if (fits && store_add_single(&state->particles, &run, (uint32_t)state->plan.births)) {
        state->plan.births++;
        count_births(world, owner, emitter_of(state), 1, 1);
    } else {
        /* Built anew, so that only this rare branch needs the run in memory. */
        grant_flow(world, owner, state,
                   (birth_run){run.start, run.lead, run.spacing, run.rate, 0, run.cycle_start, run.count}, fits);
    }
}
