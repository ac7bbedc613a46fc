/* Moving the particles of a page, and finding those that have died. */
#include "sim/step.h"

/* In free flight nothing is checked for overflow, so nothing may be large enough to reach it. */
static const float strongest_flight = 1e12F;

static const float *clock_of(const instance *owner) {
    return owner->saved.inputs + INSTANCE_CLOCK;
}

static double sample_interval(const emitter_state *state) {
    return MAX(state->trail_length / (double)(state->rules->trail_samples - 1), 1e-6);
}

/* Samples fall at even times that all of the emitter's particles share, so a trail is the same at any frame rate. */
void mote_plan_samples(mote_world *world, const instance *owner, emitter_state *state) {
    const emitter *rules = state->rules;
    state->trail_length = 0;
    for (const drawing *d = rules->drawings; d < rules->drawings + rules->drawing_count; d++) {
        float length = d->type == DRAW_TRAIL ? (float)mote_setting_now(world, &d->length, owner, rules) : 0;
        state->trail_length = MAX(state->trail_length, length);
    }
    saved_emitter *saved = &state->saved;
    saved->sample_interval = sample_interval(state);
    double due = MAX(floor((owner->saved.clock - saved->last_sample + TIME_TOLERANCE) / saved->sample_interval), 0);
    saved->last_sample += due * saved->sample_interval;
    state->fresh_samples = (int)MIN(due, rules->trail_samples);
    saved->newest_sample = (saved->newest_sample + state->fresh_samples) % rules->trail_samples;
}

trail_history mote_trail_history(const instance *owner, const emitter_state *state) {
    const emitter *rules = state->rules;
    const saved_emitter *saved = &state->saved;
    trail_history history = {rules->trail_column, rules->trail_samples, rules->trail_start_column,
                             saved->newest_sample};
    for (int back = 0; back < history.count; back++) {
        history.ages[back] = (float)MAX(owner->saved.clock - saved->last_sample + back * saved->sample_interval, 0);
    }
    return history;
}

void mote_move_particles(worker *w, instance *owner, emitter_state *state, const lane_set *alive, bool are_newborn) {
    const emitter *rules = state->rules;
    machine *m = &w->machine;
    unsigned wanted = wanted_events(w->world, owner, rules);
    m->contacts = wanted & MOTE_EVENT_COLLISION ? w->contacts : NULL;
    m->contact_count = 0;
    m->alive = alive->blocks;
    if (rules->trail_samples) {
        mote_copy_columns(w->rows[0], PAGE, machine_column(m, COLUMN_POSITION), m->strides[BANK_COLUMN], 3,
                          (int)machine_lanes(m));
    }
    /* The dying stop at the moment of death only if somebody will see where that was. */
    bool is_exact = are_newborn || (wanted & ~(unsigned)MOTE_EVENT_BIRTH) || rules->trail_samples;
    run_program(w, is_exact ? &rules->exact_update : &rules->update, owner, state);
    if (m->contact_count || rules->alive_listeners) mote_log_motion(w, owner, state, alive);
    if (rules->trail_samples) {
        trail_history history = mote_trail_history(owner, state);
        w->world->kernels->sample_trails(m, clock_of(owner), owner->saved.inputs[INSTANCE_DT], &history,
                                         state->fresh_samples, w->rows);
    }
}

/* Those whose position has overflowed die, and leave nothing behind: no event, and no trail. */
static void discard_overflowed(worker *w, page *of, lane_set *lanes) {
    lane_set before = *lanes;
    if (!w->world->kernels->discard_beyond(&w->machine, FLT_MAX, lanes)) return;
    for (int lane = 0; lane < of->count; lane++) {
        if (!lane_set_has(&before, lane) || lane_set_has(lanes, lane)) continue;
        page_column(of, COLUMN_LIFE)[lane] = -INFINITY;
        lane_set_remove(&of->alive, lane);
    }
}

static void close_holes(worker *w, int columns, page *of, const lane_set *held) {
    w->world->kernels->compact(&w->machine, held, columns);
    lane_set alive = first_lanes(of->held);
    for (int lane = 0, place = 0; of->living < of->held && lane < of->count; lane++) {
        if (!lane_set_has(held, lane)) continue;
        if (!lane_set_has(&of->alive, lane)) lane_set_remove(&alive, place);
        place++;
    }
    of->alive = alive;
    of->count = of->held;
}

void mote_reap_page(worker *w, instance *owner, emitter_state *state, page *of) {
    const emitter *rules = state->rules;
    const kernels *k = w->world->kernels;
    lane_set held = rules->trail_samples ? first_lanes(of->count) : of->alive;
    if (state->saved.mode == STEPPED) discard_overflowed(w, of, &held);
    lane_set dead = of->alive;
    of->next_check = owner->saved.clock + k->expire(&w->machine, clock_of(owner), 0, &of->alive);
    of->held = of->living = (int16_t)mote_lane_set_count(&of->alive);
    if (wanted_events(w->world, owner, rules) & MOTE_EVENT_DEATH) {
        for (int block = 0; block < PAGE_BLOCKS; block++) dead.blocks[block] ^= of->alive.blocks[block];
        mote_log_deaths(w, owner, state, &dead);
    }
    if (rules->trail_samples) {
        k->expire(&w->machine, clock_of(owner), state->trail_length, &held);
        for (int block = 0; block < PAGE_BLOCKS; block++) held.blocks[block] |= of->alive.blocks[block];
        of->held = (int16_t)mote_lane_set_count(&held);
        /* A trail that has drained stays so, even if the length grows. */
        for (int lane = 0; of->held < of->count && lane < of->count; lane++) {
            if (!lane_set_has(&held, lane)) page_column(of, COLUMN_LIFE)[lane] = -INFINITY;
        }
    }
    /* A host's module may act on what it sees, so it is shown no holes. */
    if (of->held && (of->count - of->held) * 8 > (rules->calls_host ? 0 : of->count)) {
        close_holes(w, rules->column_count, of, rules->trail_samples ? &held : &of->alive);
    }
}

void mote_recount(mote_world *world, emitter_state *state) {
    int living = 0, held = 0;

    EACH_PAGE(each, state) living += each->living, held += each->held;
    world->living += living - state->living;
    world->spent += (int64_t)(held - state->held) * state->rules->weight;
    state->living = living;
    state->held = held;
}

void mote_land(mote_world *world, instance *owner, emitter_state *state) {
    if (state->saved.mode == STEPPED) return;
    worker *w = mote_own_worker(world);
    EACH_PAGE(each, state) {
        bind_page(w, each);
        run_program(w, &state->rules->land, owner, state);
    }
    state->saved.mode = STEPPED;
}

void mote_review_flight(mote_world *world, instance *owner, emitter_state *state) {
    if (state->saved.mode == STEPPED && state->held) return;
    worker *w = mote_own_worker(world);
    const program *p = &state->rules->acceleration;
    mote_prepare_program(w, p, owner, state);
    float wanted[3], *present = state->saved.inputs + EMITTER_ACCELERATION;
    bool is_same = true, is_gentle = true;
    EACH_AXIS(axis) {
        wanted[axis] = *machine_array(&w->machine, p->outputs[axis]);
        is_same = is_same && wanted[axis] == present[axis];
        is_gentle = is_gentle && fabsf(wanted[axis]) <= strongest_flight;
    }
    if (!is_gentle || (!is_same && state->held)) {
        mote_land(world, owner, state);
    } else if (!state->held) {
        state->saved.mode = IN_FREE_FLIGHT;
        memcpy(present, wanted, sizeof wanted);
    }
}
