/* An instance is one playing of an effect in a world.
 *
 *     mote_instance exhaust = mote_play(world, missile, &(mote_play_options){.position = {0, 2, 0}});
 *     mote_move(world, exhaust, &nozzle); // each frame
 *     mote_stop(world, exhaust);          // the smoke lingers, and then the instance ends
 *
 * An instance ends by itself when no particle lives and none can be born. From then on its id is stale: calls with it
 * do nothing, and return MOTE_ERROR_ENDED. */
#ifndef MOTE_INSTANCE_H
#define MOTE_INSTANCE_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_transform {
    double position[3];
    float rotation[4]; /* a quaternion, x y z w, of any length; all zero is no turn */
    float scale;       /* the same along every axis; default 1. A negative one also mirrors, through the position */
} mote_transform;

/* Takes a column-major matrix apart, so matrix[12] to matrix[14] are the position. A matrix that mirrors gives a
 * negative scale. If its three scales differ, the largest is used, and any shear is dropped. If one of them is 0, the
 * result has the least scale there is, 1e-6, since a scale of 0 would mean the default. */
MOTE_API mote_transform mote_transform_from_matrix(const double matrix[16]);

/* Writes the shortest rotation that points an effect's up along `normal`, as for sparks on a wall. The normal may have
 * any length. */
MOTE_API void mote_turn_up_to(mote_axes axes, const float normal[3], float rotation[4]);

/* A parameter's value. A number uses value[0] alone. */
typedef struct mote_parameter {
    const char *name;
    float value[3];
} mote_parameter;

/* Which processor simulates an instance: see <mote/gpu.h>. */
typedef enum mote_simulate {
    MOTE_SIMULATE_CPU,
    MOTE_SIMULATE_GPU, /* mote_play fails if the effect cannot play there */
    MOTE_SIMULATE_AUTO /* the GPU, if the effect can play there and has enough particles to gain from that */
} mote_simulate;

/* All of these apply before the first birth, so a burst at time 0 sees them. */
typedef struct mote_play_options {
    double position[3]; /* these three as in mote_transform */
    float rotation[4];
    float scale;

    const mote_parameter *parameters;
    int parameter_count;

    uint32_t seed;   /* 0 means the world's count of plays so far: each play differs, and a replay is the same */
    bool fixed_seed; /* use `seed` as it is, even when it is 0 */
    bool persistent; /* keep it until it is stopped or killed, even with no particles: for use with mote_emit */
    int layer;       /* lower layers are drawn first */
    unsigned events; /* mote_event_type flags: which events mote_world_events should list */
    void *user;      /* the host's own pointer, which comes back in events and callbacks */

    const struct mote_controls *controls;         /* see <mote/controls.h>; NULL for the defaults */
    const struct mote_emitter_controls *emitters; /* controls for some of its emitters */
    int emitter_count;

    float velocity[3]; /* for births at time 0 to inherit; it does not move the instance, as mote_move does */
    mote_simulate simulate;
    uint32_t reserved[7];
} mote_play_options;

/* Starts an instance, and plays its prewarm. Returns 0 on failure: see mote_world_error. */
MOTE_API mote_instance mote_play(mote_world *world, mote_effect *effect, const mote_play_options *options);

/* Stops emitting, and lets the particles and their children finish, after which the instance ends.
 *
 * Particles with no `life`, such as a campfire's logs, would never finish. So they make no more children, and are
 * removed when the last of the others has died. If something else can kill them, as a floor kills rain, they are
 * removed only once ten seconds have passed in which none of them died. */
MOTE_API mote_status mote_stop(mote_world *world, mote_instance instance);

/* Stops emitting, and does nothing else. Particles with no `life` stay, and go on making children. */
MOTE_API mote_status mote_stop_emitting(mote_world *world, mote_instance instance);

/* Removes the instance at once, along with any of its events that mote_world_events has not yet listed. */
MOTE_API mote_status mote_kill(mote_world *world, mote_instance instance);

/* Sets where the instance will be at the end of the next step. It travels there during the step, leaving births along
 * the way. */
MOTE_API mote_status mote_move(mote_world *world, mote_instance instance, const mote_transform *transform);

/* Puts the instance there now, with no births along the way. Its ribbons start again from there. */
MOTE_API mote_status mote_teleport(mote_world *world, mote_instance instance, const mote_transform *transform);

/* Set a parameter, clamped to its range. A number given to a vector or colour stands for every component. */
MOTE_API mote_status mote_set_number(mote_world *world, mote_instance instance, const char *name, float value);
MOTE_API mote_status mote_set_vector(mote_world *world, mote_instance instance, const char *name, float x, float y,
                                     float z);

/* Reads a parameter back. One that is a number fills all three values. */
MOTE_API mote_status mote_get_parameter(mote_world *world, mote_instance instance, const char *name, float value[3]);

/* Where the instance was last played, moved or teleported to. All zero if it has ended. */
MOTE_API mote_transform mote_get_transform(const mote_world *world, mote_instance instance);

/* A paused instance is still drawn. */
MOTE_API mote_status mote_set_paused(mote_world *world, mote_instance instance, bool paused);

/* Makes the instance's clock run faster or slower; 1 at first. It still advances at most a second in one step. */
MOTE_API mote_status mote_set_time_scale(mote_world *world, mote_instance instance, double scale);

/* Plays the instance to `time`, in steps of 1/60 s, with the place and parameters that it has now. To reach an earlier
 * time, it starts again from its seed, which also undoes a stop. It lists no events. If that would be more work than a
 * prewarm may take (see docs/format.md), it stops early with a warning. */
MOTE_API mote_status mote_seek(mote_world *world, mote_instance instance, double time);

MOTE_API bool mote_is_playing(const mote_world *world, mote_instance instance);

typedef struct mote_instance_info {
    double time;   /* its clock, from the end of any prewarm */
    int particles; /* alive now */
    uint32_t seed;
    uint64_t born, dropped;
    bool stopped, paused; /* `paused` is also set when one of its groups is paused */
    bool asleep;          /* see mote_controls.sleep_after */
    void *user;
    const mote_effect *effect;
    uint64_t reserved[3];
} mote_instance_info;

/* All zero for an instance that has ended. */
MOTE_API mote_instance_info mote_instance_describe(const mote_world *world, mote_instance instance);

typedef struct mote_box {
    double min[3], max[3];
} mote_box;

/* Measures a box that holds all that the instance draws now, seen from any side. A draw of type "point" is sized in
 * pixels, so only its position counts. Returns false if there are no particles. It costs less than drawing the
 * instance. */
MOTE_API bool mote_instance_bounds(mote_world *world, mote_instance instance, mote_box *bounds);

#ifdef __cplusplus
}
#endif

#endif
