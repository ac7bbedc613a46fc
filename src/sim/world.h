/* The state of a world. */
#ifndef MOTE_SIM_WORLD_H
#define MOTE_SIM_WORLD_H

#include "base/error.h"
#include "base/sort.h"
#include "base/tide.h"
#include "mote/controls.h"
#include "mote/gpu.h"
#include "mote/light.h"
#include "sim/draw_options.h"
#include "sim/places.h"
#include "store/store.h"

#define LATEST_TIME 1e9

/* One entry of an emitter's `bursts`, within the present cycle. Its times are from the cycle's start. */
typedef struct {
    double time, interval, repeat; /* as the settings have them */
    double first;        /* firing k is at first + k * interval; this is `time` unless a setting has changed */
    double count, fired; /* the firings that fit in the cycle, and those that have happened */
} burst_clock;

/* How far an emitter's own emission has come. Cycle n starts at origin + (n - origin_cycle) * duration. */
typedef struct {
    double next_due; /* nothing is born before this moment; infinite once it is over */
    double origin, origin_cycle, duration;
    double cycle;    /* the present one */
    double rate;     /* if it changes only with the parameters; else -1 */
    double owed;     /* what the running total of the rate is beyond the births, from -1/2 to 1/2 */
    uint64_t births; /* so far, the dropped included: the next birth's number */
} schedule;

/* How much of itself an emitter shows. The three counts are of bursts whose particles can never die. */
typedef struct {
    double quality, settled_at; /* that its births have, and that its living particles were last thinned to */
    double lasting;             /* what those bursts would have made at full quality ... */
    double wanted, standing;    /* ... and at the settled one; and how many of these have not been taken away */
} emitter_detail;

/* One emitter of one instance. */
typedef struct {
    schedule plan;
    double even_until; /* a part that ends before this has only the births of `plan.rate`; 0 if that is not known */
    burst_clock *bursts;
    emitter_detail detail;
    bool is_off;
    cohort particles;
} emitter_state;

/* An effect that is playing: its stores, which all its instances share. */
typedef struct troupe {
    mote_effect *effect;
    int instances;
    bool sweeps, has_clocks; /* some emitter has colliders that can move; has trails, or reads its cycle's time */
    bool has_followers;
    int first_cost; /* while costs are listed: the place of its first */

    /* Within a part of a step: the emitters of the generation that is being stepped, as a piece of the step order. */
    const int *first, *end;

    /* Within a frame: how many of its instances show, and where its opaque and its blended drawings are listed. */
    int visible;
    struct {
        size_t first, end;
    } forms[2];

    store stores[];
} troupe;

/* Flags: why an instance is paused, and what frames have done with it since the last step. */
enum { PAUSED_BY_HOST = 1, PAUSED_WITH_GROUP = 2, PAUSED_ASLEEP = 4 };
enum { SIGHT_SHOWN = 1, SIGHT_LEFT_OUT = 2 };

/* One block of memory holds an instance, its emitters, their bursts, its parameters and its sweep. */
typedef struct {
    troupe *troupe;
    double next_due;                /* no later than that of any emitter without parents */
    double clock_error;             /* what the clock's sum has lost to rounding */
    double time_scale, part_length; /* the second is for the step that is being taken, as is `parts` */
    int parts;
    uint8_t pauses;
    bool is_moving, is_persistent, has_stopped_emitting;
    bool has_changed, has_new_parameters; /* since its last step; the first is for its pose too */
    uint8_t restless_steps;               /* until its sweep has come to rest */
    bool is_watched;                      /* it is hidden, or it may sleep */
    int32_t layer;
    uint32_t seed;
    uint8_t events, any_events; /* that the host wants of all its emitters, and of any */
    uint8_t sight;
    bool was_reloaded;      /* in the latest reload */
    const char *why_on_cpu; /* NULL on the GPU */
    uint64_t born;
    surroundings around; /* its clock runs from before any prewarm */

    uint64_t dropped; /* apart from `born`, so that all that a step writes lies in the first three cache lines */
    mote_instance id;
    pose goal;
    double clock_zero; /* what the clock read when the prewarm ended */
    float start_velocity[3];
    int32_t awaited;        /* once it is stopped: how many of its particles have no life, but may yet be killed ... */
    double quiet_since;     /* ... and since when */
    double began;           /* when its emission last started */
    double fade, fade_rate; /* what its opacity is multiplied by, and how fast that falls */
    double unseen_for;
    mote_controls controls;
    mote_simulate simulate;
    emitter_state emitters[];
} instance;

/* Ids rise in the order of play, so an instance is found by a binary search. */
typedef struct {
    mote_instance id;
    instance *playing; /* NULL once it has ended */
} roster_entry;

typedef ARRAY(roster_entry) roster;
typedef ARRAY(mote_event) event_list;

typedef struct {
    birth_run run;
    uint32_t granted;
} asked_births;

typedef struct {
    double time;
    int burst;
    uint32_t repeat;
} burst_firing;

/* An instance that has some of the budget. */
typedef struct {
    instance *owner;
    int64_t weight;
    int priority;
} holder;

/* Plain data with no padding, which goes into a snapshot as it is. */
typedef struct {
    viewpoint camera;
    double quality;
    uint64_t born, dropped, displaced;
    mote_instance next_id;
    uint32_t plays, has_camera;
    uint64_t paused_groups;
} saved_world;

/* A preview's scene, as the first batch of every frame. The world holds the effect, whose only material it has. */
typedef struct {
    mote_effect *effect; /* NULL for none */
    mote_model model;    /* with the origin at zero */
    float channels[MOTE_MAX_CHANNELS];
} scenery;

struct mote_world {
    mote_world_options options;
    mote_error error;
    saved_world saved;
    workshop shop;

    roster roster;
    int playing;
    ARRAY(troupe *) troupes; /* by the address of the effect */
    event_list told, untold; /* apart, so that the host may play effects as it walks the first */
    bool has_lost_events;
    bool needs_upkeep; /* the controls of some instance may have work for the next step */
    double age;        /* the sum of its steps */
    tide tide;
    struct gpu_link *gpu; /* or NULL */
    mote_waiting waiting;

    /* Within a step. */
    ARRAY(instance *) active; /* always with room for every instance */
    ARRAY(asked_births) asked;
    ARRAY(burst_firing) firings;
    ARRAY(sort_entry) sorting;
    ARRAY(holder) holders; /* empty until the budget is short */
    int64_t births_left;   /* in this part of the step */
    uint64_t work;         /* particle steps, for the limit on a prewarm */

    /* Drawing keeps its own state here. */
    mote_lighting lighting;
    draw_options draw_options;
    scenery scenery;
    struct drawer *drawer;
    void (*free_drawer)(struct drawer *drawer);
    int drawn, culled;
    size_t frame_bytes;
};

#define world_reserve(world, array, wanted) shop_reserve(&(world)->shop, array, wanted)
#define world_push(world, array, ...) shop_push(&(world)->shop, array, __VA_ARGS__)

/* Adds a burst to the births that are asked for, and returns it to be filled in further; NULL if memory has run out. */
static inline birth_run *ask_for_run(mote_world *world, double start, double cycle_start, uint64_t count) {
    if (!world_reserve(world, &world->asked, world->asked.count + 1)) return NULL;
    asked_births *made = &world->asked.items[world->asked.count++];
    made->run.start = start, made->run.cycle_start = cycle_start, made->run.count = count;
    made->run.lead = made->run.spacing = made->run.rate = made->run.slope = 0;
    made->run.given = NULL, made->run.trigger = NULL, made->run.events = NULL, made->run.event = NULL;
    made->granted = 0;
    return &made->run;
}

static inline const emitter *emitter_of(const emitter_state *state) {
    return state->particles.store->emitter;
}

#define EACH_EMITTER(state, owner)                                                                                     \
    for (emitter_state *state = (emitter_state *)(owner)->emitters,                                                    \
                       *end_ = (state) + (owner)->troupe->effect->info.emitter_count;                                  \
         (state) < end_; (state)++)

/* The part of a roster that a loop has still to go through. */
typedef struct {
    const roster_entry *entry;
    size_t count;
} roster_rest;

/* Also has the start of a later one fetched, which is what a step or a frame reads of every instance. */
static inline instance *instance_in_turn(roster_rest rest) {
    if (rest.count > LOOK_AHEAD) prefetch(rest.entry[LOOK_AHEAD].playing, 0, (size_t)3 * CACHE_LINE);
    return rest.entry->playing;
}

/* The same, and its first emitter too. */
static inline void expect_first_emitter(const instance *owner) {
    prefetch(owner, 0, (size_t)2 * CACHE_LINE);
    prefetch(owner->emitters, 0, offsetof(emitter_state, particles.deaths));
}

/* In the order of play. The roster may be neither added to nor swept meanwhile. */
#define EACH_INSTANCE(owner, world)                                                                                    \
    for (roster_rest rest_ = {(world)->roster.items, (world)->roster.count}; rest_.count;                              \
         rest_.entry++, rest_.count--)                                                                                 \
        for (instance *owner = instance_in_turn(rest_); owner; (owner) = NULL)

#endif
