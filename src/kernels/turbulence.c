/* The field that `turbulence` pushes with: see program/waves.h. */
#include "kernels/common.h"
#include "program/waves.h"

#include <assert.h>

/* Where a coordinate lies in its period, in 65536ths, in both halves. From 128 to 256 a float counts in those. */
WIDE_INLINE wide_int place_in_period(wide x, wide density) {
    wide periods = wide_mul(x, density);
    wide_int place = wide_as_bits(wide_add(wide_sub(periods, wide_nearest(periods)), wide_set(192)));
    return wide_join_halves(place, place);
}

/* Two parabolas that make a wave much like a sine, from -8192 to 8192. */
WIDE_INLINE wide_int wave_at(wide_int phases) {
    return wide_halves_scale(phases, wide_xor(wide_halves_abs(phases), wide_int_set(0x7fff7fff)));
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

/* A pair of waves with each word in every lane. */
typedef struct {
    wide_int heading[3], push[3], phase;
} wide_pair;

WIDE_INLINE void add_pair(const wide_pair *pair, const wide_int place[3], wide_int sums[3]) {
    wide_int phases = pair->phase;
    EACH_AXIS(axis) phases = wide_halves_add(phases, wide_halves_mul(place[axis], pair->heading[axis]));
    wide_int heights = wave_at(phases);
    EACH_AXIS(axis) sums[axis] = wide_int_add(sums[axis], wide_halves_dot(heights, pair->push[axis]));
}

/* Two short loops keep a processor busier than one whose every turn is a long chain. */
WIDE_INLINE void add_octave(machine *m, lane_run run, const placed_octave *octave, bool is_first) {
    if (!is_first) run.time = NULL;
    wide density = wide_set(octave->density);
    wide3 gain = wide3_set(octave->gain);
    wide_pair pairs[PAIRS_PER_OCTAVE];
    ROLLED for (int k = 0; k < PAIRS_PER_OCTAVE; k++) {
        const wave_pair *of = &octave->pairs[k];
        EACH_AXIS(axis)
            pairs[k].heading[axis] = wide_int_set(of->heading[axis]),
            pairs[k].push[axis] = wide_int_set(of->push[axis]);
        pairs[k].phase = wide_int_set(of->phase);
    }
    wide_int places[PAGE / WIDTH][3];
    for (size_t i = run.first; i < run.end; i += WIDTH) {
        wide3 point = point_at(&run, i);
        wide_int *place = places[i / WIDTH];
        place[0] = place_in_period(point.x, density), place[1] = place_in_period(point.y, density);
        place[2] = place_in_period(point.z, density);
    }
    for (size_t i = run.first; i < run.end; i += WIDTH) {
        if (i % ((size_t)4 * BLOCK) == 0) fetch_ahead(&m->ahead);
        wide_int sums[3] = {wide_int_set(0), wide_int_set(0), wide_int_set(0)};
        for (int k = 0; k < PAIRS_PER_OCTAVE; k++) add_pair(&pairs[k], places[i / WIDTH], sums);
        wide3 push = {wide_mul(wide_from_int(sums[0]), gain.x), wide_mul(wide_from_int(sums[1]), gain.y),
                      wide_mul(wide_from_int(sums[2]), gain.z)};
        wide3_store(run.push, i, is_first ? push : wide3_add(push, wide3_load(run.push, i)));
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

static void place_waves(placed_waves *kept, const turbulence_settings *field, const float *uniforms) {
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only the same bits give the same waves */
    if (kept->field == field && memcmp(kept->uniforms, uniforms, sizeof kept->uniforms) == 0) return;
    kept->field = field;
    memcpy(kept->uniforms, uniforms, sizeof kept->uniforms);
    for (int k = 0; k < field->octaves; k++) place_octave(field, k, uniforms, &kept->octaves[k]);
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
        place_waves(m->waves, field, uniforms);
        for (int k = 0; k < field->octaves; k++) add_octave(m, run, &m->waves->octaves[k], k == 0);
    }
}
