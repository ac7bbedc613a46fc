#include "sim/schedule.h"

#include "base/inline.h"
#include "sim/settings.h"

/* One cycle of one emitter. Its times are from the cycle's start. */
typedef struct {
    mote_world *world;
    const instance *owner;
    emitter_state *state;
    const emission *emit;
    double start;
    double speed; /* of the instance */
} cycle;

static inline double rate_at(const cycle *c, double time) {
    const emission *emit = c->emit;
    double rate = c->state->plan.rate;
    if (rate < 0 || c->speed > 0) {
        setting_moment at = {c->start + time, time, hash_mix(c->owner->seed)};
        if (rate < 0) rate = setting_at(c->world, &emit->rate, c->owner, at);
        if (c->speed > 0) rate += c->speed * setting_at(c->world, &emit->per_distance, c->owner, at);
    }
    return rate_at_quality(c->state, rate);
}

static void flow_evenly(const cycle *c, double from, double to) {
    /* A line through these two points has the same integral as any cubic through them. */
    const double gauss_point = 0.21132486540518713;
    double length = to - from, mean = rate_at(c, from + length * gauss_point), slope = 0;
    if (c->emit->rate_is_timed) {
        double later = rate_at(c, to - length * gauss_point);
        slope = (later - mean) / (length * (1 - 2 * gauss_point));
        mean = (mean + later) / 2;
        slope = clamp(slope, -2 * mean / length, 2 * mean / length);
    }
    birth_run run = flow_for(&c->state->plan, mean, c->start, from, length);
    run.rate -= slope * length / 2, run.slope = slope;
    if (run.count) world_push(c->world, &c->world->asked, (asked_births){run});
}

/* A curve whose keys could be anywhere is followed a millisecond at a time, on a grid that no frame rate moves. */
static void flow_between_bends(const cycle *c, double from, double to) {
    for (int64_t tick = (int64_t)(from * 1000) + 1; c->emit->has_other_bends; tick++) {
        double next = (double)tick / 1000;
        if (next >= to) break;
        if (next > from) flow_evenly(c, from, next);
        from = next;
    }
    flow_evenly(c, from, to);
}

static void flow(const cycle *c, double from, double to) {
    const emission *emit = c->emit;
    from = MAX(from, 0);
    to = MIN(to, c->state->plan.duration);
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

static double firing_time(const burst_clock *of, double repeat) {
    return of->first + repeat * of->interval;
}

/* A burst at 0 fires even in a cycle of no length. */
static void count_firings(burst_clock *of, double duration) {
    double room = duration - TIME_TOLERANCE - of->first;
    double fit = room <= 0 ? of->first == 0 : of->repeat > 1 ? floor(room / of->interval) + 1 : 1;
    of->count = MIN(of->repeat, fit);
}

static void start_cycle(emitter_state *state, double number) {
    state->plan.cycle = number;
    for (burst_clock *each = state->bursts; each < state->bursts + emitter_of(state)->emit.burst_count; each++) {
        each->first = each->time;
        each->fired = 0;
        count_firings(each, state->plan.duration);
    }
}

static double start_of_cycle(const schedule *plan) {
    return plan->cycle > plan->origin_cycle ? plan->origin + (plan->cycle - plan->origin_cycle) * plan->duration
                                            : plan->origin;
}

/* Lists the firings that are due by `to`, and returns them in order of time. */
static const sort_entry *list_firings(const cycle *c, double from, double to) {
    mote_world *world = c->world;
    world->firings.count = 0;
    for (int i = 0; i < c->emit->burst_count; i++) {
        burst_clock *of = &c->state->bursts[i];
        while (of->fired < of->count && firing_time(of, of->fired) <= to + TIME_TOLERANCE) {
            world_push(world, &world->firings, (burst_firing){firing_time(of, of->fired), i, (uint32_t)of->fired});
            of->fired++;
        }
    }
    world->work += burst_search_work(c->emit) + 16 * world->firings.count;
    if (!world_reserve(world, &world->sorting, 2 * world->firings.count)) world->firings.count = 0;
    for (uint32_t i = 0; i < world->firings.count; i++)
        world->sorting.items[i] = (sort_entry){sort_key((float)(world->firings.items[i].time - MAX(from, 0))), i};
    return mote_sort(world->sorting.items, world->firings.count);
}

static double count_of_firing(const cycle *c, const burst_firing *firing) {
    uint32_t key = hash_join(float_bits(c->state->particles.inputs[EMITTER_SEED]), (uint32_t)firing->burst);
    key = hash_join(hash_join(key, (uint32_t)(uint64_t)c->state->plan.cycle), firing->repeat);
    const setting *wanted = &c->emit->bursts[firing->burst].count;
    return setting_at(c->world, wanted, c->owner, (setting_moment){c->start + firing->time, firing->time, key});
}

static void fire(const cycle *c, const burst_firing *firing) {
    emitter_detail *detail = &c->state->detail;
    double whole = count_of_firing(c, firing), count = burst_at_quality(whole, detail->quality);
    if (whole >= 1 && is_lasting(emitter_of(c->state)))
        detail->lasting += whole, detail->wanted += count, detail->standing += count;
    if (count > 0) ask_for_run(c->world, c->start + firing->time, c->start, (uint64_t)count);
}

static void emit_within_cycle(const cycle *c, double from, double to) {
    const sort_entry *order = c->emit->burst_count ? list_firings(c, from, to) : NULL;
    for (size_t i = 0; order && i < c->world->firings.count; i++) {
        const burst_firing *firing = &c->world->firings.items[order[i].value];
        double at = clamp(firing->time, from, to);
        flow(c, from, at);
        fire(c, firing);
        from = at;
    }
    flow(c, from, to);
}

static void find_next_due(emitter_state *state, const emission *emit, double now) {
    schedule *plan = &state->plan;
    double start = start_of_cycle(plan), next = emit->loop && emit->burst_count ? plan->duration : INFINITY;
    double flow_end = emit->loop ? plan->duration : MIN(plan->duration, emit->flows_until);
    for (const burst_clock *each = state->bursts; each < state->bursts + emit->burst_count; each++) {
        if (each->fired < each->count) next = MIN(next, firing_time(each, each->fired));
    }
    bool flows = emit->flows && (emit->loop || now - start < flow_end);
    plan->next_due = start + (flows ? MIN(next, 0) : next);
    /* The margin is far more than rounding or TIME_TOLERANCE could move an end by. */
    bool is_even = !PREFERS_SMALL_CODE && flows && next > 0 && plan->rate >= 0 && !emit->bend_count &&
                   !emit->has_other_bends && !emit->trigger_count && !emit->capacity.varying;
    state->even_until = is_even ? start + MIN(next, flow_end) - 0.001 : 0;
}

void mote_schedule_births(mote_world *world, const instance *owner, emitter_state *state) {
    const surroundings *around = &owner->around;
    schedule *plan = &state->plan;
    cycle c = {world, owner, state, &emitter_of(state)->emit};
    if (around->has_moved) {
        double travel[3];
        EACH_AXIS(axis) travel[axis] = around->at.position[axis] - around->from.position[axis];
        c.speed = normalize3(travel) / (around->clock - around->start);
    }
    for (;; start_cycle(state, plan->cycle + 1)) {
        c.start = start_of_cycle(plan);
        emit_within_cycle(&c, around->start - c.start, around->clock - c.start);
        if (!c.emit->loop || c.start + plan->duration > around->clock + TIME_TOLERANCE) break;
    }
    find_next_due(state, c.emit, around->clock);
}

static double duration_of(mote_world *world, const instance *owner, const emission *emit) {
    double duration = steady_setting(world, &emit->duration, owner);
    return emit->loop ? MAX(duration, SHORTEST_PERIOD) : duration;
}

static double steady_rate(mote_world *world, const instance *owner, const emission *emit) {
    const program *p = emit->rate.varying;
    bool varies = p && (emit->rate_is_timed || mote_program_reads(p, FROM_INSTANCE, 0, INSTANCE_INPUTS) ||
                        mote_program_reads(p, FROM_WORLD, 0, WORLD_INPUTS));
    return varies ? -1 : steady_setting(world, &emit->rate, owner);
}

static void read_burst(mote_world *world, const instance *owner, const burst *from, burst_clock *to) {
    to->time = steady_setting(world, &from->time, owner);
    to->repeat = steady_setting(world, &from->repeat, owner);
    to->interval = to->repeat > 1 ? steady_setting(world, &from->interval, owner) : 1;
}

void mote_schedule_start(mote_world *world, const instance *owner, emitter_state *state) {
    const emission *emit = &emitter_of(state)->emit;
    state->plan = (schedule){.origin = owner->began + steady_setting(world, &emit->delay, owner),
                             .rate = steady_rate(world, owner, emit),
                             .duration = duration_of(world, owner, emit)};
    for (int i = 0; i < emit->burst_count; i++) read_burst(world, owner, &emit->bursts[i], &state->bursts[i]);
    start_cycle(state, 0);
    find_next_due(state, emit, owner->began);
    state->detail = (emitter_detail){state->detail.quality, state->detail.quality};
}

void mote_schedule_catch_up(mote_world *world, const instance *owner, emitter_state *state) {
    const emission *emit = &emitter_of(state)->emit;
    schedule *plan = &state->plan;
    double now = owner->around.clock;
    mote_schedule_start(world, owner, state);
    if (emit->loop && now > plan->origin)
        start_cycle(state, floor((now - plan->origin + TIME_TOLERANCE) / plan->duration));
    const cycle c = {world, owner, state, emit, start_of_cycle(plan)};
    for (int i = 0; i < emit->burst_count; i++) {
        burst_clock *of = &state->bursts[i];
        of->fired = clamp(floor((now - c.start - of->first + TIME_TOLERANCE) / of->interval) + 1, 0, of->count);
        if (is_lasting(emitter_of(state)))
            state->detail.lasting +=
                (plan->cycle * of->count + of->fired) * count_of_firing(&c, &(burst_firing){of->first, i});
    }
    state->detail.settled_at = -1;
    find_next_due(state, emit, now);
}

/* The present cycle lasts as long as the new duration says, or ends now if it has already lasted longer. */
static void change_duration(emitter_state *state, double duration, double now) {
    schedule *plan = &state->plan;
    bool is_looping = emitter_of(state)->emit.loop && now >= plan->origin;
    if (is_looping) {
        plan->origin = cycle_start(state, now);
        plan->origin_cycle = plan->cycle;
    }
    plan->duration = duration;
    if (!is_looping || plan->origin + duration > now + TIME_TOLERANCE) return;
    plan->origin = now;
    start_cycle(state, ++plan->origin_cycle);
}

/* The next firing moves with its settings, but never into the past. */
static void retime_burst(burst_clock *of, const burst_clock *was, double duration, double cycle_time) {
    double next = of->fired == 0                  ? of->time
                  : of->interval == was->interval ? firing_time(was, of->fired)
                                                  : firing_time(was, of->fired - 1) + of->interval;
    bool is_late = next < cycle_time - TIME_TOLERANCE;
    if (is_late || of->fired == 0 || of->interval != was->interval)
        of->first = (is_late ? cycle_time : next) - of->fired * of->interval;
    count_firings(of, duration);
}

void mote_schedule_retime(mote_world *world, const instance *owner, emitter_state *state) {
    const emission *emit = &emitter_of(state)->emit;
    schedule *plan = &state->plan;
    double now = owner->around.clock, duration = duration_of(world, owner, emit);
    /* The wait is not over until time has passed beyond it, or something has been born. */
    if (plan->origin > now + (plan->births ? TIME_TOLERANCE : -TIME_TOLERANCE)) {
        double delay = owner->began + steady_setting(world, &emit->delay, owner);
        plan->origin = MAX(delay, now);
    }
    plan->rate = steady_rate(world, owner, emit);
    if (duration != plan->duration) change_duration(state, duration, now);
    for (int i = 0; i < emit->burst_count; i++) {
        burst_clock was = state->bursts[i];
        read_burst(world, owner, &emit->bursts[i], &state->bursts[i]);
        retime_burst(&state->bursts[i], &was, duration, now - start_of_cycle(plan));
    }
    find_next_due(state, emit, now);
}
