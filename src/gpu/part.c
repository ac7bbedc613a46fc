#include "gpu/part.h"

#include "gpu/births.h"
#include "gpu/programs.h"
#include "gpu/shaders.h"
#include "sim/budget.h"
#include "sim/grant.h"
#include "store/logging.h"

/* A part has room for this many events, or for all that it could have, if that is fewer. */
enum { FEWEST_EVENTS = 1 << 18 };

/* A frame's step has no more parts than this, down to 8 frames a second. */
enum { MOST_PARTS_OF_A_FRAME = 4 };

typedef struct {
    gpu_cohort *g;
    device *dev;
    cohort *c;
    const emitter *e;
    bool logs; /* any events */
    uint32_t scope, births;
} part;

static void make_room_for_events(const part *p) {
    gpu_cohort *g = p->g;
    unsigned wanted = wanted_events(p->c);
    double each = (wanted & MOTE_EVENT_DEATH ? 1 : 0) + (wanted & MOTE_EVENT_COLLISION ? MAX_CONTACTS : 0) +
                  p->e->alive_listeners;
    double worst = (wanted & MOTE_EVENT_BIRTH ? g->most_births : 0) + each * g->most_stepped;
    double room = waits_always(p->dev) ? worst : MAX(MAX(FEWEST_EVENTS, g->most_stepped / 4), 4.0 * g->peak_events);
    uint32_t width = event_width(p->c->store), fitting = p->dev->largest / width;
    uint32_t count = (uint32_t)MIN(MIN(worst, room), fitting);
    if (count * width > g->events.words || count * width < g->events.words / 8) {
        mote_gpu_give_back(p->dev, &g->events);
        if (count) g->events = mote_gpu_take(p->dev, (uint64_t)count * width);
    }
    g->event_room = g->events.name ? count : 0;
}

/* A dispatch over a segment's older particles, or over this part's births. */
static dispatch over(const part *p, const segment *s, bool newborns, uint32_t shader, uint32_t job) {
    dispatch made = mote_gpu_over_slots(p->g, s, shader, p->scope, job);
    if (newborns) made.task.threads = s->offer;
    if (!newborns && s->offered == s->offer) made.task.threads = 0; /* it is new */
    made.target = p->g->events;
    return made;
}

static uint32_t put_state(const part *p, motion_mode mode) {
    return p->logs ? mote_gpu_put_program(p->dev, &p->e->state[mode], p->c) : 0;
}

static void step_particles(const part *p, bool newborns, bool may_move) {
    motion_mode mode = p->c->mode;
    step_job job = {.moves = may_move && mode == STEPPED && p->c->around->is_stepping, .is_for_newborns = newborns};
    if (job.moves) job.uniforms = mote_gpu_put_program(p->dev, &p->e->exact_update, p->c);
    job.state_uniforms = put_state(p, mode);
    uint32_t columns = job.moves ? mote_gpu_columns_moved(&p->e->exact_update) : FIXED_COLUMNS - COLUMN_LIFE;
    uint32_t at = PUT(p->dev, job),
             shader = mote_gpu_shader(p->dev, p->c->store, (shader_choice){SHADER_STEP, p->logs, mode});
    EACH_SEGMENT(s, p->g) {
        dispatch each = over(p, s, newborns, shader, at);
        each.words_moved = (uint64_t)(newborns ? s->offer : s->likely_held) * columns;
        mote_gpu_dispatch(p->dev, &each);
    }
    mote_gpu_barrier(p->dev);
}

static void follow_trigger(const part *p, int index, bool newborns) {
    device *dev = p->dev;
    const gpu_cohort *parent = gpu_side(&p->g->owner->emitters[p->e->emit.triggers[index].parent].particles);
    const cohort *of = parent->cohort;
    uint64_t slots = 1;
    EACH_SEGMENT(s, parent) slots += s->most_tail;
    gpu_buffer work = mote_gpu_take(dev, slots * LEADER_WORDS);
    if (!work.name) return;
    uint32_t pieces = mote_gpu_put_pieces(parent, SEGMENT_TAIL, 1), scope = mote_gpu_put_scope(parent);
    uint32_t look = PUT(dev, (look_job){mote_gpu_put_program(dev, &of->store->emitter->state[of->mode], of)});
    EACH_SEGMENT(s, parent) {
        dispatch list = mote_gpu_over_slots(
            parent, s, mote_gpu_shader(dev, of->store, (shader_choice){SHADER_LEADERS, 0, of->mode}), scope, look);
        list.task.pieces = pieces, list.work = work;
        mote_gpu_dispatch(dev, &list);
    }
    mote_gpu_barrier(dev);
    uint32_t job =
        PUT(dev, (follow_job){(uint32_t)index, (uint32_t)p->e->strip_column, (uint32_t)p->e->follow_column, newborns});
    EACH_SEGMENT(s, p->g) {
        dispatch each = over(p, s, newborns, dev->chores[CHORE_FOLLOW], job);
        each.task.pieces = pieces, each.task.piece_count = (uint32_t)parent->segments.count, each.work = work;
        mote_gpu_dispatch(dev, &each);
    }
    mote_gpu_barrier(dev);
    mote_gpu_give_back(dev, &work);
}

static void follow_parents(const part *p, bool newborns) {
    for (int i = 0; p->e->follows_parent && i < p->e->emit.trigger_count; i++) follow_trigger(p, i, newborns);
}

/* Where the instance went in this part, for the births along its way. */
static void describe_travel(const cohort *c, births_job *job) {
    const surroundings *around = c->around;
    const workshop *shop = c->store->shop;
    const pose *to = &around->at, *turned_from = around->from.scale * to->scale < 0 ? to : &around->from;
    job->teleports = around->teleports;
    job->has_moved = around->has_moved, job->has_turned = around->has_turned;
    EACH_AXIS(axis) {
        job->origin.v[axis] = shop->inputs[WORLD_ORIGIN + axis];
        job->camera.v[axis] = shop->inputs[WORLD_CAMERA_POSITION + axis];
        job->first_place.v[axis] = (float)(around->from.position[axis] - shop->origin[axis]);
        job->travel.v[axis] = (float)(to->position[axis] - around->from.position[axis]);
    }
    double sign = dot3(turned_from->rotation, to->rotation) + turned_from->rotation[3] * to->rotation[3] < 0 ? -1 : 1;
    for (int k = 0; k < 4; k++)
        job->first_turn.v[k] = (float)turned_from->rotation[k], job->last_turn.v[k] = (float)(sign * to->rotation[k]);
    job->first_scale = (float)turned_from->scale, job->last_scale = (float)to->scale;
}

/* The world's budget, less what the particles on the CPU take. */
static int64_t budget_of_gpu(const device *dev) {
    return MAX(dev->world->options.budget - (dev->world->shop.spent - dev->use.likely), 0);
}

/* If these births could pass the budget, the GPU itself adds up what every cohort holds. */
static void list_all_holdings(const part *p, task_job *task) {
    device *dev = p->dev;
    if (dev->use.most + (int64_t)p->g->most_births * p->e->weight <= budget_of_gpu(dev)) return;
    task->pieces = (uint32_t)dev->jobs.count;
    for (size_t i = 0; i < dev->cohorts.count; i++) {
        const gpu_cohort *each = dev->cohorts.items[i];
        mote_gpu_put_pieces(each, held_counter(each), (uint32_t)emitter_in(each)->weight);
        task->piece_count += (uint32_t)each->segments.count;
    }
}

static uint32_t put_births(const part *p, const asked_of_gpu *asked) {
    births_job job = asked->list;
    mote_gpu_put_runs(p->g, asked, &job);
    job.offers = (uint32_t)p->dev->jobs.count, job.offer_count = (uint32_t)p->g->segments.count;
    EACH_SEGMENT(s, p->g) PUT(p->dev, (offer_job){s->counters, s->slots, s->offer, s->offered, s->expected});
    job.gpu_budget = (uint32_t)budget_of_gpu(p->dev), job.weight = (uint32_t)p->e->weight;
    job.uniforms = mote_gpu_put_program(p->dev, &p->e->init, p->c);
    job.state_uniforms = put_state(p, STEPPED);
    describe_travel(p->c, &job);
    return PUT(p->dev, job);
}

static void end_oldest(const part *p, const asked_of_gpu *asked) {
    device *dev = p->dev;
    gpu_buffer work = mote_gpu_take(dev, mote_gpu_rank_words(p->g));
    if (!work.name) return;
    mote_gpu_rank(p->g, false, work, 0);
    uint32_t pieces = mote_gpu_put_pieces(p->g, SEGMENT_LIVING, 1);
    EACH_SEGMENT(s, p->g) {
        dispatch each = over(p, s, false, dev->chores[CHORE_END_OLDEST], p->births);
        each.task.pieces = pieces, each.work = work, each.target = asked->work;
        mote_gpu_dispatch(dev, &each);
    }
    mote_gpu_barrier(dev);
    mote_gpu_give_back(dev, &work);
    step_particles(p, false, false);
}

static void give_birth(const part *p, const asked_of_gpu *asked) {
    device *dev = p->dev;
    task_job task = {.threads = 1, .job = p->births, .scope = p->scope, .held_masks = p->e->trail_samples > 0};
    list_all_holdings(p, &task);
    mote_gpu_dispatch(dev, &(dispatch){dev->chores[CHORE_GRANT], task, .work = asked->work});
    mote_gpu_barrier(dev);
    if (!p->g->most_births) return;
    uint32_t shader = mote_gpu_shader(dev, p->c->store, (shader_choice){SHADER_BIRTH, p->logs});
    EACH_SEGMENT(s, p->g) {
        dispatch each = over(p, s, true, shader, p->births);
        each.work = asked->work, each.words_moved = (uint64_t)p->e->column_count * s->offer;
        mote_gpu_dispatch(dev, &each);
    }
    mote_gpu_barrier(dev);
    step_particles(p, true, true);
    follow_parents(p, true);
}

/* Sets the limits that the GPU is to keep to, and returns the most births that those allow. */
static uint32_t limit_births(const part *p, const emitter_state *state, asked_of_gpu *asked) {
    mote_world *world = p->dev->world;
    const emitter *e = p->e;
    int64_t capacity = (int64_t)clamp(mote_capacity_of(world, p->g->owner, state), 0, LARGEST_SUM),
            budget = world->options.budget;
    int64_t needed = MIN(asked->likely, capacity - p->c->living) * e->weight + world->shop.spent - budget;
    if (needed > 0) mote_claim_budget(world, p->g->owner, needed);
    int64_t share = MAX((budget - world->shop.spent) / e->weight + p->c->held, 0);
    if (e->replaces && !e->trail_samples) capacity = MIN(capacity, share);
    asked->list.capacity = (uint32_t)capacity, asked->list.budget = (uint32_t)share;
    asked->list.most_outdated = e->replaces ? (uint32_t)budget : 0;
    return (uint32_t)MIN(asked->most, MIN(capacity, share));
}

/* While it is full, the births that are likely are those that take the places of the dead. */
static uint32_t likely_births(const part *p, const asked_of_gpu *asked, uint32_t most) {
    uint32_t limit = MIN(asked->list.capacity, asked->list.budget), room = limit - MIN(limit, (uint32_t)p->c->held);
    return MIN(MIN(asked->likely, most), p->e->replaces ? most : room + limit / 16);
}

/* A prewarm, a seek or a very long step runs through many parts before any count comes back. When the room for children
 * can no longer be made for the worst case, it waits for the counts, so that none are dropped. */
static void check_lead(gpu_cohort *g) {
    device *dev = g->dev;
    g->parts = g->catch_up == dev->catch_ups ? MIN(g->parts, MOST_PARTS_OF_A_FRAME) + 1 : 1;
    g->catch_up = dev->catch_ups;
    if (g->parts > MOST_PARTS_OF_A_FRAME && emitter_in(g)->emit.trigger_count && most_held(g) > CHEAP_SLOTS)
        dev->is_far_ahead = true;
}

static void take_part(part *p, emitter_state *state) {
    gpu_cohort *g = p->g;
    device *dev = p->dev;
    const surroundings *around = p->c->around;
    g->has_begun = dev->has_news = true;
    if (!g->is_stopped) g->first_stopped_report = dev->reports, g->has_no_mortals = false;
    g->is_stopped = around->is_stopped && around->is_stepping;
    if (p->logs || p->e->emit.trigger_count || g->is_stopped)
        mote_gpu_clear_counters(dev, g->counters + COHORT_EVENTS, COHORT_BOX - COHORT_EVENTS);
    asked_of_gpu asked = mote_gpu_list_births(g, state);
    uint32_t most = asked.most ? limit_births(p, state, &asked) : 0;
    bool has_older = most_held(g) > 0, may_be_full = most_held(g) + most > asked.list.capacity;
    g->most_births = mote_gpu_make_room(g, most, likely_births(p, &asked, most));
    g->most_stepped = (uint32_t)MIN(most_held(g), LARGEST_SUM);
    if (p->logs) make_room_for_events(p);
    p->scope = mote_gpu_put_scope(g);
    if (has_older && around->is_stepping) follow_parents(p, false), step_particles(p, false, true);
    if (asked.most || asked.list.list_room) {
        g->awaits_report = true, g->last_report = dev->reports; /* so that even births that are dropped are counted */
        p->births = put_births(p, &asked);
        if (p->e->replaces && has_older && most && may_be_full) end_oldest(p, &asked);
        give_birth(p, &asked);
    }
    mote_gpu_give_back(dev, &asked.work);
    mote_gpu_recount(g, false);
    check_lead(g);
}

static bool has_parents_at_work(const instance *owner, const emitter *e) {
    for (int i = 0; i < e->emit.trigger_count; i++) {
        if (gpu_side(&owner->emitters[e->emit.triggers[i].parent].particles)->event_room) return true;
    }
    return false;
}

void mote_gpu_take_part(mote_world *world, instance *owner, emitter_state *state) {
    cohort *c = &state->particles;
    part p = {gpu_side(c), device_of(world), c, emitter_of(state), wanted_events(c) != 0};
    bool has_work =
        world->asked.count || (p.g->segments.count && c->around->is_stepping) || has_parents_at_work(owner, p.e);
    if (has_work && !p.dev->has_failed) take_part(&p, state);
    world->asked.count = 0;
    if (p.dev->jobs.count > MIN(p.dev->largest / 4, 1 << 20)) mote_gpu_run(p.dev);
}
