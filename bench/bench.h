/* A benchmark is a row: two things that do the same work, timed by turns in one run so that both meet the same
 * machine. A file under rows/ defines a list of rows, and main.c names the list. */
#ifndef MOTE_BENCH_BENCH_H
#define MOTE_BENCH_BENCH_H

#include "mote/mote.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Work that is set up, warm, and ready to be timed. */
typedef struct {
    void *state;
    double (*frame)(void *state); /* does one frame, and returns how many items (particles, say) it handled */
    void (*stop)(void *state);
    double bytes; /* of state held for each item; 0 where that is not measured */
} bench_task;

typedef struct {
    const char *label;
    bench_task (*start)(const void *setup); /* not timed */
    const void *setup;
} bench_side;

typedef struct {
    const char *name; /* selects the row on the command line; NULL ends a list */
    const char *work;
    const char *item; /* costs are nanoseconds for each of these; NULL for milliseconds a frame */
    bench_side subject, reference;
    double faster; /* the goal: the subject is at least this many times as fast as the reference ... */
    double within; /* ... or costs at most this many times as much. Leave both 0 for a row with no goal */
} bench_row;

/* Prints the message and exits. */
__attribute__((noreturn, format(printf, 1, 2))) void bench_fail(const char *format, ...);

/* Zeroed memory, for free(). It never returns NULL. */
void *bench_allocate(size_t count, size_t size);

/* Loads workloads/NAME.mote.json. `edits` is NULL, or paths and their new values by turns, ended by NULL. */
mote_effect *bench_workload(const char *name, const char *const *edits);

#ifdef __cplusplus
}
#endif

#endif
