/* Smooth noise: the number that formulas ask for, and the field that `turbulence` pushes with. */
#include "kernels/common.h"
#include "program/waves.h"

#include <assert.h>

typedef struct {
    wide_int cell[2]; /* hashes of the lattice planes on either side */
    wide weight;
} lattice_span;

WIDE_INLINE wide_int hash_of_plane(wide_int index, int32_t prime) {
    wide_int half = wide_int_set(NOISE_PERIOD / 2);
    wide_int wrapped = wide_int_sub(wide_and(wide_int_add(index, half), wide_int_set(NOISE_PERIOD - 1)), half);
    return wide_int_mul(wrapped, wide_int_set(prime));
}

WIDE_INLINE lattice_span span_of(wide x, int32_t prime) {
    x = wide_clamp(x, wide_set(-1e9F), wide_set(1e9F));
    wide whole = wide_floor(x), t = wide_sub(x, whole);
    wide_int cell = wide_truncate(whole), next = wide_int_add(cell, wide_int_set(1));
    /* 6t^5 - 15t^4 + 10t^3 has no kink in its slope where cells meet. */
    wide bend = wide_mul_add(wide_mul_add(t, wide_set(6), wide_set(-15)), t, wide_set(10));
    return (lattice_span){{hash_of_plane(cell, prime), hash_of_plane(next, prime)},
                          wide_mul(wide_mul(wide_mul(t, t), t), bend)};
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

/* From -1/2 to 1/2. */
WIDE_INLINE wide within_cycle(wide cycles) {
    return wide_sub(cycles, wide_nearest(cycles));
}

/* Two parabolas that make a wave much like a sine, from -1/16 to 1/16. */
WIDE_INLINE wide wave_at(wide phase) {
    return wide_mul(phase, wide_sub(wide_set(0.5F), wide_abs(phase)));
}

/* Lanes `first` up to `end` of a page. */
typedef struct {
    float *point[3], *push[3];
    size_t first, end;

    /* If the points are yet to be worked out, as start + velocity * time; else the time is NULL. */
    float *start[3], *velocity[3];
    const float *time;
} lane_run;

WIDE_INLINE wide3 point_at(const lane_run *run, size_t i) {
    if (PREFERS_SMALL_CODE || !run->time) return wide3_load(run->point, i);
    wide3 way = wide3_scale(wide3_load(run->velocity, i), wide_set(run->time[i / BLOCK]));
    wide3 point = wide3_add(way, wide3_load(run->start, i));
    wide3_store(run->point, i, point);
    return point;
}

/* A wave with each number in every lane. */
typedef struct {
    wide3 heading, push;
    wide phase;
} wide_wave;

/* Two short loops keep a processor busier than one whose every turn is a long chain. */
WIDE_INLINE void add_octave(machine *m, lane_run run, const wave octave[WAVES_PER_OCTAVE], bool is_first) {
    if (!is_first) run.time = NULL;
    wide_wave waves[WAVES_PER_OCTAVE];
    ROLLED for (int k = 0; k < WAVES_PER_OCTAVE; k++) waves[k] =
        (wide_wave){wide3_set(octave[k].heading), wide3_set(octave[k].push), wide_set(octave[k].phase)};
    wide all_cycles[PAGE / WIDTH * WAVES_PER_OCTAVE], *cycles = all_cycles;
    for (size_t i = run.first; i < run.end; i += WIDTH, cycles += WAVES_PER_OCTAVE) {
        wide3 point = point_at(&run, i);
        for (int k = 0; k < WAVES_PER_OCTAVE; k++)
            cycles[k] = wide_add(wide3_dot(point, waves[k].heading), waves[k].phase);
    }
    cycles = all_cycles;
    for (size_t i = run.first; i < run.end; i += WIDTH, cycles += WAVES_PER_OCTAVE) {
        if (i % ((size_t)4 * BLOCK) == 0) fetch_ahead(&m->ahead);
        wide heights[WAVES_PER_OCTAVE];
        for (int k = 0; k < WAVES_PER_OCTAVE; k++) heights[k] = wave_at(within_cycle(cycles[k]));
        wide3 sum = wide3_scale(waves->push, heights[0]);
        for (int k = 1; k < WAVES_PER_OCTAVE; k++) sum = wide3_step(sum, waves[k].push, heights[k]);
        wide3_store(run.push, i, is_first ? sum : wide3_add(sum, wide3_load(run.push, i)));
    }
}

/* Reads the uniform arguments of the block at lane `first`. Returns where the blocks that share them end. */
static size_t read_uniforms(const machine *m, const call *c, size_t first, float uniforms[TURBULENCE_ARGUMENTS]) {
    size_t end = machine_lanes(m);
    for (int k = TURBULENCE_OFFSET; k < TURBULENCE_ARGUMENTS; k++) {
        const float *of_block = machine_array(m, c->arguments[k]);
        uniforms[k] = of_block[first / BLOCK];
        for (size_t i = first + BLOCK; m->is_mixed && i < end; i += BLOCK) {
            if (of_block[i / BLOCK] != uniforms[k]) end = i;
        }
    }
    return end;
}

static const wave *place_waves(placed_waves *kept, const turbulence_settings *field, const float *uniforms) {
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only the same bits give the same waves */
    if (kept->field == field && memcmp(kept->uniforms, uniforms, sizeof kept->uniforms) == 0) return kept->waves;
    kept->field = field;
    memcpy(kept->uniforms, uniforms, sizeof kept->uniforms);
    for (int k = 0; k < field->count; k++) kept->waves[k] = place_wave(field->waves[k], uniforms);
    return kept->waves;
}

void mote_turbulence(machine *m, const call *c, const instruction *midway) {
    const turbulence_settings *field = c->turbulence;
    lane_run run;
    run.time = !PREFERS_SMALL_CODE && midway ? machine_array(m, midway->in[1]) : NULL;
    EACH_AXIS(axis) {
        assert(operand_varies(c->arguments[TURBULENCE_POINT + axis]));
        run.point[axis] = machine_array(m, c->arguments[TURBULENCE_POINT + axis]);
        run.push[axis] = machine_array(m, c->results[axis]);
        run.velocity[axis] = run.time ? machine_array(m, midway[axis].in[0]) : NULL;
        run.start[axis] = run.time ? machine_array(m, midway[axis].in[2]) : NULL;
    }
    for (run.first = 0; run.first < machine_lanes(m); run.first = run.end) {
        float uniforms[TURBULENCE_ARGUMENTS] = {0};
        run.end = read_uniforms(m, c, run.first, uniforms);
        const wave *waves = place_waves(m->waves, field, uniforms);
        for (int first = 0; first < field->count; first += WAVES_PER_OCTAVE) {
            add_octave(m, run, waves + first, first == 0);
        }
    }
}
