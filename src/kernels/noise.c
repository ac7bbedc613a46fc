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

void mote_turbulence(const machine *m, const call *c) {
    const turbulence_settings *field = c->settings;
    stream point[3];
    float *push[3], phases[WAVES_PER_OCTAVE * MAX_OCTAVES];
    EACH_AXIS(axis) {
        point[axis] = machine_stream(m, c->arguments[TURBULENCE_POINT + axis]);
        push[axis] = machine_array(m, c->results[axis]);
    }
    /* In doubles, so that the field moves as smoothly after a month as at the start. */
    double evolved = m->time * *machine_array(m, c->arguments[TURBULENCE_EVOLVE]);
    for (int k = 0; k < field->count; k++) {
        double cycles = field->waves[k].phase + field->waves[k].pace * evolved;
        phases[k] = (float)(cycles - floor(cycles));
    }
    EACH_VECTOR(i, machine_lanes(m)) {
        wide3 at = wide3_read(point, i), sum = {wide_set(0), wide_set(0), wide_set(0)};
        for (int octave = 0; octave < field->count; octave += WAVES_PER_OCTAVE) {
            for (int k = octave; k < octave + WAVES_PER_OCTAVE; k++) {
                wide cycles = wide_add(wide3_dot(at, wide3_set(field->waves[k].heading)), wide_set(phases[k]));
                sum = wide3_step(sum, wide3_set(field->waves[k].push), wave_at(cycles));
            }
        }
        wide3_store(push, i, sum);
    }
}
