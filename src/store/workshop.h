/* What all the stores of a world share: memory, the threads' scratch space, and the work that has been asked for. */
#ifndef MOTE_STORE_WORKSHOP_H
#define MOTE_STORE_WORKSHOP_H

#include "base/ledger.h"
#include "base/sort.h"
#include "program/calls.h"
#include "scene/scene.h"
#include "store/cohort.h"
#include "store/slabs.h"

/* A span, and the program that is to run over it. */
typedef struct {
    cohort *cohort;
    span *span;
    const program *program;         /* NULL for none */
    struct record_request *request; /* when drawing, with the place of its records among the request's */
    int first_record, records;
    bool is_alone; /* the program must run over this span by itself */
    bool has_lost; /* when stepping: it holds fewer particles than it did */
} span_job;

typedef ARRAY(span_job) job_list;

/* The events that one task has logged, in chunks from the slabs. */
typedef struct {
    struct event_run *first, *last;
    char *free;
    size_t room;
} event_log;

/* A uniform with its numbers repeated for `count` particles. Most are constants, so it is kept for the next page. */
typedef struct {
    _Alignas(CACHE_LINE) float lanes[PAGE];
    float uniform[BLOCK];
    int count;
} spread_uniform;

enum { RECORD_ARRAYS = RECORD_TAIL + MAX_GEOMETRY };

/* One thread's scratch space. */
typedef struct {
    machine machine;
    struct workshop *shop;
    const program *prepared; /* with `prepared_for`: what the uniforms now hold */
    const cohort *prepared_for;
    float *memory, *staging[2]; /* the uniforms and registers, and two pages of REGISTER_STRIDE */
    event_log *log;
    const void *strands[STRANDS];    /* of the machine's lookahead */
    uint16_t alive[2 * PAGE_BLOCKS]; /* of a mixed page, with room to spare */
    contact contacts[MAX_CONTACTS * PAGE];
    float rows[BIRTH_INPUTS + 1][PAGE];
    spread_uniform spares[RECORD_ARRAYS];
    placed_waves waves;
    float parent[STATE_VARIABLES + 3 * MAX_LIST];
} worker;

typedef struct workshop {
    const kernels *kernels;
    mote_jobs threads;
    float inputs[WORLD_INPUTS];
    double origin[3];
    world_scene scene;
    int living;
    int64_t spent; /* of the budget */

    ledger memory;     /* everything comes from this, directly or through the next two */
    recycler recycler; /* for what comes and goes with instances */
    slab_heap slabs;

    /* Private. */
    worker **workers;
    int worker_count, uniforms, registers, columns;
    atomic_counter memory_lock;
    size_t span_count;
    job_list jobs; /* always with room for every span, so that the living move on when memory runs out */
    size_t job_particles;
    ARRAY(struct birth_piece) pieces;
    ARRAY(struct birth_job) birth_jobs;
    size_t room_for_pieces; /* in both of those, before any must be made */
    cohort *to_review;      /* after births: some may have died already, or be too far out for free flight */
    event_log *logs;        /* one for each task */
    size_t logs_used;
    ARRAY(void *) event_chunks;
    cohort *with_events;
    ARRAY(sort_entry) parent_order; /* of one cohort of followers */
    ARRAY(float) parent_places;
} workshop;

/* Whether an emitter's programs call the host, which sees one instance at a time, and no holes. */
static inline bool calls_host(const workshop *shop, const emitter *e) {
    return e->calls_host || (e->meets_scene && shop->workers[0]->machine.collide);
}

/* These yield false if memory has run out, which the ledger then remembers. */
#define shop_reserve(shop, array, wanted) array_reserve(&(shop)->memory.allocator, array, wanted)
#define shop_push(shop, array, ...) array_push(&(shop)->memory.allocator, array, __VA_ARGS__)

/* `shop` must be all zero, and is not to be moved. Free it even if this fails. */
bool mote_workshop_start(workshop *shop, const mote_world_options *options);
void mote_workshop_free(workshop *shop);

/* Gives back all the spare memory. Repack the stores first, with the slabs closed. */
void mote_workshop_trim(workshop *shop);

/* Makes every worker's scratch space large enough for an effect. */
bool mote_workshop_fit(workshop *shop, const mote_effect *effect);

/* The calling thread's worker, with nothing prepared. */
worker *mote_own_worker(workshop *shop);

/* Does items `first` to `first + count - 1` of something. */
typedef void work_function(worker *w, void *context, size_t first, size_t count);

/* Shares out `count` items that hold about `particles` in all, if that is enough to be worth it. Returns how many
 * tasks it made, each with its own log. */
size_t mote_share_work(workshop *shop, size_t count, size_t particles, work_function *function, void *context);

/* The value of a setting, on the calling thread. `inputs` stand in for an emitter's. */
float mote_evaluate(workshop *shop, const program *p, const surroundings *around, const float inputs[EMITTER_INPUTS]);

#endif
