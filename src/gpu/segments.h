/* A cohort on the GPU, and its segments: see layout.h.
 *
 * Only the GPU knows how many particles there are. The CPU hears that late, so it keeps two figures for each count: the
 * most that it can be, which sizes dispatches and keeps them safe, and what it is likely to be, which decides how much
 * room to make. */
#ifndef MOTE_GPU_SEGMENTS_H
#define MOTE_GPU_SEGMENTS_H

#include "gpu/device.h"
#include "store/remote.h"

/* The births of some stretch of time. */
typedef struct {
    double from, until;
    uint64_t most, likely;
} birth_period;

enum { BIRTH_PERIODS = 8 };

/* Up to this many, a segment has room for the most particles that there can be, and not only for the likely. */
enum { CHEAP_SLOTS = 1 << 18 };

typedef struct {
    gpu_buffer pages, masks;
    uint32_t counters, slots;
    uint32_t most_tail, most_held, likely_tail, likely_held, living;
    uint32_t offered, expected, packs; /* in all: the most births that it may have had, the likely, and its packings */
    uint64_t first_report;             /* that knows of it as it is */
    bool has_holes;                    /* enough to be worth closing */

    /* Those whose particles may still be held, oldest first. They bound the counts while no report comes. */
    birth_period periods[BIRTH_PERIODS];
    int period_count;

    uint32_t offer;             /* the most births that it takes in this part */
    uint32_t ranks, rank_words; /* after mote_gpu_rank */
} segment;

/* What has arrived of a late read. */
typedef struct {
    uint32_t *words; /* or NULL */
    uint32_t size;   /* in words */
    bool is_awaited;
} late_copy;

enum { COPY_OF_STATE, COPY_AS_DRAWN, COPIES_OF_LIGHTS /* one for each drawing */ };

typedef struct gpu_cohort {
    remote_cohort remote; /* first, so that the cohort's pointer to that is one to this */
    device *dev;
    instance *owner;
    cohort *cohort;
    size_t place; /* among the device's */
    uint32_t counters;
    ARRAY(segment) segments;
    uint64_t first_report, last_report; /* the second is the one that it awaits ... */
    bool awaits_report;                 /* ... if it has not come */
    uint32_t born, dropped;             /* as they were last reported */
    uint32_t peak_births, peak_entries, peak_events;

    budget_use use;

    uint64_t catch_up; /* the device's count of them at its latest part ... */
    int parts;         /* ... and how many parts it has taken since that count last changed */

    bool has_begun;
    uint32_t lost; /* the bits of COHORT_LOST that the host has been warned of */

    /* Once it is stopped: whether it has only particles that never die, and the first report that can tell that. */
    bool is_stopped, has_no_mortals;
    uint64_t first_stopped_report;

    /* Of the part that is open. */
    gpu_buffer events;
    uint32_t event_room, most_births, most_stepped;

    scene_box box;
    late_copy copies[];
} gpu_cohort;

static inline gpu_cohort *gpu_side(const cohort *c) {
    return (gpu_cohort *)c->remote;
}

static inline const emitter *emitter_in(const gpu_cohort *g) {
    return g->cohort->store->emitter;
}

#define EACH_SEGMENT(s, g)                                                                                             \
    for (segment *s = (g)->segments.items; (s) && (s) < (g)->segments.items + (g)->segments.count; (s)++)

static inline uint64_t most_held(const gpu_cohort *g) {
    uint64_t sum = 0;
    EACH_SEGMENT(s, g) sum += s->most_held;
    return sum;
}

/* Which of a segment's counters has all that it holds. */
static inline uint32_t held_counter(const gpu_cohort *g) {
    return emitter_in(g)->trail_samples ? SEGMENT_HELD : SEGMENT_LIVING;
}

/* The most slots that a segment of this emitter can have, with its records in one buffer; 0 if not even a tile fits. */
uint32_t mote_gpu_most_slots(const device *dev, const emitter *e);

/* Adds the cohort's scope to the jobs. */
uint32_t mote_gpu_put_scope(const gpu_cohort *g);

/* A dispatch with a thread for each slot that may be in use. */
dispatch mote_gpu_over_slots(const gpu_cohort *g, const segment *s, uint32_t shader, uint32_t scope, uint32_t job);

/* Lists one counter of each segment among the jobs, as the pieces of a task. Returns their address. */
uint32_t mote_gpu_put_pieces(const gpu_cohort *g, uint32_t counter, uint32_t records_of_each);

/* Scans the masks of the living, or of the held, into this many words of `work`, from `first` on. */
uint32_t mote_gpu_rank_words(const gpu_cohort *g);
void mote_gpu_rank(gpu_cohort *g, bool of_held, gpu_buffer work, uint32_t first);

/* Closes holes where that is due, and finds room for the births of the part that has just been opened. It sets each
 * segment's `offer`, and returns their sum, which is less than `most` if memory has run out. */
uint32_t mote_gpu_make_room(gpu_cohort *g, uint32_t most, uint32_t likely);

/* Takes in a segment's counters, as a report has them. */
void mote_gpu_hear_segment(const gpu_cohort *g, segment *s, const uint32_t *counters);

/* Drops the segments that are known to be empty, or all of them, and brings the cohort's own counts up to date. */
void mote_gpu_recount(gpu_cohort *g, bool drops_all);

#endif
