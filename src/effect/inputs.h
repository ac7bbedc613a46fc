/* What programs can read of their surroundings, by source. Here y is always up, and the scene is the world measured
 * from its origin. In `init`, all but the world's inputs and the parameters are those of each birth's own moment. */
#ifndef MOTE_EFFECT_INPUTS_H
#define MOTE_EFFECT_INPUTS_H

#include "program/attributes.h"

enum {
    WORLD_ORIGIN = 0,
    WORLD_CAMERA_POSITION = 3,
    WORLD_CAMERA_RIGHT = 6,
    WORLD_CAMERA_UP = 9,
    WORLD_CAMERA_FORWARD = 12,
    WORLD_CAMERA_HALF_HEIGHT = 15,
    WORLD_CAMERA_ASPECT,
    WORLD_CAMERA_PARALLEL,
    WORLD_INPUTS
};

enum {
    INSTANCE_FRAME = 0, /* three rows of four, from the instance's frame to the scene, scale included */
    INSTANCE_SCALE = 12,
    INSTANCE_VELOCITY = 13,
    INSTANCE_CLOCK = 16, /* the sum of two floats */
    INSTANCE_DT = 18,
    INSTANCE_WHOLE_STEP, /* the length of the host's step, of which this is a part; 0 outside one */
    INSTANCE_STEP_END,   /* the clock at its end, as two floats */
    INSTANCE_STEP_END_LOW,
    INSTANCE_TINT, /* red, green, blue and opacity */
    INSTANCE_INPUTS = INSTANCE_TINT + 4,

    /* Only at a birth. */
    BIRTH_ANCHOR = INSTANCE_INPUTS, /* the point of the scene that the new position is an offset from */
    BIRTH_BASE = BIRTH_ANCHOR + 3,  /* where a module in the world's space sees that point */
    BIRTH_ID = BIRTH_BASE + 3,      /* the bits of an integer, as are the next three */
    BIRTH_SEED,                     /* with the serial, this gives the particle's key to its random numbers */
    BIRTH_SERIAL,
    BIRTH_STRIP, /* which ribbon it joins */
    BIRTH_INDEX,
    BIRTH_COUNT,
    BIRTH_INPUTS
};

#define FRAME_ENTRY(row, column) (INSTANCE_FRAME + 4 * (row) + (column))
#define SMALLEST_SCALE 1e-6F
#define LARGEST_SCALE 1e6F

/* For colliders that move: the instance's frame, its scale and its parameters, each at three moments. A parameter that
 * the host has changed glides through the next step. SWEEP_EARLIER is as far before the start as the host's previous
 * step moved each of them, so it equals SWEEP_START for whatever stood still then, or was teleported since. */
typedef enum { SWEEP_END, SWEEP_START, SWEEP_EARLIER, SWEEP_MOMENTS } sweep_moment;
enum { SWEEP_PARAMETERS = INSTANCE_SCALE + 1 }; /* before them, the numbers are those of INSTANCE_FRAME and its scale */
#define SWEEP_INPUT(moment, number) ((number)*SWEEP_MOMENTS + (moment))

enum {
    EMITTER_SEED, /* the bits of an integer; for a burst's or event's count, the key to its own draws */
    EMITTER_TIME,
    EMITTER_CYCLE_TIME,
    EMITTER_TIME_LOW, /* what the float EMITTER_TIME leaves over */
    EMITTER_PULL,     /* half its particles' acceleration in free flight, for each unit of their scale at birth */
    EMITTER_INPUTS = EMITTER_PULL + 3
};

/* A particle as a whole, in the scene: the slots of its attributes, and then these. It is what an emitter's `state`
 * program gives, and what a child reads of its parent. */
enum {
    STATE_AGE = ATTRIBUTE_SLOTS,
    STATE_ID,
    STATE_SPIN_ACCELERATION,
    STATE_NORMAL, /* of a collision */
    STATE_VARIABLES = STATE_NORMAL + 3
};

#endif
