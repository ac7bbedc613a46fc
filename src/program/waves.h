/* The waves of turbulence as they are at one moment, for the kernel and for the GPU. */
#ifndef MOTE_PROGRAM_WAVES_H
#define MOTE_PROGRAM_WAVES_H

#include "base/numbers.h"
#include "program/calls.h"

/* In doubles, so that the field moves as smoothly after a month as at the start. */
static inline wave place_wave(wave made, const float uniforms[TURBULENCE_ARGUMENTS]) {
    double time = (double)uniforms[TURBULENCE_CLOCK] + uniforms[TURBULENCE_CLOCK + 1];
    double cycles = made.phase + made.pace * (time * uniforms[TURBULENCE_EVOLVE]);
    EACH_AXIS(axis) {
        made.heading[axis] =
            (float)clamp((double)made.heading[axis] * uniforms[TURBULENCE_FREQUENCY], -FLT_MAX, FLT_MAX);
        made.push[axis] *= uniforms[TURBULENCE_STRENGTH + axis];
        cycles += (double)made.heading[axis] * uniforms[TURBULENCE_OFFSET + axis];
    }
    made.phase = fabs(cycles) < 1e15 ? (float)(cycles - (double)(int64_t)cycles) : 0;
    return made;
}

#endif
