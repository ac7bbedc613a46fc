/* The waves of turbulence as they are at one moment, for the kernel and for the GPU. */
#ifndef MOTE_PROGRAM_WAVES_H
#define MOTE_PROGRAM_WAVES_H

#include "base/numbers.h"
#include "program/calls.h"

static inline int32_t word_of_halves(int64_t low, int64_t high) {
    return (int32_t)((uint16_t)low | (uint32_t)(uint16_t)high << 16);
}

/* In doubles, so that the field moves as smoothly after a month as at the start. */
static inline int64_t phase_of_wave(const wave *of, float density, const float uniforms[TURBULENCE_ARGUMENTS]) {
    double time = (double)uniforms[TURBULENCE_CLOCK] + uniforms[TURBULENCE_CLOCK + 1];
    double cycles = of->phase + of->pace * (time * uniforms[TURBULENCE_EVOLVE]);
    EACH_AXIS(axis) cycles += of->heading[axis] * (double)density * uniforms[TURBULENCE_OFFSET + axis];
    return fabs(cycles) < 1e14 ? (int64_t)floor(cycles * 65536) : 0;
}

static inline void place_octave(const turbulence_settings *field, int index, const float uniforms[TURBULENCE_ARGUMENTS],
                                placed_octave *made) {
    /* A wave swings by 8192, and six of them then add up to a typical length of 1. */
    const float gain = 0.56F / 8192 / INT16_MAX, fineness = (float)(1 << index);
    made->density = MIN(uniforms[TURBULENCE_FREQUENCY] / WAVE_PERIOD * fineness, FLT_MAX);
    EACH_AXIS(axis) made->gain[axis] = uniforms[TURBULENCE_STRENGTH + axis] * (gain / fineness);
    const wave *two = field->waves[index];
    for (wave_pair *pair = made->pairs; pair < made->pairs + PAIRS_PER_OCTAVE; pair++, two += 2) {
        EACH_AXIS(axis) {
            pair->heading[axis] = word_of_halves(two[0].heading[axis], two[1].heading[axis]);
            pair->push[axis] = word_of_halves(two[0].push[axis], two[1].push[axis]);
        }
        pair->phase = word_of_halves(phase_of_wave(two, made->density, uniforms),
                                     phase_of_wave(two + 1, made->density, uniforms));
    }
}

#endif
