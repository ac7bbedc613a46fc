/* A compiled effect: what the simulation and the drawing need of a file. It never changes. */
#ifndef MOTE_EFFECT_EFFECT_H
#define MOTE_EFFECT_EFFECT_H

#include "base/atomic.h"
#include "base/names.h"
#include "effect/inputs.h"
#include "mote/preview.h"
#include "program/kernels.h"

enum {
    FORMAT_VERSION = 1,
    MAX_EMITTERS = 1024,
    MAX_LIST = 256, /* modules, bursts, events, draws or variables of an emitter */
    MAX_KEYS = 4096,
    MAX_OPERATIONS = 1024,
    MAX_COUNT = 100000000,
    MAX_PREWARM = 600,
    NO_COLUMN = -1
};

#define SHORTEST_PERIOD 0.001

/* A number that is the same for all particles. A constant keeps its double, so that 0.3 s falls where it is meant to.
 */
typedef struct {
    double constant;
    const program *varying; /* NULL for a constant */
    float most;             /* that one which varies can be */
} setting;

typedef struct {
    setting time, count, repeat, interval;
} burst;

/* With the flags of mote_event_type. */
enum { EVENT_ALIVE = 8, PARTICLE_EVENTS = MOTE_EVENT_BIRTH | MOTE_EVENT_DEATH | MOTE_EVENT_COLLISION };

/* An entry of `events`: what in a parent makes births in this emitter. */
typedef struct {
    unsigned on;
    int parent;
    setting count;
    int listener;         /* for "alive": its place among the parent's */
    const int *variables; /* for each parent's variable that the child reads, its place in this parent's state */
} trigger;

typedef struct {
    setting rate, per_distance, delay, duration, capacity;
    bool loop;
    bool flows;         /* its rate or per_distance can be above 0 ... */
    double flows_until; /* ... before this cycle time */
    bool flows_by_distance;
    bool rate_is_timed; /* one of them changes with time */
    const float *bends; /* the cycle times of the keys of the rate's curve, in order */
    int bend_count;
    bool has_other_bends; /* in a curve whose keys are not at known cycle times */
    const burst *bursts;
    int burst_count;
    const trigger *triggers;
    int trigger_count;
} emission;

/* An emitter whose only forces are constant keeps each particle as it was born, and finds the rest from its age.
 * So its step costs nothing. Each program that reads particles comes in both forms. */
typedef enum { STEPPED, IN_FREE_FLIGHT, MODES } motion_mode;

typedef enum {
    DRAW_SPRITE,
    DRAW_POINT,
    DRAW_LINE,
    DRAW_MESH,
    DRAW_TRAIL,
    DRAW_RIBBON,
    DRAW_LIGHT,
    DRAW_NONE
} draw_type;

/* A strip's geometry, after its position. A blade's side follows the tail. */
enum { STRIP_REPEATS = 3, STRIP_WIDTH, STRIP_GEOMETRY, STRIP_SIDE = STRIP_GEOMETRY + RECORD_TAIL };

/* A number of a material that changes as the effect plays. */
typedef struct {
    setting value;
    size_t offset; /* of its float in a mote_material */
} material_setting;

static inline void material_set(mote_material *material, const material_setting *which, double value) {
    *(float *)((char *)material + which->offset) = (float)value;
}

/* One graph, linked three ways, so that only the instances that use a scale or a tint pay for it. */
typedef struct {
    program unscaled; /* for particles that were all born at a scale of 1 */
    program plain;
    program tinted; /* for instances that have a tint or an opacity */
} record_programs;

typedef struct {
    draw_type type;
    mote_batch_kind kind;
    bool sorted;
    bool is_tiled, is_blade; /* of a strip */
    bool is_inverse_square; /* of a light, whose record is a sprite as wide as its range and as high as its intensity */
    mote_material material; /* whole, unless `material_varies` */
    bool material_varies;
    const material_setting *settings; /* then these complete it */
    int setting_count;
    setting length; /* of a trail */
    record_programs records[MODES];
    const record_programs *flying; /* leave free flight to the writer of sprites: see RECORD_AGE. NULL if they cannot */
    const mote_material *joint;    /* that it shares with other drawings in a crowd; NULL if there is none */
    record_style style;            /* of its records there */
} drawing;

/* A blade has one for each of its edges. */
static inline int records_of_point(const drawing *of) {
    return of->is_blade ? 2 : 1;
}

static inline int channels_of(const drawing *of) {
    return of->material.shader ? of->material.shader->channel_count : 0;
}

/* The outputs of an exact update, when others listen for "alive". Each listener's rate follows. */
enum { ALIVE_DT = 0, ALIVE_TRAVEL = 1, ALIVE_RATES = 4 };

/* What a parent keeps for each listener: the fraction of a birth that is owed, in two floats, and the births so far. */
enum { ALIVE_OWED = 0, ALIVE_BIRTHS = 2, ALIVE_COLUMNS };

/* What a follower keeps: where its parent last was, and how far that has gone in this part of the step. */
enum { FOLLOW_PLACE = 0, FOLLOW_WAY = 3, FOLLOW_COLUMNS = 6 };

/* A number that an emitter's particles have, by a name that lasts through an edit. */
typedef struct {
    uint32_t name;
    int column;      /* or NO_COLUMN, if it is `low` for all of them */
    float low, high; /* what its programs take it to lie within */
    bool is_integer, may_start_at_zero;
} stored_slot;

/* The outputs of `extent`. */
enum { EXTENT_POSITION = 0, EXTENT_REACH = 3 };

typedef struct {
    const char *name;
    uint32_t name_hash;
    int index; /* in its effect */
    bool is_enabled, is_local, follows_camera, follows_parent;
    bool replaces; /* when it is full, the oldest make room */
    emission emit;
    int level; /* one more than its deepest parent's */

    int column_count;
    int weight;        /* how much of the world's budget a particle takes */
    int cost;          /* how many particle steps one of its own counts as, in a prewarm */
    int cost_of_step;  /* in operations */
    int follow_column; /* the first of FOLLOW_COLUMNS */
    int id_column, key_column, contacts_column, strip_column, wraps_column, trail_start_column;
    int alive_column;                /* ALIVE_COLUMNS for each listener */
    int trail_column, trail_samples; /* three for each sample */
    int side_column;                 /* three, if a trail is a blade. Their samples follow the position's */

    unsigned listened; /* the events that its children wait for */
    int alive_listeners;
    int variable_slots, parent_variables; /* components of its own, and of those that it reads of its parents */
    float shortest_life, longest_life;    /* as far as is known at birth */

    bool calls_host;  /* for a module, which must see one instance at a time */
    bool meets_scene; /* by a `host` collider or shelter, which may ask the world's collider */
    bool has_shelter; /* the last output of `state` is then 1 for a particle that makes no event */
    bool can_kill;    /* a step may cut a life short */
    bool can_fly, reads_cycle_time, reads_parameters_at_birth;
    bool is_timeless_at_birth; /* `init` reads only the birth's number, and the instance's pose and parameters */
    program init;
    program update;          /* over a whole step */
    program unscaled_update; /* quicker, for particles that were all born at a scale of 1 */
    program exact_update;    /* over the part of the step that each particle lives through */
    program acceleration;    /* the three components that hold in free flight */
    program land;            /* from free flight to stepping */
    program write;           /* stores the attributes that it is given as a parent's, but for NaN */
    program state[MODES], drawn[MODES], extent[MODES];

    const drawing *drawings;
    int drawing_count;

    const stored_slot *slots; /* beyond the fixed columns */
    int slot_count;
    uint64_t birth_hash; /* of all that the file says about when and how its particles are born */
} emitter;

/* Whether its particles stay for ever once its own emission has made them, as a campfire's logs do. */
static inline bool is_lasting(const emitter *e) {
    return e->shortest_life == INFINITY && !e->can_kill && !e->emit.trigger_count;
}

struct mote_effect {
    mote_arena arena; /* holds all of it, this struct included */
    atomic_counter holders;
    uint64_t hash;
    mote_effect_info info;
    mote_preview preview;
    const char *const *files;
    const mote_parameter_info *parameters;
    name_table parameter_names, emitter_names;
    const emitter *emitters;
    const int *step_order; /* emitters by level, and then in the file's order */
    int level_count;
    const drawing *const *drawings; /* of all the emitters */
    int drawing_count;
    double prewarm;
    unsigned writable;
    mote_pass pass;
    float pass_scale;

    bool commutes; /* it only adds light, so the order of drawing does not show */
    bool sized_in_pixels, has_lights, has_meshes;
    int uniforms, registers, columns; /* the most that any of its programs or emitters needs */
};

void mote_effect_hold(mote_effect *effect);

#endif
