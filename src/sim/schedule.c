/* When births fall within a part of a step. Moments come from the clock and from running totals, and never from the
 * step's length, so they are the same at any frame rate. */
#include "base/hash.h"
#include "sim/step.h"

/* Far beyond any budget, and low enough that a count stays exact in a double. */
static const double highest_rate = 1e12;

/* One cycle of one emitter. Its times are from the cycle's start. */
typedef struct {
    mote_world *world;
    instance *owner;
    emitter_state *state;
    double number, start, duration;
    double speed; /* of the instance */
} cycle;

static double rate_at(const cycle *c, double time) {
    const emission *emit = &c->state->rules->emit;
    setting_moment at = {c->start + time, time, hash_mix(c->owner->saved.seed)};
    double rate = setting_at(c->world, &emit->rate, c->owner, at);
    if (c->speed > 0) rate += c->speed * setting_at(c->world, &emit->per_distance, c->owner, at);
    return MIN(rate * c->world->saved.quality, highest_rate);
}

static void flow_evenly(const cycle *c, double from, double to) {
    /* A line through these two points has the same integral as any cubic through them. */
    const double gauss_point = 0.21132486540518713;
    double length = to - from, mean = rate_at(c, from + length * gauss_point), slope = 0;
    if (c->state->rules->emit.rate_is_timed) {
        double later = rate_at(c, to - length * gauss_point);
        slope = (later - mean) / (length * (1 - 2 * gauss_point));
        mean = (mean + later) / 2;
        slope = clamp(slope, -2 * mean / length, 2 * mean / length);
    }
    double *owed = &c->state->saved.owed, lead = 0.5 - *owed;
    *owed += mean * length;
    if (*owed < 0.5 - TIME_TOLERANCE || !(mean > 0)) return;
    double births = floor(*owed + 0.5 + TIME_TOLERANCE);
    *owed -= births;
    birth_run run = {c->start + from, MAX(lead, 0), 1 / mean,        mean - slope * length / 2,
                     slope,           c->start,     (uint64_t)births};
    world_push(c->world, &c->world->runs, run);
}

/* A curve whose keys could be anywhere is followed a millisecond at a time, on a grid that no frame rate moves. */
static void flow_between_bends(const cycle *c, double from, double to) {
    for (int64_t tick = (int64_t)(from * 1000) + 1; c->state->rules->emit.has_other_bends; tick++) {
        double next = (double)tick / 1000;
        if (next >= to) break;
        if (next > from) flow_evenly(c, from, next);
        from = next;
    }
    flow_evenly(c, from, to);
}

static void flow(const cycle *c, double from, double to) {
    const emission *emit = &c->state->rules->emit;
    from = MAX(from, 0);
    to = MIN(to, c->duration);
    if (!emit->flows || to <= from) return;
    int bend = 0;
    for (int end = emit->bend_count; bend < end;) {
        int middle = (bend + end) / 2;
        if (emit->bends[middle] <= from) {
            bend = middle + 1;
        } else {
            end = middle;
        }
    }
    for (; bend < emit->bend_count && emit->bends[bend] < to; bend++) {
        if (emit->bends[bend] > from) flow_between_bends(c, from, emit->bends[bend]);
        from = emit->bends[bend];
        c->world->work += 16;
    }
    flow_between_bends(c, from, to);
}

typedef struct {
    double time, interval, count; /* of the firings within one cycle */
} burst_times;

static burst_times times_of(mote_world *world, const instance *owner, const burst *of, double duration) {
    burst_times times = {steady_setting(world, &of->time, owner), steady_setting(world, &of->interval, owner)};
    double repeat = steady_setting(world, &of->repeat, owner), room = duration - TIME_TOLERANCE - times.time;
    double fit = room <= 0 ? times.time == 0 : repeat > 1 ? floor(room / times.interval) + 1 : 1;
    times.count = MIN(repeat, fit);
    return times;
}

static uint32_t fired_by(const burst_times *times, double time) {
    double since = time + TIME_TOLERANCE - times->time;
    return (uint32_t)(since < 0           ? 0
                      : times->count <= 1 ? times->count
                                          : MIN(floor(since / times->interval) + 1, times->count));
}

/* Lists the firings from just after `from` up to `to`, and returns them in order of time. */
static const sort_entry *list_firings(const cycle *c, double from, double to) {
    mote_world *world = c->world;
    const emission *emit = &c->state->rules->emit;
    world->firings.count = 0;
    for (int i = 0; i < emit->burst_count; i++) {
        burst_times times = times_of(world, c->owner, &emit->bursts[i], c->duration);
        for (uint32_t repeat = fired_by(&times, from), end = fired_by(&times, to); repeat < end; repeat++) {
            world_push(world, &world->firings, (burst_firing){times.time + repeat * times.interval, i, repeat});
        }
    }
    world->work += 4 * (uint64_t)emit->burst_count + 16 * world->firings.count;
    if (!world_reserve(world, &world->sorting, 2 * world->firings.count)) world->firings.count = 0;
    for (uint32_t i = 0; i < world->firings.count; i++) {
        world->sorting.items[i] = (sort_entry){sort_key((float)(world->firings.items[i].time - MAX(from, 0))), i};
    }
    return mote_sort(world->sorting.items, world->firings.count);
}

static void fire(const cycle *c, const burst_firing *firing) {
    uint32_t key = hash_join(float_bits(c->state->saved.inputs[EMITTER_SEED]), (uint32_t)firing->burst);
    key = hash_join(hash_join(key, (uint32_t)(uint64_t)c->number), firing->repeat);
    const setting *wanted = &c->state->rules->emit.bursts[firing->burst].count;
    double count = setting_at(c->world, wanted, c->owner, (setting_moment){c->start + firing->time, firing->time, key});
    double quality = c->world->saved.quality;
    if (!(count >= 1) || quality == 0) return;
    count = MAX(floor(count * quality + 0.5), 1);
    world_push(c->world, &c->world->runs,
               (birth_run){c->start + firing->time, .cycle_start = c->start, .count = (uint64_t)count});
}

static double duration_of(mote_world *world, const instance *owner, const emission *emit) {
    double duration = steady_setting(world, &emit->duration, owner);
    return emit->loop ? MAX(duration, SHORTEST_PERIOD) : duration;
}

void mote_schedule_own(mote_world *world, instance *owner, emitter_state *state) {
    const emission *emit = &state->rules->emit;
    double delay = steady_setting(world, &emit->delay, owner), start = owner->start, end = owner->saved.clock;
    cycle c = {world, owner, state, 0, delay, duration_of(world, owner, emit)};
    if (owner->has_moved) {
        double travel[3];
        EACH_AXIS(axis) travel[axis] = owner->saved.at.position[axis] - owner->from.position[axis];
        c.speed = normalize3(travel) / (end - start);
    }
    if (emit->loop && start > delay) c.number = floor((start - delay) / c.duration);
    do {
        if (emit->loop) c.start = delay + c.number * c.duration;
        double from = start - c.start, to = end - c.start;
        if (to + TIME_TOLERANCE < 0) return;
        const sort_entry *order = emit->burst_count ? list_firings(&c, from, to) : NULL;
        for (size_t i = 0; order && i < world->firings.count; i++) {
            const burst_firing *firing = &world->firings.items[order[i].value];
            double at = clamp(firing->time, from, to);
            flow(&c, from, at);
            fire(&c, firing);
            from = at;
        }
        flow(&c, from, to);
        c.number++;
    } while (emit->loop);
}

bool mote_can_still_emit(mote_world *world, const instance *owner, const emitter *rules) {
    const emission *emit = &rules->emit;
    if (emit->loop) return emit->flows || emit->burst_count;
    double time = owner->saved.clock - steady_setting(world, &emit->delay, owner),
           duration = duration_of(world, owner, emit);
    if (emit->flows && time < MIN(duration, emit->flows_until)) return true;
    for (int i = 0; i < emit->burst_count; i++) {
        burst_times times = times_of(world, owner, &emit->bursts[i], duration);
        if (fired_by(&times, time) < times.count) return true;
    }
    return false;
}

/* Returns the births that an event asks for. They get a run of their own only if some of them may fit. */
static uint64_t answer_event(mote_world *world, instance *owner, emitter_state *state, const trigger *from,
                             size_t index, bool may_fit) {
    const particle_event *event = &world->log.list.items[index];
    if (event->type != from->on || (from->on == EVENT_ALIVE && event->listener != from->listener)) return 0;
    birth_run run = {event->time, .spacing = event->spacing, .count = event->births, .trigger = from, .event = index};
    run.cycle_start = mote_cycle_start(world, owner, state->rules, event->time);
    if (from->on != EVENT_ALIVE) {
        setting_moment at = {event->time, event->time - run.cycle_start};
        if (from->count.varying) {
            at.key = mote_child_seed(state, from, event);
            mote_load_parent(world->workers[0], state->rules, from, event);
        }
        run.count = (uint64_t)clamp(setting_at(world, &from->count, owner, at), 0, MAX_COUNT);
    }
    if (run.count && may_fit) world_push(world, &world->runs, run);
    return run.count;
}

void mote_schedule_children(mote_world *world, instance *owner, emitter_state *state) {
    const emission *emit = &state->rules->emit;
    uint64_t room = (uint64_t)mote_room_for_births(world, owner, state), asked = 0, surplus = 0;
    for (const trigger *from = emit->triggers; from < emit->triggers + emit->trigger_count; from++) {
        const index_range *ranges = owner->emitters.items[from->parent].events;
        for (const index_range *range = ranges; range < ranges + EVENT_RANGES; range++) {
            for (size_t i = range->first; i < range->first + range->count; i++) {
                bool may_fit = asked < room;
                *(may_fit ? &asked : &surplus) += answer_event(world, owner, state, from, i, may_fit);
            }
            world->work += 1 + 4 * range->count;
        }
    }
    /* These are only numbered and counted. Nothing sorts after the step's end, so none of them is ever born. */
    if (surplus) world_push(world, &world->runs, (birth_run){owner->saved.clock, .count = surplus});
}
