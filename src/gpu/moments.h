/* A GPU has no doubles, so there a time on an instance's clock is a moment: a 64-bit count of 2^-56 seconds, which
 * wraps every 256 seconds. shaders/moments.glsl has its arithmetic. */
#ifndef MOTE_GPU_MOMENTS_H
#define MOTE_GPU_MOMENTS_H

#include <math.h>
#include <stdint.h>

typedef struct {
    uint32_t ticks, fraction;
} job_moment;

#define TICKS_IN_A_SECOND 16777216.0

static inline job_moment moment_from(double seconds) {
    double ticks = (seconds - 256 * floor(seconds / 256)) * TICKS_IN_A_SECOND, whole = floor(ticks);
    return (job_moment){(uint32_t)(uint64_t)whole, (uint32_t)((ticks - whole) * 4294967296.0)};
}

/* The time that a moment stands for, which is within two minutes of `near`. */
static inline double moment_near(job_moment moment, double near) {
    job_moment known = moment_from(near);
    double fraction = ((double)moment.fraction - known.fraction) / 4294967296.0;
    return near + ((int32_t)(moment.ticks - known.ticks) + fraction) / TICKS_IN_A_SECOND;
}

#endif
