/* Smooth noise: the number that formulas ask for, and the field that `turbulence` pushes with. */
#include "kernels/common.h"
#include "program/calls.h"

typedef struct {
    wide_int cell[2]; /* hashes of the lattice planes on either side */
    wide weight;
} lattice_span;

WIDE_INLINE lattice_span span_of(wide x, int32_t prime) {
    x = wide_clamp(x, wide_set(-1e9F), wide_set(1e9F));
    wide whole = wide_floor(x), t = wide_sub(x, whole);
    wide_int cell = wide_int_mul(wide_truncate(whole), wide_int_set(prime));
    /* 6t^5 - 15t^4 + 10t^3 has no kink in its slope where cells meet. */
    wide bend = wide_mul_add(wide_mul_add(t, wide_set(6), wide_set(-15)), t, wide_set(10));
    return (lattice_span){{cell, wide_int_add(cell, wide_int_set(prime))}, wide_mul(wide_mul(wide_mul(t, t), t), bend)};
}

wide mote_noise(wide x, wide y, wide z) {
    lattice_span across = span_of(x, 0x2c1b3c6d), up = span_of(y, 0x297a2d39), deep = span_of(z, 0x5f356495);
    wide faces[2];
    for (int k = 0; k < 2; k++) {
        wide edges[2];
        for (int j = 0; j < 2; j++) {
            wide_int row = wide_int_add(wide_int_add(up.cell[j], deep.cell[k]), wide_int_set(0x1b873593));
            edges[j] = wide_mix(wide_fraction(wide_hash(wide_int_add(row, across.cell[0]))),
                                wide_fraction(wide_hash(wide_int_add(row, across.cell[1]))), across.weight);
        }
        faces[k] = wide_mix(edges[0], edges[1], up.weight);
    }
    wide noise = wide_mul_add(wide_mix(faces[0], faces[1], deep.weight), wide_set(2), wide_set(-1));
    return wide_clamp(noise, wide_set(-1), wide_set(1));
}

/* Two parabolas that make a wave much like a sine, from -1/16 to 1/16. Adding 1.5 * 2^23 rounds to a whole number. */
WIDE_INLINE wide wave_at(wide cycles) {
    wide rounder = wide_set(12582912.0F);
    wide t = wide_sub(cycles, wide_sub(wide_add(cycles, rounder), rounder));
    return wide_mul(t, wide_sub(wide_set(0.5F), wide_abs(t)));
}

/* In doubles, so that the field moves as smoothly after a month as at the start. */
static wave place_wave(const machine *m, const call *c, wave made) {
    double frequency = *machine_array(m, c->arguments[TURBULENCE_FREQUENCY]);
    double cycles = made.phase + made.pace * (m->time * *machine_array(m, c->arguments[TURBULENCE_EVOLVE]));
    EACH_AXIS(axis) {
        made.heading[axis] = (float)clamp(made.heading[axis] * frequency, -FLT_MAX, FLT_MAX);
        cycles += (double)made.heading[axis] * *machine_array(m, c->arguments[TURBULENCE_OFFSET + axis]);
    }
    made.phase = fabs(cycles) < 1e15 ? (float)(cycles - (double)(int64_t)cycles) : 0;
    return made;
}

void mote_turbulence(const machine *m, const call *c) {
    enum { TOGETHER = WIDTH > 1 && 2 * WIDTH <= BLOCK ? 2 : 1 }; /* vectors that share each wave's numbers */
    const turbulence_settings *field = c->settings;
    stream point[3];
    float *push[3];
    EACH_AXIS(axis) {
        point[axis] = machine_stream(m, c->arguments[TURBULENCE_POINT + axis]);
        push[axis] = machine_array(m, c->results[axis]);
    }
    wave waves[WAVES_PER_OCTAVE * MAX_OCTAVES];
    for (int k = 0; k < field->count; k++) waves[k] = place_wave(m, c, field->waves[k]);
    for (size_t i = 0, lanes = machine_lanes(m); i < lanes; i += (size_t)TOGETHER * WIDTH) {
        wide3 at[TOGETHER], sum[TOGETHER];
        for (size_t k = 0; k < TOGETHER; k++) {
            at[k] = wide3_read(point, i + k * WIDTH);
            sum[k] = (wide3){wide_set(0), wide_set(0), wide_set(0)};
        }
        for (const wave *w = waves; w < waves + field->count; w++) {
            for (size_t k = 0; k < TOGETHER; k++) {
                wide cycles = wide_add(wide3_dot(at[k], wide3_set(w->heading)), wide_set(w->phase));
                sum[k] = wide3_step(sum[k], wide3_set(w->push), wave_at(cycles));
            }
        }
        for (size_t k = 0; k < TOGETHER; k++) wide3_store(push, i + k * WIDTH, sum[k]);
    }
}
