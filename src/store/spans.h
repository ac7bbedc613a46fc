/* Where a cohort's particles lie: finding room for more, and giving it up again. */
#ifndef MOTE_STORE_SPANS_H
#define MOTE_STORE_SPANS_H

#include "base/inline.h"
#include "base/numbers.h"
#include "store/workshop.h"

#define EACH_SPAN(s, of) for (span *s = (of)->spans; (s) < (of)->spans + (of)->span_count; (s)++)

/* In the order in which they lie in memory. */
#define EACH_COHORT(seat, of) EACH_COHORT_UP_TO(seat, of, deaths)

/* The same, for a loop that reads each one's members up to this. */
#define EACH_COHORT_UP_TO(seat, of, member)                                                                            \
    for (const shelf *shelf_ = (of)->shelves; shelf_ < (of)->shelves + SHELVES; shelf_++)                              \
        for (cohort **seat = shelf_->seats.items, **end_ = (seat) ? (seat) + shelf_->seats.count : NULL;               \
             (seat) != end_; expect_cohort((seat)++, end_, offsetof(cohort, member)))

/* Has the start of a later cohort of the shelf fetched. */
static inline void expect_cohort(cohort *const *seat, cohort *const *end, size_t size) {
    if (end - seat > LOOK_AHEAD) prefetch(seat[LOOK_AHEAD], 0, size);
}

/* The last span, with room for at least one more of the `wanted`; NULL if memory has run out. This and mote_spans_tidy
 * may move the particles of other cohorts too, so no address of a column outlasts them. */
span *mote_spans_make_room(cohort *c, int wanted);

/* The same, with no call if there is room already. */
static inline span *span_with_room(cohort *c, int wanted) {
    span *only = c->spans;
    bool has_room = !PREFERS_SMALL_CODE && c->span_count == 1 && only->count + wanted <= only->capacity;
    return has_room ? only : mote_spans_make_room(c, wanted);
}

/* After deaths: drops empty spans, joins neighbours that fit in one, and counts the particles again. */
void mote_spans_tidy(cohort *c);

/* An empty span at the end, which is a whole page unless it is to be the only one; NULL if memory has run out. */
span *mote_spans_append(cohort *c, int wanted, bool is_only);

void mote_spans_recount(cohort *c);

/* A span with more holes than this has them closed. A seat allows fewer, since they would soon overfill it. */
static inline int most_holes(const span *s) {
    return s->capacity == PAGE ? s->count / 5 : s->count / 8;
}

static inline void add_to_counts(cohort *c, int living, int held) {
    c->living += living;
    c->held += held;
    c->around->held += held;
    c->store->shop->living += living;
    c->store->shop->spent += (int64_t)held * c->store->emitter->weight;
}

/* A little early, by as much as rounding could make it late. */
static inline double first_possible_death(const cohort *c, double birth) {
    return birth + c->shortest_life * 0.999 - 1e-6;
}

/* Gives the next lanes of a cohort's last span to newborns, none of which came before `earliest`. */
static inline void take_lanes(cohort *c, span *s, int count, double earliest) {
    lane_set_add(&s->alive, s->count, count);
    s->count = (int16_t)(s->count + count);
    s->living = (int16_t)(s->living + count);
    s->held = (int16_t)(s->held + count);
    s->next_check = MIN(s->next_check, first_possible_death(c, earliest));
    add_to_counts(c, count, count);
}

static inline float *span_column(const span *s, int column) {
    return s->data + (size_t)column * (size_t)s->stride;
}

static inline double birth_moment(const span *s, int lane) {
    return (double)span_column(s, COLUMN_BIRTH_HIGH)[lane] + span_column(s, COLUMN_BIRTH_LOW)[lane];
}

/* As a program finds it. */
static inline float age_in_lane(const cohort *c, const span *s, int lane) {
    const float *clock = c->around->inputs + INSTANCE_CLOCK;
    return (clock[0] - span_column(s, COLUMN_BIRTH_HIGH)[lane]) + (clock[1] - span_column(s, COLUMN_BIRTH_LOW)[lane]);
}

static inline void set_birth_moment(const span *s, int lane, double moment) {
    float nearest = (float)moment;
    span_column(s, COLUMN_BIRTH_HIGH)[lane] = nearest;
    span_column(s, COLUMN_BIRTH_LOW)[lane] = (float)(moment - nearest);
}

/* Copies `count` lanes of the first columns. A single lane must have at least the fixed ones. */
static inline void copy_lanes(const span *to, int to_lane, const span *from, int from_lane, int count, int columns) {
    float *into = to->data + to_lane;
    const float *out_of = from->data + from_lane;
    size_t to_stride = (size_t)to->stride, from_stride = (size_t)from->stride;
    for (int k = 0; !PREFERS_SMALL_CODE && count == 1 && k < FIXED_COLUMNS;
         k++, columns--, into += to_stride, out_of += from_stride)
        memcpy(into, out_of, sizeof *into);
    for (; count == 1 && columns > 0; columns--, into += to_stride, out_of += from_stride)
        memcpy(into, out_of, sizeof *into);
    for (; columns > 0; columns--, into += to_stride, out_of += from_stride)
        memcpy(into, out_of, (size_t)count * sizeof *into);
}

#endif
