/* The arguments and results of each kind of call. A vector takes three places. */
#ifndef MOTE_PROGRAM_CALLS_H
#define MOTE_PROGRAM_CALLS_H

#include "mote/module.h"
#include "program/program.h"

/* Turbulence is a sum of plane waves at (point + offset) * frequency. All but the point are uniform. */
enum { TURBULENCE_POINT, TURBULENCE_OFFSET = 3, TURBULENCE_FREQUENCY = 6, TURBULENCE_EVOLVE, TURBULENCE_ARGUMENTS };
enum { WAVES_PER_OCTAVE = 6, MAX_OCTAVES = 8 };

typedef struct {
    float heading[3]; /* cycles for each unit */
    float push[3];
    float phase, pace; /* cycles, and cycles for each unit of `evolve` a second */
} wave;

typedef struct {
    int count;
    wave waves[WAVES_PER_OCTAVE * MAX_OCTAVES];
} turbulence_settings;

/* Collision takes these, and then COLLIDER_ARGUMENTS for each collider. All are in the emitter's own space. */
enum {
    COLLIDE_START = 0,
    COLLIDE_START_VELOCITY = 3,
    COLLIDE_END = 6,
    COLLIDE_END_VELOCITY = 9,
    COLLIDE_DT = 12,
    COLLIDE_AGE,
    COLLIDE_LIFE,
    COLLIDE_RADIUS,
    COLLIDE_ARGUMENTS
};
enum { COLLIDED_POSITION = 0, COLLIDED_VELOCITY = 3, COLLIDED_LIFE = 6, COLLIDE_RESULTS };

/* A plane's normal is its first axis, and a sphere's radius its first extent. For the host's scene, the centre, the
 * axes and the first extent (the scale) carry a point from the emitter's space into the world. */
enum {
    COLLIDER_CENTER = 0,
    COLLIDER_AXES = 3,
    COLLIDER_EXTENT = 12,
    COLLIDER_BOUNCE = 15,
    COLLIDER_FRICTION,
    COLLIDER_ARGUMENTS
};

typedef enum { SHAPE_PLANE, SHAPE_BOX, SHAPE_SPHERE, SHAPE_HOST } collider_shape;

/* The settings are one of these for each collider. */
typedef struct {
    collider_shape shape;
    bool kills;
} collider;

/* A host's module takes these, then three for each field, then each component of what it reads or writes.
 * Its results are the components that it writes. */
enum { HOST_SEED, HOST_ID, HOST_AGE, HOST_DT, HOST_ARGUMENTS };

typedef struct {
    void (*run)(const mote_module_call *call);
    void *user;
    int field_count;
    unsigned reads, writes;
} host_settings;

void mote_call_host(const machine *m, const call *c);

#endif
