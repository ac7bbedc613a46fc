/* The engine's depth sort against the C library's. Each frame makes keys from the same depths, and sorts them. */
#include "sides/fountain.h"

#include "base/sort.h"

#include <stdlib.h>

enum { COUNT = 100000 };

typedef sort_entry *sorter(sort_entry *entries, size_t count);

typedef struct {
    sorter *sort;
    float depths[COUNT];
    sort_entry entries[2 * COUNT];
} sorting;

static int compare_keys(const void *left, const void *right) {
    uint32_t a = ((const sort_entry *)left)->key, b = ((const sort_entry *)right)->key;
    return (a > b) - (a < b);
}

static sort_entry *library_sort(sort_entry *entries, size_t count) {
    qsort(entries, count, sizeof *entries, compare_keys);
    return entries;
}

static double run_frame(void *state) {
    sorting *self = state;
    for (uint32_t i = 0; i < COUNT; i++) self->entries[i] = (sort_entry){sort_key(self->depths[i]), i};
    self->sort(self->entries, COUNT);
    return COUNT;
}

static bench_task start(const void *setup) {
    sorting *self = bench_allocate(1, sizeof *self);
    self->sort = *(sorter *const *)setup;
    uint32_t random = 1;
    for (int i = 0; i < COUNT; i++) self->depths[i] = random_between(&random, 0.5F, 100);
    return (bench_task){self, run_frame, free};
}

static sorter *const radix = mote_sort, *const library = library_sort;

const bench_row sort_rows[] = {
    {"sort", "depth sort, 100,000", "key", {"Mote", start, &radix}, {"qsort", start, &library}, .faster = 8},
    {0},
};
