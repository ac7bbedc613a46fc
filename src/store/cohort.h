/* The data of the stores. A store holds the particles of one emitter for every instance of its effect, and the share of
 * one instance is a cohort. Outside this folder, only the members that are not marked private are touched. */
#ifndef MOTE_STORE_COHORT_H
#define MOTE_STORE_COHORT_H

#include "base/memory.h"
#include "base/prefetch.h"
#include "effect/effect.h"
#include "store/pose.h"

/* Moments closer than this are one moment, so that sums of steps such as 1/60 land where they are meant to. */
#define TIME_TOLERANCE 1e-9

/* What the stores see of an instance. The simulation keeps it up to date. */
typedef struct {
    /* The part of a step that is being taken runs from `start`, at the pose `from`, to `clock`, at `at`. */
    double start, clock;
    bool is_stepping; /* it takes this part, and the part has a length */
    bool has_moved, has_turned, is_stopped;
    unsigned told; /* the events that the host wants of any of its cohorts, in this part */
    int held;      /* by all its cohorts; the stores keep this */
    uint32_t teleports;

    float inputs[INSTANCE_INPUTS];
    int parameter_numbers;
    float *parameters, *sweep;
    void *user;
    pose from, at;
} surroundings;

/* Up to a page of one cohort's particles, oldest first, with an array for each column. A death leaves a hole. Holes are
 * closed without changing the order, which is what keeps blended smoke from flickering. */
typedef struct {
    float *data;
    double next_check;       /* nothing in it dies or drains before this moment, unless that has been foreseen */
    int16_t stride;          /* from one column to the next */
    int16_t capacity, count; /* the count includes holes */
    int16_t living, held;
    lane_set alive;
} span;

/* The moments at which a cohort's trails are sampled. */
typedef struct {
    double last, interval;
    float length;
    int32_t newest, fresh; /* which sample is the newest, and how many fall in this part */
} trail_clock;

enum { MOST_FORESEEN = 13 };

/* The next deaths of a seated cohort: see forecast.h. A key is the seconds from `from`, with a lane in its low byte. */
typedef struct {
    double from;
    uint32_t keys[1 + MOST_FORESEEN]; /* infinity, and then the latest first */
} forecast;

/* Every step and every frame visits each cohort, so what those read lies in its first cache lines. */
typedef struct cohort {
    _Alignas(CACHE_LINE) struct store *store;
    surroundings *around;
    int living, held; /* the held include the dead whose trails are still draining */
    motion_mode mode;

    /* Private. */
    uint32_t span_count;
    float shortest_life;
    uint32_t early_id;               /* of the first early birth: see early.h */
    uint8_t early, calm;             /* how many of those wait; the parts with births since anything changed */
    uint8_t foreseen;                /* how many keys of `deaths` are left */
    uint8_t told;                    /* public: the events that the host wants of it */
    struct record_request *requests; /* while a frame is made: one for each drawing, or NULL if it is not drawn */
    span *spans;                     /* `only`, until it needs a second */
    span only;
    forecast deaths;
    const float *sources[INSTANCE_SOURCES];

    /* Public. */
    float inputs[EMITTER_INPUTS];
    struct remote_cohort *remote; /* NULL unless its particles are on the GPU */

    /* Private. */
    uint32_t span_capacity, seat;
    bool is_to_be_reviewed, must_land;
    struct event_run *events, *last_events;
    struct cohort *next_with_events, *next_to_review;
    trail_clock trails;
} cohort;

/* A small cohort has one span, which is a seat in a page that it shares with others of the same capacity. The seats of
 * a shelf are always filled from the front, so one run of a program can serve a whole page of cohorts. The last shelf
 * lists the cohorts that have whole pages of their own. */
enum { SHARED_SHELVES = 4, SHELVES };

typedef struct {
    ARRAY(cohort *) seats;
    ARRAY(float *) pages;
    int stride; /* under a page's, while there is one page and it is not full */
} shelf;

typedef struct store {
    const emitter *emitter;
    struct workshop *shop;
    bool is_tinted; /* some instance may have a tint or an opacity */

    /* Private. */
    uint32_t inherited; /* a bit for each number of a particle's state that its children read */
    bool passes_variables;
    bool is_scaled; /* some particle may have been born at a scale other than 1 */
    shelf shelves[SHELVES];
} store;

#endif
