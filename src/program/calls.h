/* The arguments and results of each kind of call. A vector takes three places. */
#ifndef MOTE_PROGRAM_CALLS_H
#define MOTE_PROGRAM_CALLS_H

#include "mote/module.h"
#include "program/program.h"

/* The noise of formulas repeats after this many units, so that a time in it can be kept small. */
enum { NOISE_PERIOD = 1 << 14 };

/* Turbulence is strength times a sum of plane waves at (point + offset) * frequency. All but the point are uniform. */
enum {
    TURBULENCE_POINT,
    TURBULENCE_OFFSET = 3,
    TURBULENCE_STRENGTH = 6,
    TURBULENCE_FREQUENCY = 9,
    TURBULENCE_EVOLVE,
    TURBULENCE_CLOCK, /* the sum of two floats */
    TURBULENCE_ARGUMENTS = TURBULENCE_CLOCK + 2
};
enum { WAVES_PER_OCTAVE = 6, PAIRS_PER_OCTAVE = WAVES_PER_OCTAVE / 2, MAX_OCTAVES = 8 };

/* The first octave repeats after this many units at a frequency of 1, and each later one twice as often. So a place
 * within that period fits in 16 bits, and so does a phase, which lets one lane work out two waves. */
enum { WAVE_PERIOD = 48 };

typedef struct {
    int16_t heading[3]; /* cycles in each period */
    int16_t push[3];    /* a direction, of length INT16_MAX */
    float phase, pace;  /* cycles, and cycles for each unit of `evolve` a second */
} wave;

typedef struct turbulence_settings {
    int octaves;
    wave waves[MAX_OCTAVES][WAVES_PER_OCTAVE];
} turbulence_settings;

/* Two waves at one moment, in the halves of each word. A phase is in 65536ths of a cycle. */
typedef struct {
    int32_t heading[3], push[3], phase;
} wave_pair;

typedef struct {
    float density; /* periods in each unit */
    float gain[3]; /* from the sum of its waves to an acceleration */
    wave_pair pairs[PAIRS_PER_OCTAVE];
} placed_octave;

/* The octaves that a machine last used, as they stood at that moment. They usually serve the next page too. */
typedef struct placed_waves {
    const turbulence_settings *field; /* NULL for none */
    float uniforms[TURBULENCE_ARGUMENTS];
    placed_octave octaves[MAX_OCTAVES];
} placed_waves;

/* Collision takes these, then COLLIDER_ARGUMENTS for each collider, and then TURN_PARTS for each turn. All are in the
 * emitter's own space. The first four vectors always vary. */
enum {
    COLLIDE_START = 0,
    COLLIDE_START_VELOCITY = 3,
    COLLIDE_END = 6,
    COLLIDE_END_VELOCITY = 9,
    COLLIDE_DT = 12, /* how much of the step the particle lives through */
    COLLIDE_RADIUS,
    COLLIDE_STEP, /* the length of the whole step */
    COLLIDE_LIFE,
    COLLIDE_AGE, /* as the four operands of ELAPSED, since few particles need it worked out */
    COLLIDE_ARGUMENTS = COLLIDE_AGE + 4
};
enum {
    COLLIDED_POSITION = 0,
    COLLIDED_VELOCITY = 3,
    COLLIDED_LIFE = 6, /* only if a collider kills */
    COLLIDED_TURNS     /* TURN_PARTS for each turn, but for a growth that was given as a constant */
};

/* A turn that contact slows: the spin, or one axis of the tumble. At an age t it is angle + rate * t + growth * t^2
 * / 2. */
enum { TURN_ANGLE, TURN_RATE, TURN_GROWTH, TURN_PARTS, MAX_TURNS = 4 };

/* Where a shape is. Its axes are one unit long. A plane's normal is its first axis, and a capsule lies along its first.
 * The extents of a solid are half its size, and those of a terrain are its scale. The pose of the host's scene is that
 * of the world: its zero, its axes, and the length of its unit. */
enum { POSE_CENTER = 0, POSE_AXES = 3, POSE_EXTENT = 12, POSE_ARGUMENTS = 15 };

enum {
    COLLIDER_BOUNCE,
    COLLIDER_FRICTION,
    COLLIDER_HAS_SPEED, /* 1 if it is moving, and 0 if it has jumped */
    COLLIDER_POSE,      /* at the step's end */
    COLLIDER_START_POSE = COLLIDER_POSE + POSE_ARGUMENTS,
    COLLIDER_ARGUMENTS = COLLIDER_START_POSE + POSE_ARGUMENTS
};

/* Every shape. A solid needs a type in modules/update/collide.c, and two functions in kernels/shapes.h. */
#define SOLID_SHAPES(X) X(PLANE, plane) X(BOX, box) X(SPHERE, sphere) X(CAPSULE, capsule)
#define COLLIDER_SHAPES(X) SOLID_SHAPES(X) X(HEIGHTFIELD, heightfield) X(MESH, mesh) X(HOST, host)

typedef enum {
#define SHAPE(NAME, name) SHAPE_##NAME,
    COLLIDER_SHAPES(SHAPE)
#undef SHAPE
} collider_shape;

#define SOLID_SHAPE_COUNT SHAPE_HEIGHTFIELD

typedef struct {
    collider_shape shape;
    bool kills;
    bool moves;                    /* its two poses can differ */
    const struct terrain *terrain; /* of a height field or a mesh */
} collider;

typedef struct collision_settings {
    const collider *colliders;
    int count, turn_count;
    bool kills, moves; /* any of the colliders does */
} collision_settings;

/* A host's module takes these, then three for each field, then each component of what it reads or writes.
 * Its results are the components that it writes. */
enum { HOST_SEED, HOST_ID, HOST_AGE, HOST_DT, HOST_ARGUMENTS };

typedef struct host_settings {
    void (*run)(const mote_module_call *call);
    void *user;
    int field_count;
    unsigned reads, writes;
} host_settings;

void mote_call_host(const machine *m, const call *c);

/* Shelter takes a point of the scene, and gives 1 if the host's scene is anywhere above it, or else 0. */

/* A birth on a body takes these, and gives a point of the scene, with the surface's normal and velocity there. */
enum {
    BODY_ID,
    BODY_CHANCES,
    BODY_STEP = BODY_CHANCES + 3, /* the seconds that the body took over its move; 0 outside a step */
    BODY_TIME_LEFT,               /* from the birth to the end of those */
    BODY_ARGUMENTS
};
enum { BODY_POINT = 0, BODY_NORMAL = 3, BODY_VELOCITY = 6, BODY_IS_FOUND = 9, BODY_RESULTS };

void mote_call_body(const machine *m, const call *c);

#endif
