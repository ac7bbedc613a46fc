#include "gpu/cohorts.h"

#include "base/hash.h"
#include "gpu/programs.h"
#include "gpu/reads.h"
#include "gpu/reports.h"
#include "gpu/shaders.h"

static void empty(gpu_cohort *g) {
    g->awaits_report = false;
    mote_gpu_recount(g, true);
    mote_gpu_forget_readings(g->dev, g);
    mote_gpu_give_back(g->dev, &g->events);
    for (int k = 0; k < COPIES_OF_LIGHTS + emitter_in(g)->drawing_count; k++) {
        mote_free(g->dev->allocator, g->copies[k].words);
        g->copies[k] = (late_copy){0};
    }
    g->box = EMPTY_BOX;
    g->first_report = g->dev->reports;
    g->born = g->dropped = g->event_room = 0;
    g->has_no_mortals = g->is_stopped = false;
}

static void clear(cohort *c) {
    gpu_cohort *g = gpu_side(c);
    empty(g);
    if (g->has_begun) mote_gpu_clear_counters(g->dev, g->counters, COUNTER_WORDS);
    g->has_begun = false;
}

static void release(cohort *c) {
    gpu_cohort *g = gpu_side(c);
    device *dev = g->dev;
    empty(g);
    mote_gpu_return_counters(dev, g->counters);
    dev->cohorts.items[g->place] = dev->cohorts.items[--dev->cohorts.count];
    dev->cohorts.items[g->place]->place = g->place;
    array_free(dev->allocator, &g->segments);
    mote_free(dev->allocator, g);
    c->remote = NULL;
}

/* Whether any of its particles will die by itself. The answer is yes until a report says otherwise. */
static bool has_mortals(const cohort *c) {
    const emitter *e = c->store->emitter;
    if (!c->held || (e->shortest_life == INFINITY && !e->can_kill)) return false;
    return e->longest_life < INFINITY || !gpu_side(c)->has_no_mortals;
}

static void dispatch_all(gpu_cohort *g, uint32_t shader, uint32_t job) {
    uint32_t scope = mote_gpu_put_scope(g);
    EACH_SEGMENT(s, g) {
        dispatch each = mote_gpu_over_slots(g, s, shader, scope, job);
        mote_gpu_dispatch(g->dev, &each);
    }
}

static void shift(cohort *c, const double by[3]) {
    gpu_cohort *g = gpu_side(c);
    const emitter *e = c->store->emitter;
    const int places[][2] = {{COLUMN_POSITION, 1},
                             {e->trail_column, e->trail_samples},
                             {e->follow_column + FOLLOW_PLACE, e->follows_parent}};
    for (int i = 0; i < COUNT_OF(places); i++) {
        chore_job job = {.column = (uint32_t)places[i][0], .count = (uint32_t)places[i][1]};
        EACH_AXIS(axis) job.high.v[axis] = (float)by[axis], job.low.v[axis] = (float)(by[axis] - (float)by[axis]);
        if (job.count) dispatch_all(g, g->dev->chores[CHORE_SHIFT], PUT(g->dev, job));
    }
    mote_gpu_barrier(g->dev);
}

static void land(cohort *c) {
    gpu_cohort *g = gpu_side(c);
    if (!g->segments.count) return;
    look_job job = {mote_gpu_put_program(g->dev, &c->store->emitter->land, c)};
    dispatch_all(g, mote_gpu_shader(g->dev, c->store, (shader_choice){SHADER_LAND}), PUT(g->dev, job));
    mote_gpu_barrier(g->dev);
}

/* Removes `count` particles, evenly. The CPU's count is late, so it removes the same share of however many there are.
 */
static void thin(cohort *c, int count) {
    gpu_cohort *g = gpu_side(c);
    device *dev = g->dev;
    uint64_t all = (uint64_t)c->living, share = ((uint64_t)count << 32) / all + 1;
    chore_job job = {(uint32_t)(((hash_mix((uint32_t)all) % all) << 32) / all + 1), .count = (uint64_t)count == all,
                     .number = (uint32_t)share};
    gpu_buffer work = mote_gpu_take(dev, mote_gpu_rank_words(g));
    if (work.name) mote_gpu_rank(g, false, work, 0);
    uint64_t left = (uint64_t)count, living = all;
    EACH_SEGMENT(s, g) {
        dispatch each = mote_gpu_over_slots(g, s, dev->chores[CHORE_THIN], 0, PUT(dev, job));
        each.task.threads = s->rank_words, each.work = work;
        if (work.name) mote_gpu_dispatch(dev, &each);
        uint32_t gone = living ? (uint32_t)(left * s->living / living) : 0;
        job.first += s->living * job.number;
        left -= gone, living -= s->living;
        s->living -= gone, s->likely_held -= MIN(gone, s->likely_held);
        s->first_report = dev->reports;
    }
    mote_gpu_barrier(dev);
    mote_gpu_give_back(dev, &work);
    mote_gpu_recount(g, false);
    dev->has_news = true;
}

static void take_over(cohort *c, cohort *from) {
    gpu_cohort *g = gpu_side(c), *old = gpu_side(from), fresh = *g;
    mote_gpu_forget_readings(g->dev, old);
    *g = *old, *old = fresh;
    old->owner = g->owner, old->cohort = from, old->place = g->place;
    g->owner = fresh.owner, g->cohort = c, g->place = fresh.place;
    mote_gpu_recount(old, false);
    mote_gpu_recount(g, false);
}

bool mote_gpu_join(device *dev, instance *owner, cohort *c) {
    static const remote_calls calls = {clear, release,   has_mortals,   shift,           land,
                                       thin,  take_over, mote_gpu_read, mote_gpu_enclose};
    size_t size =
        sizeof(gpu_cohort) + (size_t)(COPIES_OF_LIGHTS + c->store->emitter->drawing_count) * sizeof(late_copy);
    gpu_cohort *g = array_reserve(dev->allocator, &dev->cohorts, dev->cohorts.count + 1)
                        ? mote_allocate_zeroed(dev->allocator, 1, size)
                        : NULL;
    uint32_t counters = g ? mote_gpu_take_counters(dev) : NOWHERE;
    if (counters == NOWHERE) {
        mote_free(dev->allocator, g);
        return false;
    }
    *g = (gpu_cohort){{&calls},        dev, owner, c, dev->cohorts.count, counters, .first_report = dev->reports,
                      .box = EMPTY_BOX};
    dev->cohorts.items[dev->cohorts.count++] = g;
    c->remote = &g->remote;
    return true;
}
