/* The limit that memory sets: one pass that moves the bytes that the fountain needs, and computes nothing worth the
 * name. Under constant gravity a particle never changes, so it reads ten floats (place, velocity, moment of birth,
 * life, angle and spin), writes none of them back, and writes a record. */
#include "sides.h"

#include <stdlib.h>

enum { LANES = 4, READ = 10, RECORD = sizeof(mote_sprite) / sizeof(float) };

typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));

typedef struct {
    lanes numbers[READ];
} group;

typedef struct {
    group *groups;
    lanes *records;
    int count;
} stream;

static double run_frame(void *state) {
    stream self = *(stream *)state;
    for (int i = 0; i < self.count; i++) {
        const lanes *at = self.groups[i].numbers;
        lanes *record = &self.records[i * RECORD];
#pragma GCC unroll 8
        for (int k = 0; k < RECORD; k++) record[k] = k < READ - RECORD ? at[k] + at[RECORD + k] : at[k];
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
    /* Memory that was never written may all be one page of zeros, which would never leave the cache. */
    for (int i = 0; i < self->count; i++) self->groups[i].numbers[0] += (float)i;
    return (bench_task){self, run_frame, stop, READ * sizeof(float)};
}
