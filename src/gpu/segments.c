#include "gpu/segments.h"

#include "gpu/lists.h"
#include "store/logging.h"
#include "store/records.h"
#include "store/spans.h"
#include "store/step.h"

enum {
    MOST_SLOTS = 1 << 22, /* so that closing holes needs little spare memory */
    FEWEST_HOLES = 1024   /* that are worth closing */
};

uint32_t mote_gpu_most_slots(const device *dev, const emitter *e) {
    uint32_t widest = (uint32_t)MAX(e->column_count, FIXED_COLUMNS);
    for (int i = 0; i < e->drawing_count; i++) {
        const drawing *of = &e->drawings[i];
        int records = of->type == DRAW_TRAIL ? (e->trail_samples + 1) * records_of_point(of) : records_of_point(of);
        widest = MAX(widest, (uint32_t)(records * request_for(of, true).stride / 4));
    }
    return MIN((dev->largest - 2 * RECORD_MARGIN) / widest, MOST_SLOTS) / TILE * TILE;
}

uint32_t mote_gpu_put_scope(const gpu_cohort *g) {
    const cohort *c = g->cohort;
    const surroundings *around = c->around;
    scope_job scope = {
        g->counters,
        mote_gpu_put(g->dev, around->inputs, INSTANCE_INPUTS),
        float_bits(c->inputs[EMITTER_SEED]),
        moment_from(MAX(around->start, 0)),
        moment_from(around->clock),
        moment_from(around->start).ticks - 1,
        around->is_stopped,
        wanted_events(c),
        g->event_room,
    };
    if (emitter_in(g)->trail_samples) {
        trail_history history = mote_trail_history(c);
        scope.trail_ages = mote_gpu_put(g->dev, history.ages, (size_t)history.count);
        scope.trail_newest = (uint32_t)history.newest;
        scope.trail_fresh = (uint32_t)c->trails.fresh;
        scope.trail_length = c->trails.length;
    }
    return PUT(g->dev, scope);
}

static uint32_t held_masks(const gpu_cohort *g, const segment *s) {
    return emitter_in(g)->trail_samples ? s->slots / 32 : 0;
}

dispatch mote_gpu_over_slots(const gpu_cohort *g, const segment *s, uint32_t shader, uint32_t scope, uint32_t job) {
    task_job task = {
        0,        s->most_tail, job, scope, s->counters, (uint32_t)emitter_in(g)->column_count, held_masks(g, s),
        s->ranks, s->rank_words};
    task.piece = (uint32_t)(s - g->segments.items);
    task.piece_count = (uint32_t)g->segments.count;
    return (dispatch){shader, task, s->masks, s->pages};
}

uint32_t mote_gpu_put_pieces(const gpu_cohort *g, uint32_t counter, uint32_t records_of_each) {
    uint32_t first = (uint32_t)g->dev->jobs.count;
    EACH_SEGMENT(s, g) put_word(g->dev, s->counters + counter), put_word(g->dev, records_of_each);
    return first;
}

static uint32_t mask_words(const segment *s) {
    return MAX((s->most_tail + 31) / 32, 2);
}

uint32_t mote_gpu_rank_words(const gpu_cohort *g) {
    uint32_t words = 0;
    EACH_SEGMENT(s, g) words += mote_gpu_scan_words(mask_words(s));
    return words;
}

static void rank_segments(gpu_cohort *g, segment *first, const segment *end, bool of_held, gpu_buffer work,
                          uint32_t at) {
    for (segment *s = first; s < end; at += mote_gpu_scan_words(s++->rank_words))
        s->ranks = at, s->rank_words = mask_words(s);
    bool has_more = true;
    for (int level = 0; has_more; level++) {
        has_more = false;
        for (const segment *s = first; s < end; s++) {
            scan_job scan = {SCANS_MASKS, of_held ? held_masks(g, s) : 0, s->ranks, s->rank_words};
            has_more |= mote_gpu_scan_level(g->dev, scan, level, s->masks, work);
        }
        mote_gpu_barrier(g->dev);
    }
}

void mote_gpu_rank(gpu_cohort *g, bool of_held, gpu_buffer work, uint32_t first) {
    if (g->segments.count)
        rank_segments(g, g->segments.items, g->segments.items + g->segments.count, of_held, work, first);
}

static void give_back_buffers(device *dev, segment *s) {
    mote_gpu_give_back(dev, &s->pages);
    mote_gpu_give_back(dev, &s->masks);
}

static bool take_buffers(const gpu_cohort *g, segment *s, uint64_t wanted) {
    const emitter *e = emitter_in(g);
    s->slots = (uint32_t)MIN((MAX(wanted, 1) + TILE - 1) / TILE * TILE, mote_gpu_most_slots(g->dev, e));
    s->pages = mote_gpu_take(g->dev, (uint64_t)s->slots * (uint64_t)e->column_count);
    s->masks = mote_gpu_take(g->dev, s->slots / 32 + held_masks(g, s));
    if (!s->pages.name || !s->masks.name) give_back_buffers(g->dev, s);
    return s->pages.name;
}

static void renew_masks(const gpu_cohort *g, const segment *s, gpu_buffer work, uint32_t list) {
    device *dev = g->dev;
    dispatch renewal =
        mote_gpu_over_slots(g, s, dev->chores[CHORE_MASK], 0, PUT(dev, (chore_job){.list = list, .number = s->packs}));
    renewal.task.threads = s->slots / 32;
    renewal.work = work;
    mote_gpu_dispatch(dev, &renewal);
    mote_gpu_barrier(dev);
}

/* Moves the particles to the front of new buffers. If there is no room for those, they stay as they are. */
static void pack(gpu_cohort *g, segment *s, uint64_t slots) {
    device *dev = g->dev;
    const emitter *e = emitter_in(g);
    uint32_t list = mote_gpu_scan_words(mask_words(s));
    segment fresh = *s;
    gpu_buffer work = mote_gpu_take(dev, list + (e->trail_samples ? s->most_held : 0));
    if (work.name && take_buffers(g, &fresh, MAX(slots, s->most_held))) {
        rank_segments(g, s, s + 1, true, work, 0);
        dispatch move = mote_gpu_over_slots(g, s, dev->chores[CHORE_PACK], 0, PUT(dev, (chore_job){.list = list}));
        move.work = work, move.target = fresh.pages, move.words_moved = 2 * (uint64_t)e->column_count * s->likely_held;
        mote_gpu_dispatch(dev, &move);
        mote_gpu_barrier(dev);
        give_back_buffers(dev, s);
        *s = fresh;
        s->most_tail = s->most_held, s->likely_tail = s->likely_held;
        s->has_holes = false;
        s->packs++;
        renew_masks(g, s, work, list);
    }
    mote_gpu_give_back(dev, &work);
}

static segment *add_segment(gpu_cohort *g, uint64_t slots) {
    device *dev = g->dev;
    segment made = {.first_report = dev->reports};
    if (!array_reserve(dev->allocator, &g->segments, g->segments.count + 1) || !take_buffers(g, &made, slots))
        return NULL;
    made.counters = mote_gpu_take_counters(dev);
    if (made.counters == NOWHERE) {
        give_back_buffers(dev, &made);
        return NULL;
    }
    segment *s = &g->segments.items[g->segments.count++];
    *s = made;
    renew_masks(g, s, (gpu_buffer){0}, 0);
    return s;
}

/* How long after its birth a particle may be held, with a margin for rounding. */
static double longest_stay(const gpu_cohort *g) {
    return ((double)emitter_in(g)->longest_life + g->cohort->trails.length) * 1.001 + 1e-3;
}

/* A step that can change a life can lengthen it too, so then the periods tell only what is likely. They
 * can shrink a segment, but only a report can end it, since that comes after the last of its events. */
static void forget_old_births(const gpu_cohort *g, segment *s) {
    int kept = 0;
    uint64_t most = 0, likely = 0;
    for (int i = 0; i < s->period_count; i++) {
        birth_period each = s->periods[i];
        if (each.until + longest_stay(g) < g->cohort->around->start) continue;
        s->periods[kept++] = each;
        most += each.most, likely += each.likely;
    }
    s->period_count = kept;
    if (!emitter_in(g)->can_kill) s->most_held = (uint32_t)MIN(s->most_held, MAX(most, 1));
    if (s->most_held == 1 && s->most_tail > FEWEST_HOLES) s->has_holes = true;
    s->likely_held = (uint32_t)MIN(MIN(s->likely_held, s->most_held), MAX(likely, s->living));
}

static void offer_births(const gpu_cohort *g, segment *s, uint32_t most, uint32_t likely) {
    const surroundings *around = g->cohort->around;
    s->offer = most;
    s->offered += most, s->expected += likely;
    s->most_tail = MIN(s->most_tail + most, s->slots), s->most_held = MIN(s->most_held + most, s->most_tail);
    s->likely_tail = MIN(s->likely_tail + likely, s->slots),
    s->likely_held = MIN(s->likely_held + likely, s->likely_tail);
    int count = s->period_count;
    if (!count ||
        (count < BIRTH_PERIODS && around->clock - s->periods[count - 1].from > longest_stay(g) / (BIRTH_PERIODS - 2)))
        s->periods[s->period_count++] = (birth_period){around->clock};
    birth_period *last = &s->periods[s->period_count - 1];
    last->until = around->clock, last->most += most, last->likely += likely;
}

/* With room to grow, and for the holes that come before the next packing. */
static uint64_t slots_for(uint64_t count, uint32_t likely, bool is_growing) {
    return count + count / (is_growing ? 2 : 4) + MIN(4 * (uint64_t)likely, count / 4 + 4 * FEWEST_HOLES) + TILE;
}

/* What is likely is learnt from reports, and none arrives during a prewarm or a seek that cannot wait. */
static uint64_t to_allow_for(uint32_t likely, uint32_t most) {
    return MAX(likely, MIN(most, CHEAP_SLOTS));
}

uint32_t mote_gpu_make_room(gpu_cohort *g, uint32_t most, uint32_t likely) {
    uint32_t largest = mote_gpu_most_slots(g->dev, emitter_in(g)), left = most;
    EACH_SEGMENT(s, g) forget_old_births(g, s), s->offer = 0;
    mote_gpu_recount(g, false);
    EACH_SEGMENT(s, g) {
        uint64_t wanted = to_allow_for(s->likely_held, s->most_held) + most;
        bool is_last = s + 1 == g->segments.items + g->segments.count,
             is_full = to_allow_for(s->likely_tail, s->most_tail) + most > s->slots;
        bool takes_births = is_last && most && (!is_full || wanted + wanted / 8 <= largest);
        if (takes_births && (is_full || s->has_holes)) {
            pack(g, s, slots_for(wanted, likely, s->likely_tail - s->likely_held <= s->likely_tail / 16));
        } else if (s->has_holes) {
            pack(g, s, s->most_held);
        }
        if (takes_births) offer_births(g, s, MIN(most, s->slots), MIN(likely, s->slots)), left -= s->offer;
    }
    while (left) {
        segment *made = add_segment(g, g->segments.count ? largest : slots_for(left, 0, false));
        if (!made) break;
        uint32_t taken = MIN(left, made->slots);
        offer_births(g, made, taken, MIN(taken, likely - MIN(likely, most - left)));
        left -= taken;
    }
    return most - left;
}

void mote_gpu_hear_segment(const gpu_cohort *g, segment *s, const uint32_t *counters) {
    uint64_t held = counters[held_counter(g)], tail = counters[SEGMENT_TAIL];
    uint32_t most_since = s->offered - counters[SEGMENT_OFFERED],
             likely_since = s->expected - counters[SEGMENT_EXPECTED];
    s->living = counters[SEGMENT_LIVING];
    s->most_held = (uint32_t)MIN(held + most_since, s->most_held);
    s->likely_held = (uint32_t)MIN(held + likely_since, s->most_held);
    if (counters[SEGMENT_PACKS] != s->packs) return;
    s->most_tail = (uint32_t)MIN(tail + most_since, s->most_tail);
    s->likely_tail = (uint32_t)MIN(tail + likely_since, s->most_tail);
    s->has_holes = tail - held > MAX(tail / 8, FEWEST_HOLES);
}

static void note_use(gpu_cohort *g, int64_t living, int64_t held) {
    int64_t weight = emitter_in(g)->weight;
    budget_use *all = &g->dev->use, own = {living * weight, held * weight, (int64_t)most_held(g) * weight};
    all->known += own.known - g->use.known;
    all->likely += own.likely - g->use.likely;
    all->most += own.most - g->use.most;
    g->use = own;
}

void mote_gpu_recount(gpu_cohort *g, bool drops_all) {
    size_t kept = 0;
    int64_t living = 0, held = 0;
    EACH_SEGMENT(s, g) {
        if (drops_all || !s->most_held) {
            give_back_buffers(g->dev, s);
            mote_gpu_return_counters(g->dev, s->counters);
            continue;
        }
        living += s->living = MIN(s->living, s->most_held), held += s->likely_held;
        g->segments.items[kept++] = *s;
    }
    g->segments.count = kept;
    /* An instance that holds nothing may end, so it holds something until all has been heard of it. */
    held = MAX(MAX(held, living), kept > 0 || g->awaits_report);
    note_use(g, living, held);
    add_to_counts(g->cohort, (int)living - g->cohort->living, (int)held - g->cohort->held);
}
