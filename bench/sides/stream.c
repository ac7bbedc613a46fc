/* The limit that memory sets: one pass that moves the bytes that the fountain needs, and computes nothing worth the
 * name. Under constant gravity a particle never changes, so it reads ten floats (place, velocity, moment of birth,
 * life, angle and spin), writes none of them back, and writes a record. */
#include "sides.h"

#include <stdlib.h>
#include <string.h>

#if defined(__SSE__)
#include <xmmintrin.h>
#endif

enum { LANES = 4, READ = 10, RECORD = sizeof(mote_sprite) / sizeof(float) };

enum { BEYOND_THE_CACHE = 400000, PLACES = 5, AHEAD = 4 };

typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));

typedef struct {
    lanes numbers[READ];
} group;

typedef struct {
    group *groups;
    lanes *records;
    int count;
    bool passes_cache;
} stream;

static inline void store(lanes *to, lanes value, bool passes_cache) {
#if defined(__SSE__)
    if (passes_cache) {
        _mm_stream_ps((float *)to, value);
        return;
    }
#endif
    (void)passes_cache;
    *to = value;
}

static inline double move_all(stream self, int places, bool passes_cache) {
    int length = self.count / places;
    lanes *record = self.records;
    for (int i = 0; i < length; i++) {
        for (int place = 0; place < places; place++, record += RECORD) {
            const lanes *at = self.groups[place * length + i].numbers;
            for (int k = 0; places > 1 && k < READ; k += READ / 2)
                __builtin_prefetch(&self.groups[place * length + i + AHEAD].numbers[k]);
#pragma GCC unroll 8
            for (int k = 0; k < RECORD; k++)
                store(record + k, k < READ - RECORD ? at[k] + at[RECORD + k] : at[k], passes_cache);
        }
    }
    return length * places * LANES;
}

/* Beyond the cache it does as the engine does: it reads in several places at once, and with AVX2 stores past the cache.
 */
static double run_frame(void *state) {
    stream self = *(stream *)state;
    if (self.count * LANES < BEYOND_THE_CACHE) return move_all(self, 1, false);
    return self.passes_cache ? move_all(self, PLACES, true) : move_all(self, PLACES, false);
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
    self->passes_cache = strcmp(mote_simd_name(MOTE_SIMD_BEST), "avx2") == 0;
    self->groups = bench_allocate((size_t)self->count + AHEAD, sizeof(group));
    self->records = bench_allocate((size_t)self->count, RECORD * sizeof(lanes));
    /* Memory that was never written may all be one page of zeros, which would never leave the cache. */
    for (int i = 0; i < self->count; i++) self->groups[i].numbers[0] += (float)i;
    return (bench_task){self, run_frame, stop, READ * sizeof(float)};
}
