/* The state of a world. Each `saved` member is plain data with no padding, and goes into a snapshot as it is. */
#ifndef MOTE_SIM_WORLD_H
#define MOTE_SIM_WORLD_H

#include "base/error.h"
#include "base/numbers.h"
#include "base/sort.h"
#include "effect/effect.h"
#include "mote/instance.h"
#include "sim/pages.h"
#include "sim/pose.h"
#include "sim/sweep.h"

/* Moments closer than this are one moment, so that sums of steps such as 1/60 land where they are meant to. */
#define TIME_TOLERANCE 1e-9
#define LATEST_TIME 1e9

typedef struct {
    uint64_t births;                     /* so far, the dropped included: the next birth's number */
    double owed;                         /* what the running total of the rate is beyond them, from -1/2 to 1/2 */
    double last_sample, sample_interval; /* of trails */
    int32_t newest_sample;
    uint32_t mode; /* a motion_mode */
    float inputs[EMITTER_INPUTS];
} saved_emitter;

typedef struct {
    size_t first, count;
} index_range;

/* An emitter's events come in three runs: from its older particles, from its births, and from their deaths. */
enum { EVENT_RANGES = 3 };

/* One emitter of one instance. */
typedef struct {
    saved_emitter saved;
    const emitter *rules;
    page_list pages;
    int living, held;

    /* Within a step. */
    index_range events[EVENT_RANGES];
    float trail_length;
    int fresh_samples;
} emitter_state;

typedef struct {
    pose at, goal;
    double clock, clock_error; /* from before any prewarm; the error is what its sum has lost to rounding */
    double clock_zero;         /* what it read when the prewarm ended */
    double time_scale;
    uint64_t born, dropped, user;
    uint32_t seed, teleports, events;
    int32_t layer;
    uint32_t is_paused, is_stopped, is_persistent, is_moving, unused;
    float inputs[INSTANCE_INPUTS];
} saved_instance;

/* A slot for an instance. It keeps its arrays between uses. */
typedef struct {
    mote_effect *effect; /* NULL while it is free */
    uint32_t generation;
    bool has_changed; /* in anything that an acceleration could read */
    ARRAY(emitter_state) emitters;
    ARRAY(float) parameters; /* three for each */
    ARRAY(float) sweep;
    saved_instance saved;

    /* Within a step: the part that is being taken runs from `start`, at `from`, to the clock, at `saved.at`. */
    int parts, next_emitter;
    double part_length, start;
    bool has_moved, has_turned;
    pose from;
} instance;

/* Something that happened to a particle, for its children and for the host. */
typedef struct {
    instance *owner;
    emitter_state *source;
    unsigned type;
    int lane, listener;
    uint32_t id, key;
    uint32_t serial; /* how many collisions, or births for this listener, came before */
    double time;
    size_t values; /* where its particle's state is, among the values */

    /* For "alive": births from `time` on, while the parent moves at `travel`. */
    uint32_t births;
    double spacing;
    float travel[3];

    const contact *impact; /* until its values are filled */
} particle_event;

typedef struct {
    ARRAY(particle_event) list;
    ARRAY(float) values;
} event_log;

/* Births whose moments follow one rule: the k-th, from 0, comes when a running total reaches lead + k. */
typedef struct {
    double start, lead;
    double spacing;     /* seconds for each birth; 0 for a burst */
    double rate, slope; /* instead, when the slope is not 0: the rate at the start, and how it grows */
    double cycle_start;
    uint64_t count;
    const trigger *trigger; /* for children; with the index of the parent's event */
    size_t event;
} birth_run;

/* The part of a run that goes into one page. */
typedef struct {
    instance *owner;
    emitter_state *state;
    size_t run, page;
    uint32_t skipped, first_id;
    int count, offset;
    bool leaves_flight; /* one of them is too far or too fast for it */
} birth_piece;

/* Pieces that share one run of `init`. */
typedef struct {
    size_t first;
    int count, births;
} birth_job;

typedef struct {
    instance *owner;
    emitter_state *state;
    page *page;
} page_job;

typedef struct {
    double time;
    int burst;
    uint32_t repeat;
} burst_firing;

/* One thread's scratch space. */
typedef struct {
    machine machine;
    mote_world *world;
    const program *prepared; /* with `prepared_for`: what the uniforms now hold */
    const emitter_state *prepared_for;
    float *memory, *staging[2]; /* the uniforms and registers, and two pages of REGISTER_STRIDE */
    event_log *log;
    contact contacts[MAX_CONTACTS * PAGE];
    float rows[BIRTH_INPUTS][PAGE];
    float parent[STATE_VARIABLES + 3 * MAX_LIST];
} worker;

typedef struct {
    double origin[3];
    viewpoint camera;
    double quality;
    uint64_t born, dropped;
    uint32_t plays, has_camera;
} saved_world;

typedef ARRAY(mote_event) event_list;

enum { TASKS_PER_THREAD = 8 };

struct mote_world {
    mote_world_options options;
    const kernels *kernels;
    mote_error error;
    saved_world saved;
    float inputs[WORLD_INPUTS];

    ARRAY(instance) instances;
    ARRAY(uint32_t) order; /* every slot: the first `listed` in order of play, some perhaps ended, and then the free */
    size_t listed;
    int playing, living;
    int64_t spent; /* of the budget */
    page_pool pool;
    event_list told, untold; /* apart, so that the host may play effects as it walks the first */

    worker **workers;
    int worker_count, uniforms, registers, columns;
    event_log *task_logs; /* TASKS_PER_THREAD for each worker */
    atomic_counter allocator_lock, ran_out_of_memory;

    /* Within a step. */
    ARRAY(instance *) active;
    ARRAY(page_job) page_jobs;
    ARRAY(birth_run) runs;
    ARRAY(birth_piece) pieces;
    ARRAY(birth_job) birth_jobs;
    ARRAY(burst_firing) firings;
    ARRAY(sort_entry) sorting;
    event_log log;
    int64_t births_left;           /* in this part of the step */
    uint64_t work;                 /* particle steps, for the limit on a prewarm */
    bool is_replaying;             /* the host hears of no events */
    const mote_particles *emitted; /* these two during mote_emit */
    const emitter_state *emitting;

    /* Drawing keeps its own state here. */
    struct drawer *drawer;
    void (*free_drawer)(mote_world *world);
    int drawn, culled;
    size_t frame_bytes;
};

/* Records a failed call for mote_world_error, and reports it. Returns `status`. */
PRINTF_LIKE(3) mote_status mote_world_fail(mote_world *world, mote_status status, const char *format, ...);

void mote_world_warn(const mote_world *world, const char *message);

/* Tells of memory that ran out since the last such call. */
mote_status mote_world_check_memory(mote_world *world);

/* Yields `succeeded`, and notes for mote_world_check_memory if it is false. Workers may call it. */
static inline bool has_memory(mote_world *world, bool succeeded) {
    if (!succeeded) atomic_swap(&world->ran_out_of_memory, 1);
    return succeeded;
}

#define world_push(world, array, ...) has_memory(world, array_push(&(world)->options.allocator, array, __VA_ARGS__))
#define world_reserve(world, array, wanted) has_memory(world, array_reserve(&(world)->options.allocator, array, wanted))

/* NULL for an id that is stale. */
static inline instance *find_instance(const mote_world *world, mote_instance id) {
    instance *slot = world && (uint32_t)id < world->instances.count ? &world->instances.items[(uint32_t)id] : NULL;
    return slot && slot->effect && slot->generation == id >> 32 ? slot : NULL;
}

static inline mote_instance instance_id(const mote_world *world, const instance *of) {
    return (uint64_t)of->generation << 32 | (uint64_t)(of - world->instances.items);
}

static inline void *instance_user(const instance *of) {
    return (void *)(uintptr_t)of->saved.user; // NOLINT(performance-no-int-to-ptr): a snapshot holds it as a number
}

static inline sweep sweep_of(const instance *of) {
    return (sweep){of->sweep.items, of->saved.inputs, of->parameters.items, (int)of->parameters.count};
}

/* Puts an instance somewhere at once. */
static inline void place_instance(const mote_world *world, instance *owner, const pose *at) {
    owner->saved.at = owner->saved.goal = *at;
    owner->saved.is_moving = false;
    EACH_AXIS(axis) owner->saved.inputs[INSTANCE_VELOCITY + axis] = 0;
    owner->has_changed = true;
    mote_pose_inputs(at, world->saved.origin, owner->saved.inputs);
    mote_sweep_rest(sweep_of(owner), false);
}

/* The instance at a place in the order of play; NULL if it has ended. */
static inline instance *listed_instance(const mote_world *world, size_t place) {
    instance *slot = &world->instances.items[world->order.items[place]];
    return slot->effect ? slot : NULL;
}

#define EACH_EMITTER(state, owner)                                                                                     \
    for (emitter_state *state = (owner)->emitters.items;                                                               \
         (state) && (state) < (owner)->emitters.items + (owner)->emitters.count; (state)++)
#define EACH_PAGE(each, state)                                                                                         \
    for (page *each = (state)->pages.items; (each) && (each) < (state)->pages.items + (state)->pages.count; (each)++)

#endif
