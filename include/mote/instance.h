/* An instance is one playing of an effect in a world. It ends by itself when no particle lives and none can be born.
 * From then on its id is stale: calls with it do nothing, and return MOTE_ERROR_ENDED. */
#ifndef MOTE_INSTANCE_H
#define MOTE_INSTANCE_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_transform {
    double position[3];
    float rotation[4]; /* a quaternion, x y z w, of any length; all zero is no turn */
    float scale;       /* uniform; 1. A negative one also mirrors, through the position */
} mote_transform;

/* From a column-major matrix, whose last four numbers begin with the position. It may mirror. Scales that differ give
 * the largest, and a shear is dropped. A scale of 0 along any axis gives 1e-6, the least there is, and not the
 * default. */
MOTE_API mote_transform mote_transform_from_matrix(const double matrix[16]);

/* The shortest turn that points an effect's up along a surface's normal, which may have any length. */
MOTE_API void mote_turn_up_to(mote_axes axes, const float normal[3], float rotation[4]);

/* A parameter's value. A number uses value[0] alone. */
typedef struct mote_parameter {
    const char *name;
    float value[3];
} mote_parameter;

/* Which processor steps an instance's particles and makes their records: see <mote/gpu.h>. */
typedef enum mote_simulate {
    MOTE_SIMULATE_CPU,
    MOTE_SIMULATE_GPU, /* or else it is not played */
    MOTE_SIMULATE_AUTO /* the GPU, if it can play there and has enough particles to gain from that */
} mote_simulate;

/* All of these apply before any birth. */
typedef struct mote_play_options {
    double position[3]; /* these three as in mote_transform */
    float rotation[4];
    float scale;

    const mote_parameter *parameters;
    int parameter_count;

    uint32_t seed;   /* 0 takes the world's count of plays so far, so that shots differ and a replay does not */
    bool fixed_seed; /* take `seed` as it is, even when it is 0 */
    bool persistent; /* do not end before it is stopped or killed: for an instance fed by mote_emit */
    int layer;       /* lower layers are drawn first */
    unsigned events; /* mote_event_type flags: what mote_world_events should tell of */
    void *user;      /* kept, and never read */

    float velocity[3]; /* that it has as it starts, for births at time 0 to inherit; only mote_move moves it */
    uint32_t unused;

    const struct mote_controls *controls;         /* see <mote/controls.h>; the defaults */
    const struct mote_emitter_controls *emitters; /* for any of its emitters */
    int emitter_count;

    mote_simulate simulate;
    uint32_t reserved[6];
} mote_play_options;

/* Starts an instance, and plays its prewarm. Returns 0 on failure: see mote_world_error. */
MOTE_API mote_instance mote_play(mote_world *world, mote_effect *effect, const mote_play_options *options);

/* Ends its emission, and lets its particles and their children finish. Particles that have no life make no more
 * children, and go when the last of the others has. If a collider or the like could kill them, they get their chance:
 * they go once ten seconds have passed in which none of them died. */
MOTE_API mote_status mote_stop(mote_world *world, mote_instance instance);

/* Ends its emission, and nothing else: particles that have no life stay, and their children go on being born. */
MOTE_API mote_status mote_stop_emitting(mote_world *world, mote_instance instance);

/* Removes it at once, with any events that have not been told. */
MOTE_API mote_status mote_kill(mote_world *world, mote_instance instance);

/* Where it will be at the end of the next step. It travels there through the step, leaving births along the way. */
MOTE_API mote_status mote_move(mote_world *world, mote_instance instance, const mote_transform *transform);

/* Puts it there now, with no births along the way, and breaks its ribbons. */
MOTE_API mote_status mote_teleport(mote_world *world, mote_instance instance, const mote_transform *transform);

/* Set a parameter, clamped to its range. A number given to a vector or colour stands for every component. */
MOTE_API mote_status mote_set_number(mote_world *world, mote_instance instance, const char *name, float value);
MOTE_API mote_status mote_set_vector(mote_world *world, mote_instance instance, const char *name, float x, float y,
                                     float z);

/* Reads a parameter back. A number fills all three. */
MOTE_API mote_status mote_get_parameter(mote_world *world, mote_instance instance, const char *name, float value[3]);

/* Where it was last played, moved or teleported to. All zero for an instance that has ended. */
MOTE_API mote_transform mote_get_transform(const mote_world *world, mote_instance instance);

/* A paused instance is still drawn. */
MOTE_API mote_status mote_set_paused(mote_world *world, mote_instance instance, bool paused);

/* Multiplies each step for this instance, up to the limit of a second; 1 to begin with. */
MOTE_API mote_status mote_set_time_scale(mote_world *world, mote_instance instance, double scale);

/* Brings its clock to `time`, in steps of 1/60 s, where it stands and with the parameters that it has now. To go back,
 * it starts again from its seed, and is no longer stopped. It reports no events, and stops early with a warning as a
 * long prewarm does. */
MOTE_API mote_status mote_seek(mote_world *world, mote_instance instance, double time);

MOTE_API bool mote_is_playing(const mote_world *world, mote_instance instance);

typedef struct mote_instance_info {
    double time;   /* its clock, from the end of any prewarm */
    int particles; /* alive now */
    uint32_t seed;
    uint64_t born, dropped;
    bool stopped, paused; /* the second by itself or with a group */
    bool asleep;
    void *user;
    const mote_effect *effect;
    uint64_t reserved[3];
} mote_instance_info;

/* All zero for an instance that has ended. */
MOTE_API mote_instance_info mote_instance_describe(const mote_world *world, mote_instance instance);

typedef struct mote_box {
    double min[3], max[3];
} mote_box;

/* Measures a box that holds all that it draws now, from any side. A point, whose size is in pixels, counts by its
 * position. Returns false if it has no particles. It costs less than drawing the instance. */
MOTE_API bool mote_instance_bounds(mote_world *world, mote_instance instance, mote_box *bounds);

#ifdef __cplusplus
}
#endif

#endif
