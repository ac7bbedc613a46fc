/* Spreading a loop over a job system. */
#ifndef MOTE_BASE_JOBS_H
#define MOTE_BASE_JOBS_H

#include "base/atomic.h"
#include "mote/base.h"

enum { MAX_THREADS = 256 };

/* No two calls that run at once have the same `thread`, which is below jobs_threads. */
typedef void job_function(void *context, int item, int thread);

typedef struct {
    job_function *function;
    void *context;
    int count;
    atomic_counter next;
} job_loop;

static inline int jobs_threads(const mote_jobs *jobs) {
    if (!jobs->enqueue || !jobs->wait || jobs->threads < 1) return 1;
    return jobs->threads < MAX_THREADS ? jobs->threads : MAX_THREADS;
}

static inline void job_loop_work(void *context, int thread) {
    job_loop *loop = context;
    for (long item; (item = atomic_add(&loop->next, 1)) < loop->count;) {
        loop->function(loop->context, (int)item, thread);
    }
}

/* Calls `function` for each item from 0 to count - 1, and returns when all are done. */
static inline void jobs_for_each(const mote_jobs *jobs, int count, job_function *function, void *context) {
    int workers = jobs_threads(jobs) < count ? jobs_threads(jobs) : count;
    if (workers <= 1) {
        for (int item = 0; item < count; item++) function(context, item, 0);
        return;
    }
    job_loop loop = {function, context, count, 0};
    jobs->wait(jobs->user, jobs->enqueue(jobs->user, job_loop_work, &loop, workers));
}

#endif
