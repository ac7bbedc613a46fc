#include "measure.h"

#include <stdlib.h>
#include <time.h>

enum { TURNS = 8, MOST_FRAMES_A_TURN = 512 };

typedef struct {
    bench_task task;
    int count;
    double seconds[TURNS * MOST_FRAMES_A_TURN], seconds_an_item[TURNS * MOST_FRAMES_A_TURN];
} runner;

static double now(const bench_settings *settings) {
    struct timespec time;
    clock_gettime(settings->cpu_time ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void take_turn(runner *self, const bench_settings *settings) {
    self->task.frame(self->task.state); /* the other side has just emptied the caches */
    double start = now(settings), deadline = start + settings->seconds / (2 * TURNS);
    int frames = 0;
    do {
        double items = self->task.frame(self->task.state), end = now(settings);
        if (items <= 0) bench_fail("a frame did no work");
        self->seconds[self->count] = end - start;
        self->seconds_an_item[self->count++] = (end - start) / items;
        start = end;
    } while (++frames < MOST_FRAMES_A_TURN && start < deadline);
}

static int compare_numbers(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static runner *start_runner(const bench_side *side) {
    runner *self = bench_allocate(1, sizeof *self);
    self->task = side->start(side->setup);
    return self;
}

static bench_timing finish_runner(runner *self, const bench_row *row) {
    qsort(self->seconds, (size_t)self->count, sizeof(double), compare_numbers);
    qsort(self->seconds_an_item, (size_t)self->count, sizeof(double), compare_numbers);
    bench_timing timing = {
        .median_ms = self->seconds[self->count / 2] * 1e3,
        .worst_ms = self->seconds[self->count - 1] * 1e3,
        .bytes = self->task.bytes,
    };
    timing.cost = row->item ? self->seconds_an_item[self->count / 2] * 1e9 : timing.median_ms;
    self->task.stop(self->task.state);
    free(self);
    return timing;
}

bench_result bench_measure(const bench_row *row, const bench_settings *settings) {
    runner *subject = start_runner(&row->subject);
    runner *reference = start_runner(&row->reference);
    for (int turn = 0; turn < TURNS; turn++) {
        take_turn(subject, settings);
        take_turn(reference, settings);
    }
    bench_result result = {.row = row};
    result.subject = finish_runner(subject, row);
    result.reference = finish_runner(reference, row);
    return result;
}
