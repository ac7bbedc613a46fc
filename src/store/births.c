/* Giving birth. Room is found as births are asked for. Then up to a page of them, from any number of cohorts, is made
 * in a worker's scratch space, moved for what is left of the part, and copied to its places. */
#include "store/arrays.h"
#include "store/birth_inputs.h"
#include "store/early.h"
#include "store/flight.h"
#include "store/logging.h"
#include "store/run.h"
#include "store/step.h"

/* Pieces that share one run of `init`. */
typedef struct birth_job {
    size_t first;
    int count, births;
} birth_job;

/* Newborns that wait to be moved. Each cohort's start at a block of their own, since programs work in whole blocks. */
typedef struct {
    int count, lanes;
    span spans[PAGE_BLOCKS];
    span_job jobs[PAGE_BLOCKS];
    birth_piece *pieces[PAGE_BLOCKS];
} nursery;

static span staged_span(float *data, int count) {
    int16_t lanes = (int16_t)count, capacity = (int16_t)((count + BLOCK - 1) / BLOCK * BLOCK);
    return (span){data, INFINITY, REGISTER_STRIDE, capacity, lanes, lanes, lanes, first_lanes(count)};
}

/* Copies `count` newborns to the places of the pieces from `piece` on. */
static void deliver(const birth_piece *piece, const span *from, int at, int count) {
    for (int end = at + count; at < end; at += piece++->count) {
        const cohort *c = piece->cohort;
        copy_lanes(&c->spans[piece->span], piece->lane, from, at, piece->count, c->store->emitter->column_count);
    }
}

static void empty_nursery(worker *w, nursery *n) {
    for (span_job *job = n->jobs, *end = job + n->count; job < end;)
        job = job->program ? mote_move_neighbours(w, job, end) : job + 1;
    for (int i = 0; i < n->count; i++) {
        birth_piece *piece = n->pieces[i];
        for (int born = 0; born < n->spans[i].count; born += piece++->count)
            piece->needs_check = n->spans[i].next_check == -INFINITY;
        deliver(n->pieces[i], &n->spans[i], 0, n->spans[i].count);
    }
    n->count = n->lanes = 0;
}

/* Takes in one cohort's newborns, from lane `at`, and does to them all that comes before moving. */
static void admit(worker *w, nursery *n, birth_piece *first, const span *staged, int at, int count, bool may_be_far) {
    cohort *c = first->cohort;
    if (n->lanes + count > PAGE) empty_nursery(w, n);
    bool is_alone = count == staged->count;
    span *own = &n->spans[n->count];
    *own = is_alone ? *staged : staged_span(w->staging[1] + n->lanes, count);
    if (!is_alone) copy_lanes(own, 0, staged, at, count, c->store->emitter->column_count);
    mote_plan_move(&n->jobs[n->count], c, own, true);
    n->pieces[n->count++] = first;
    n->lanes += own->capacity;

    if (first->run.given) mote_write_span(w, c, own, first->run.given, (int)first->first, true);
    if (wanted_events(c) & MOTE_EVENT_BIRTH) mote_log_births(w, c, own);
    if (!first->run.given && !may_be_far) return;
    lane_set near = own->alive;
    bind_span(w, own);
    first->must_land = w->shop->kernels->discard_beyond(&w->machine, FARTHEST_FLIGHT, &near);
    if (first->must_land) mote_discard_overflowed(w, own);
}

static void do_job(worker *w, const birth_job *job) {
    birth_piece *piece = w->shop->pieces.items + job->first, *end = piece + job->count;
    const emitter *e = piece->cohort->store->emitter;
    span staged = staged_span(w->staging[0], job->births);
    mote_fill_birth_inputs(w, piece, end, &staged);
    run_program(w, &e->init, piece->cohort, &staged);
    lane_set near = staged.alive;
    bool may_be_far = w->shop->kernels->discard_beyond(&w->machine, FARTHEST_FLIGHT, &near);

    nursery n;
    n.count = n.lanes = 0;
    for (int at = 0, count = 0; piece < end; at += count) {
        birth_piece *first = piece;
        const cohort *c = first->cohort;
        for (count = 0; piece < end && piece->cohort == c && piece->is_early == first->is_early; piece++)
            count += piece->count;
        if (!PREFERS_SMALL_CODE && first->is_early) {
            deliver(first, &staged, at, count);
            if (may_be_far) forget_early_births(first->cohort);
        } else if (is_moved(c) || may_be_far || first->run.given || wanted_events(c) & MOTE_EVENT_BIRTH) {
            admit(w, &n, first, &staged, at, count, may_be_far);
        } else {
            deliver(first, &staged, at, count);
        }
    }
    empty_nursery(w, &n);
}

static void do_jobs(worker *w, void *context, size_t first, size_t count) {
    (void)context;
    for (size_t i = first; i < first + count; i++) do_job(w, &w->shop->birth_jobs.items[i]);
}

static void review_later(workshop *shop, cohort *c) {
    if (c->is_to_be_reviewed) return;
    c->is_to_be_reviewed = true;
    c->next_to_review = shop->to_review;
    shop->to_review = c;
}

/* Whether one run of `init` can serve two cohorts' births. That is what makes many small instances cheap. */
static bool can_share_job(const cohort *last, const cohort *next) {
    const emitter *e = next->store->emitter;
    if (last == next) return true;
    if (last->store != next->store || calls_host(next->store->shop, e)) return false;
    return !e->reads_parameters_at_birth || memcmp(last->around->parameters, next->around->parameters,
                                                   (size_t)next->around->parameter_numbers * sizeof(float)) == 0;
}

/* Returns how many births there are. */
static size_t group_pieces(workshop *shop) {
    const birth_piece *pieces = shop->pieces.items;
    size_t births = 0;
    for (size_t first = 0, end = 0; first < shop->pieces.count; first = end) {
        int count = pieces[end++].count;
        while (end < shop->pieces.count && count + pieces[end].count <= PAGE &&
               can_share_job(pieces[first].cohort, pieces[end].cohort))
            count += pieces[end++].count;
        shop->birth_jobs.items[shop->birth_jobs.count++] = (birth_job){first, (int)(end - first), count};
        births += (size_t)count;
    }
    return births;
}

static void make_waiting_births(workshop *shop) {
    enum { STEPS_IN_A_BIRTH = 8 };
    size_t births = group_pieces(shop);
    mote_events_deliver(shop, mote_share_work(shop, shop->birth_jobs.count, births * STEPS_IN_A_BIRTH, do_jobs, NULL));
    for (size_t i = 0; i < shop->pieces.count; i++) {
        const birth_piece *piece = &shop->pieces.items[i];
        if (piece->needs_check) piece->cohort->spans[piece->span].next_check = -INFINITY;
        if (piece->must_land) piece->cohort->must_land = true;
        if (piece->needs_check || piece->must_land) review_later(shop, piece->cohort);
    }
    shop->pieces.count = shop->birth_jobs.count = 0;
}

void mote_stores_give_birth(workshop *shop) {
    make_waiting_births(shop);
    if (!shop->to_review) return;
    for (cohort *c = shop->to_review; c; c = c->next_to_review) {
        if (c->must_land) mote_land(c);
        c->is_to_be_reviewed = c->must_land = false;
        mote_add_checks(c);
    }
    shop->to_review = NULL;
    mote_stores_step(shop);
}

/* For when the list of pieces is full. Alone, a thread does best to give birth while the instances are in its cache. */
static bool make_room_for_piece(workshop *shop) {
    size_t most_waiting = shop->worker_count == 1 ? 64 : 8192;
    if (shop->pieces.count == most_waiting) make_waiting_births(shop);
    if (!shop_reserve(shop, &shop->pieces, shop->pieces.count + 1) ||
        !shop_reserve(shop, &shop->birth_jobs, shop->pieces.count + 1))
        return false;
    shop->room_for_pieces = MIN(MIN(shop->pieces.capacity, shop->birth_jobs.capacity), most_waiting);
    return true;
}

static inline bool has_room_for_piece(workshop *shop) {
    return shop->pieces.count < shop->room_for_pieces || make_room_for_piece(shop);
}

/* For the next lanes of the cohort's last span. */
static inline birth_piece *add_piece(cohort *c, const birth_run *run, uint32_t first, uint32_t first_id, int count) {
    workshop *shop = c->store->shop;
    const span *s = &c->spans[c->span_count - 1];
    birth_piece *piece = &shop->pieces.items[shop->pieces.count++];
    piece->cohort = c, piece->run = *run;
    piece->first = first, piece->first_id = first_id;
    piece->span = c->span_count - 1, piece->lane = s->count, piece->count = (int16_t)count;
    piece->is_early = piece->needs_check = piece->must_land = false;
    if (count <= BLOCK) expect_lane(s, s->count, c->store->emitter->column_count);
    return piece;
}

int mote_store_add_births(cohort *c, const birth_run *run, uint32_t first, int count, uint32_t first_id, int expected) {
    workshop *shop = c->store->shop;
    if (run->given && run->given->slots[SLOT_LIFE]) c->shortest_life = 0;
    const surroundings *around = c->around;
    if (around->inputs[INSTANCE_SCALE] != 1 || (around->has_turned && around->from.scale != 1))
        c->store->is_scaled = true;
    int placed = 0;
    c->early = 0;
    while (placed < count && has_room_for_piece(shop)) {
        span *s = span_with_room(c, expected - placed);
        if (!s) break;
        int fitting = MIN(count - placed, s->capacity - s->count);
        add_piece(c, run, first + (uint32_t)placed, first_id + (uint32_t)placed, fitting);
        take_lanes(c, s, fitting, run->start);
        if (s->next_check <= around->clock) review_later(shop, c);
        placed += fitting;
    }
    return placed;
}

static void make_early(cohort *c, const birth_run *run, uint32_t first_id) {
    enum { FEW = 4 };
    /* The seed keeps instances that began together from all making their blocks in one step. */
    if (c->calm < BLOCK / 2 + float_bits(c->inputs[EMITTER_SEED]) % BLOCK) {
        c->calm++;
        return;
    }
    const span *s = c->spans;
    int count = MIN(s->capacity - s->count, BLOCK);
    if (s->capacity == PAGE || run->count * FEW > (uint64_t)count || c->mode != IN_FREE_FLIGHT ||
        !c->store->emitter->is_timeless_at_birth || !has_room_for_piece(c->store->shop))
        return;
    add_piece(c, run, 0, first_id, count)->is_early = true;
    c->early = (uint8_t)count, c->early_id = first_id;
}

int mote_store_add_flow(cohort *c, const birth_run *run, uint32_t first_id) {
    int count = (int)run->count, placed = count;
    if (c->early < count || !bear_early(c, run, first_id))
        placed = mote_store_add_births(c, run, 0, count, first_id, count);
    if (!c->early && !(wanted_events(c) & MOTE_EVENT_BIRTH)) make_early(c, run, first_id + (uint32_t)count);
    return placed;
}
