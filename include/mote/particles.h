/* Reading, writing and emitting an emitter's particles, as plain arrays. `emitter` is its name in the effect's file.
 *
 *     float heights[100];
 *     mote_particles sparks = {.count = 100, .position[1] = heights};
 *     mote_read_particles(world, fire, "sparks", &sparks); // sparks.count is now the number that were read
 */
#ifndef MOTE_PARTICLES_H
#define MOTE_PARTICLES_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Flags, for mote_effect_options.writable and for a module's `reads` and `writes`. */
typedef enum mote_attribute {
    MOTE_POSITION = 1 << 0,
    MOTE_VELOCITY = 1 << 1,
    MOTE_LIFE = 1 << 2,
    MOTE_SIZE = 1 << 3,
    MOTE_COLOR = 1 << 4,
    MOTE_OPACITY = 1 << 5,
    MOTE_ANGLE = 1 << 6,
    MOTE_SPIN = 1 << 7,
    MOTE_ROTATION = 1 << 8,
    MOTE_TUMBLE = 1 << 9,
    MOTE_MASS = 1 << 10,
    MOTE_RADIUS = 1 << 11,
    MOTE_FRAME = 1 << 12
} mote_attribute;

/* One array for each component, with `count` numbers in each. Leave those that you do not want NULL. */
typedef struct mote_particles {
    int count;
    uint32_t *id; /* the birth number, modulo 2^32; read only */
    float *age;   /* read only */
    float *life;  /* infinite if it never dies; write 0 to kill it at the next step */
    float *position[3], *velocity[3];
    float *size[3];
    float *color[3], *opacity;
    float *angle, *spin;
    float *rotation[3], *tumble[3];
    float *mass, *radius, *frame;
    float *turn[4]; /* only for mote_emit: a quaternion, x y z w */
    void *reserved[4];
} mote_particles;

/* In the calls below, positions and velocities are in the world, measured from its origin, and particles come in
 * order of birth. */

/* How many particles of the emitter are alive; 0 if there is no such instance or emitter. */
MOTE_API int mote_count_particles(const mote_world *world, mote_instance instance, const char *emitter);

/* Fills the arrays with up to particles->count particles, and lowers that to the number filled. */
MOTE_API mote_status mote_read_particles(mote_world *world, mote_instance instance, const char *emitter,
                                         mote_particles *particles);

/* The same, but with the values that are drawn: after the modules `scale`, `tint`, `fade`, `turn` and `animate`, and
 * the instance's own scale and tint. */
MOTE_API mote_status mote_read_drawn(mote_world *world, mote_instance instance, const char *emitter,
                                     mote_particles *particles);

/* Overwrites the first particles->count particles, clamping each value to its range. Position, velocity and life can
 * always be written; name any other attribute in mote_effect_options.writable. */
MOTE_API mote_status mote_write_particles(mote_world *world, mote_instance instance, const char *emitter,
                                          const mote_particles *particles);

/* Makes particles->count births now, and runs the emitter's `init` for each. Every array is optional:
 * - `position` replaces the instance's position for that birth, so the emitter's zone lies about it.
 * - `turn` replaces the instance's rotation (see mote_turn_up_to). An emitter in local space refuses it.
 * - `velocity` is added to what `init` gives.
 * - Any other array overwrites what `init` gives, as in mote_write_particles. */
MOTE_API mote_status mote_emit(mote_world *world, mote_instance instance, const char *emitter,
                               const mote_particles *particles);

#ifdef __cplusplus
}
#endif

#endif
