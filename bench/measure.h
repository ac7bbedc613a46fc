/* Timing the two sides of a row. */
#ifndef MOTE_BENCH_MEASURE_H
#define MOTE_BENCH_MEASURE_H

#include "bench.h"

typedef struct {
    double seconds; /* to spend timing each row */
    bool cpu_time;  /* read the process's CPU time, not the clock on the wall */
} bench_settings;

typedef struct {
    double cost;                /* the median, in the row's unit */
    double median_ms, worst_ms; /* of one frame */
    double bytes;
} bench_timing;

typedef struct {
    const bench_row *row;
    bench_timing subject, reference;
} bench_result;

bench_result bench_measure(const bench_row *row, const bench_settings *settings);

#endif
