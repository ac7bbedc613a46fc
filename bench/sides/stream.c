/* The limit that memory sets: one pass that moves the fountain's bytes, and computes nothing worth the name. It reads
 * ten floats a particle, writes the position and velocity back, and writes a record. */
#include "sides.h"

#include <stdlib.h>

enum { LANES = 4, MOVING = 6, FIXED = 4, RECORD = sizeof(mote_sprite) / sizeof(float) };

typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));

typedef struct {
    lanes moving[MOVING], fixed[FIXED];
} group;

typedef struct {
    group *groups;
    lanes *records;
    int count;
} stream;

static double run_frame(void *state) {
    stream self = *(stream *)state;
    for (int i = 0; i < self.count; i++) {
        group *at = &self.groups[i];
        lanes *record = &self.records[i * RECORD];
#pragma GCC unroll 6
        for (int k = 0; k < MOVING; k++) record[k] = at->moving[k] += STEP;
        record[MOVING] = at->fixed[0] + at->fixed[1];
        record[MOVING + 1] = at->fixed[2] + at->fixed[3];
    }
    return self.count * LANES;
}

static void stop(void *state) {
    stream *self = state;
    free(self->groups);
    free(self->records);
    free(self);
}

bench_task start_stream(const void *setup) {
    const bench_scene *scene = setup;
    stream *self = bench_allocate(1, sizeof *self);
    self->count = scene->instances * scene->particles / LANES;
    self->groups = bench_allocate((size_t)self->count, sizeof(group));
    self->records = bench_allocate((size_t)self->count, RECORD * sizeof(lanes));
    return (bench_task){self, run_frame, stop, (MOVING + FIXED) * sizeof(float)};
}
