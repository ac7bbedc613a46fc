/* The order of a step. For each generation of emitters, parents first:
 *
 *   1. move the particles that are there, and find the dead       on all threads
 *   2. schedule births, and grant them room                        on one
 *   3. give birth, and move the newborns for the rest of the step  on all
 *   4. find those of them that have already died                   on all */
#include "base/hash.h"
#include "sim/step.h"

static const double longest_part = 1.0 / 30, longest_step = 1, replay_step = 1.0 / 60;
static const uint64_t most_replay_work = 1U << 30;

static void reap_pages(worker *w, void *context, size_t first, size_t count) {
    bool moves = *(const bool *)context;
    const page_job *jobs = w->world->page_jobs.items + first;
    for (const page_job *job = jobs; job < jobs + count; job++) {
        bind_page(w, job->page);
        if (job + 1 < jobs + count)
            expect_page(w, job[1].page, job[1].state->saved.mode == STEPPED ? 0 : COLUMN_LIFE, COLUMN_ID);
        if (moves && job->state->saved.mode == STEPPED) {
            mote_move_particles(w, job->owner, job->state, &job->page->alive, false);
        }
        mote_reap_page(w, job->owner, job->state, job->page);
    }
}

/* Returns how many particles it has listed. */
static size_t list_pages(mote_world *world, instance *owner, emitter_state *state, size_t first_page) {
    size_t particles = 0;

    for (size_t i = first_page; i < state->pages.count; i++) {
        page *each = &state->pages.items[i];
        if (state->saved.mode == IN_FREE_FLIGHT && owner->saved.clock < each->next_check) continue;
        world->page_jobs.items[world->page_jobs.count++] = (page_job){owner, state, each};
        particles += (size_t)each->count;
    }
    return particles;
}

static void run_page_jobs(mote_world *world, size_t particles, bool moves) {
    size_t first_event = world->log.list.count;
    mote_share_work(world, world->page_jobs.count, particles, reap_pages, &moves);
    mote_publish_events(world, first_event, moves ? 0 : 2);
    for (size_t i = 0; i < world->page_jobs.count; i++) {
        emitter_state *state = world->page_jobs.items[i].state;
        if (i > 0 && state == world->page_jobs.items[i - 1].state) continue;
        mote_pages_tidy(&world->pool, state->rules->column_count, &state->pages);
        mote_recount(world, state);
    }
    world->page_jobs.count = 0;
}

/* The instance's emitters of one generation are next in its effect's order, from `next_emitter` on. */
static emitter_state *emitter_of_level(const instance *owner, int place, int level) {
    if (place == (int)owner->emitters.count) return NULL;
    emitter_state *state = &owner->emitters.items[owner->effect->step_order[place]];
    return state->rules->level == level ? state : NULL;
}

static void move_level(mote_world *world, int level) {
    size_t particles = 0;
    for (size_t i = 0; i < world->active.count; i++) {
        instance *owner = world->active.items[i];
        emitter_state *state;
        for (int place = owner->next_emitter; (state = emitter_of_level(owner, place, level)); place++) {
            const emitter *rules = state->rules;
            double now = owner->saved.clock;
            if (rules->listened) memset(state->events, 0, sizeof state->events);
            if (rules->trail_samples) mote_plan_samples(world, owner, state);
            if (rules->reads_cycle_time)
                state->saved.inputs[EMITTER_CYCLE_TIME] = (float)(now - mote_cycle_start(world, owner, rules, now));
            if (state->held && owner->saved.inputs[INSTANCE_DT] > 0) particles += list_pages(world, owner, state, 0);
            world->work += 16 + (uint64_t)state->held * (uint64_t)rules->cost;
        }
    }
    run_page_jobs(world, particles, true);
}

static void schedule_level(mote_world *world, int level) {
    world->runs.count = world->pieces.count = world->birth_jobs.count = 0;
    for (size_t i = 0; i < world->active.count; i++) {
        instance *owner = world->active.items[i];
        for (emitter_state *state; (state = emitter_of_level(owner, owner->next_emitter, level));
             owner->next_emitter++) {
            const emission *emit = &state->rules->emit;
            size_t first_run = world->runs.count;
            double now = owner->saved.clock;
            if (state == world->emitting) {
                birth_run run = {now, .cycle_start = mote_cycle_start(world, owner, state->rules, now),
                                 .count = (uint64_t)world->emitted->count};
                world_push(world, &world->runs, run);
            }
            if (!owner->saved.is_stopped && now > owner->start && (emit->flows || emit->burst_count))
                mote_schedule_own(world, owner, state);
            if (emit->trigger_count) mote_schedule_children(world, owner, state);
            if (world->runs.count > first_run) mote_grant_births(world, owner, state, first_run);
        }
    }
}

static void give_birth(mote_world *world) {
    enum { STEPS_IN_A_BIRTH = 8 };
    size_t first_event = world->log.list.count, births = 0, particles = 0;
    for (size_t i = 0; i < world->birth_jobs.count; i++) births += (size_t)world->birth_jobs.items[i].births;
    mote_share_work(world, world->birth_jobs.count, births * STEPS_IN_A_BIRTH, mote_give_birth, NULL);
    mote_publish_events(world, first_event, 1);

    const birth_piece *pieces = world->pieces.items;
    for (size_t i = 0, first = 0; i < world->pieces.count; i++) {
        emitter_state *state = pieces[i].state;
        if (pieces[i].leaves_flight) mote_land(world, pieces[i].owner, state);
        if (i + 1 < world->pieces.count && pieces[i + 1].state == state) continue;
        particles += list_pages(world, pieces[i].owner, state, pieces[first].page);
        first = i + 1;
    }
    run_page_jobs(world, particles, false);
}

void mote_advance(mote_world *world) {
    int levels = 0;
    for (size_t i = 0; i < world->active.count; i++) {
        levels = MAX(levels, world->active.items[i]->effect->level_count);
        world->active.items[i]->next_emitter = 0;
    }
    world->births_left = world->options.budget;
    world->log.list.count = world->log.values.count = 0;
    for (int level = 0; level < levels; level++) {
        move_level(world, level);
        schedule_level(world, level);
        give_birth(world);
    }
    world->active.count = 0;
}

void mote_open_instant(mote_world *world, instance *owner) {
    owner->start = owner->saved.clock;
    owner->saved.inputs[INSTANCE_DT] = 0;
    owner->has_moved = owner->has_turned = false;
    world->active.items[world->active.count++] = owner;
}

static void travel(const mote_world *world, instance *owner, double dt, int parts_left) {
    saved_instance *saved = &owner->saved;
    owner->from = saved->at;
    saved->at = mote_pose_between(&owner->from, &saved->goal, 1.0 / parts_left);
    mote_pose_inputs(&saved->at, world->saved.origin, saved->inputs);
    owner->has_turned = saved->at.scale != owner->from.scale;
    for (int i = 0; i < 4; i++)
        owner->has_turned = owner->has_turned || saved->at.rotation[i] != owner->from.rotation[i];
    EACH_AXIS(axis) {
        double moved = saved->at.position[axis] - owner->from.position[axis];
        saved->inputs[INSTANCE_VELOCITY + axis] = (float)(moved / dt);
        owner->has_moved = owner->has_moved || moved != 0;
    }
    owner->has_changed = owner->has_changed || owner->has_turned || owner->has_moved;
    owner->saved.is_moving = parts_left > 1;
}

/* `parts_left` counts this one; with none, the instance stays where it is. */
static void open_part(mote_world *world, instance *owner, double dt, int parts_left) {
    saved_instance *saved = &owner->saved;
    mote_open_instant(world, owner);
    EACH_AXIS(axis) saved->inputs[INSTANCE_VELOCITY + axis] = 0;
    if (owner->saved.is_moving && parts_left) travel(world, owner, dt, parts_left);
    mote_sweep_advance(sweep_of(owner), !parts_left || parts_left == owner->parts, parts_left);
    EACH_EMITTER(state, owner) {
        if (state->rules->can_fly && (owner->has_changed || state->saved.mode == STEPPED))
            mote_review_flight(world, owner, state);
    }
    owner->has_changed = false;

    double added = dt - saved->clock_error;
    saved->clock = owner->start + added;
    saved->clock_error = (saved->clock - owner->start) - added;
    saved->inputs[INSTANCE_CLOCK] = (float)saved->clock;
    saved->inputs[INSTANCE_CLOCK + 1] = (float)(saved->clock - saved->inputs[INSTANCE_CLOCK]);
    saved->inputs[INSTANCE_DT] = (float)dt;
    if (!(saved->clock > owner->start)) owner->has_moved = owner->has_turned = false;
}

static bool is_done(mote_world *world, const instance *owner) {
    EACH_EMITTER(state, owner) {
        if (state->held) return false;
    }
    if (owner->saved.is_stopped) return true;
    EACH_EMITTER(state, owner) {
        if (mote_can_still_emit(world, owner, state->rules)) return false;
    }
    return !owner->saved.is_persistent;
}

void mote_replay(mote_world *world, instance *owner, double until) {
    world->is_replaying = true;
    world->work = 0;
    for (double left; (left = until - owner->saved.clock) > TIME_TOLERANCE;) {
        bool is_over = is_done(world, owner);
        if (!is_over && world->work > most_replay_work) {
            mote_world_warn(world,
                            "stopped playing ahead after 2^30 particle steps, short of the time that was asked for");
            break;
        }
        open_part(world, owner, is_over ? left : left < replay_step - TIME_TOLERANCE ? left : replay_step, 0);
        if (!is_over) mote_advance(world);
        world->active.count = 0;
        world->work += 64;
    }
    world->is_replaying = false;
}

void mote_start_instance(mote_world *world, instance *owner) {
    saved_instance *saved = &owner->saved;
    mote_clear_particles(world, owner);
    saved->clock = saved->clock_error = 0;
    saved->born = saved->dropped = 0;
    saved->is_stopped = false;
    memset(saved->inputs, 0, sizeof saved->inputs);
    mote_pose_inputs(&saved->at, world->saved.origin, saved->inputs);
    mote_sweep_rest(sweep_of(owner), true);
    EACH_EMITTER(state, owner) {
        state->saved =
            (saved_emitter){.inputs = {bits_float(hash_join(hash_mix(saved->seed), state->rules->name_hash))}};
        if (state->rules->can_fly) mote_review_flight(world, owner, state);
    }
    bool was_replaying = world->is_replaying;
    world->is_replaying = was_replaying || owner->effect->prewarm > 0;
    mote_open_instant(world, owner);
    owner->start = -1; /* so that what is due at 0 is born */
    mote_advance(world);
    mote_replay(world, owner, owner->effect->prewarm);
    saved->clock_zero = saved->clock;
    world->is_replaying = was_replaying;
}

/* Returns how many parts the instance takes the step in. */
static int plan_parts(mote_world *world, instance *owner, double dt) {
    double length = owner->saved.is_paused ? 0 : MIN(dt * owner->saved.time_scale, longest_step);
    /* So that a velocity stays finite, a step must be longer than a moment. */
    owner->parts = length < TIME_TOLERANCE               ? 0
                   : length <= longest_part * (1 + 1e-6) ? 1
                                                         : (int)(length / longest_part + 1 - 1e-6);
    owner->part_length = owner->parts > 1 ? length / owner->parts : length;
    if (!owner->parts && owner->saved.is_moving && dt > 0) place_instance(world, owner, &owner->saved.goal);
    return owner->parts;
}

void mote_step_instances(mote_world *world, double dt) {
    for (int part = 0, parts = 1; part < parts; part++) {
        for (size_t i = 0; i < world->listed; i++) {
            instance *owner = listed_instance(world, i);
            if (owner && part == 0 && plan_parts(world, owner, dt) > parts) parts = owner->parts;
            if (owner && part < owner->parts) open_part(world, owner, owner->part_length, owner->parts - part);
        }
        mote_advance(world);
    }
    for (size_t i = 0; i < world->listed; i++) {
        instance *owner = listed_instance(world, i);
        if (owner && owner->parts && is_done(world, owner)) mote_end_instance(world, owner);
    }
    mote_sweep_slots(world);
}
