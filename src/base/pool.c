/* The built-in job system. A ticket is a run of tasks, which workers and the thread that waits claim one at a time.
 * A step can be over sooner than a sleeping thread wakes, so a thread with nothing to do polls for a while first. */
#define _GNU_SOURCE /* NOLINT: asks the C library for sched_getaffinity */

#include "base/error.h"
#include "base/jobs.h"
#include "base/memory.h"
#include "base/threads.h"

#if defined(THREADS_EXIST)

enum { TICKETS = 64, POLLS = 1000, LOCK_TRIES = 200 };

/* What threads wait for: work or the pool's end, and a ticket's last task. */
typedef enum { POSTED, FINISHED } pool_event;

typedef struct {
    mote_task *task; /* NULL while the ticket is free */
    void *context;
    int count, claimed, finished;
} pool_ticket;

struct mote_pool {
    mote_allocator allocator;
    int worker_count;
    thread_handle workers[MAX_THREADS];

    monitor monitor; /* guards what follows */
    bool stopping;
    int tickets_used; /* none from here on has ever been given out */
    pool_ticket tickets[TICKETS];
    atomic_counter events[2]; /* how often each has happened; polled without the lock */
};

/* The lock is only ever held for a moment, which is not worth sleeping through. */
static void enter(mote_pool *pool) {
    for (int i = 0; i < LOCK_TRIES; i++) {
        if (monitor_try_enter(&pool->monitor)) return;
    }
    monitor_enter(&pool->monitor);
}

/* This and the next three are called with the lock held. */
static void announce(mote_pool *pool, pool_event event) {
    atomic_add(&pool->events[event], 1);
    monitor_wake(&pool->monitor, (int)event);
}

static void await(mote_pool *pool, pool_event event) {
    atomic_counter *counter = &pool->events[event];
    long seen = atomic_add(counter, 0);
    monitor_leave(&pool->monitor);
    /* Yielding, unlike pausing, costs a busy machine's other threads nothing. */
    for (int i = 0; i < POLLS && atomic_add(counter, 0) == seen; i++) thread_yield();
    enter(pool);
    while (atomic_add(counter, 0) == seen) monitor_sleep(&pool->monitor, (int)event);
}

static void run_next_task(mote_pool *pool, pool_ticket *ticket) {
    int index = ticket->claimed++;
    monitor_leave(&pool->monitor);
    ticket->task(ticket->context, index);
    enter(pool);
    if (++ticket->finished == ticket->count) announce(pool, FINISHED);
}

static pool_ticket *find_work(mote_pool *pool) {
    for (int i = 0; i < pool->tickets_used; i++) {
        if (pool->tickets[i].claimed < pool->tickets[i].count) return &pool->tickets[i];
    }
    return NULL;
}

static thread_result THREAD_CALL work(void *argument) {
    mote_pool *pool = argument;
    enter(pool);
    while (!pool->stopping) {
        pool_ticket *ticket = find_work(pool);
        if (ticket) {
            run_next_task(pool, ticket);
        } else {
            await(pool, POSTED);
        }
    }
    monitor_leave(&pool->monitor);
    return 0;
}

static void *pool_enqueue(void *user, mote_task *task, void *context, int count) {
    mote_pool *pool = user;
    enter(pool);
    int slot = 0;
    while (slot < TICKETS && pool->tickets[slot].task) slot++;
    if (slot < TICKETS) {
        pool->tickets[slot] = (pool_ticket){task, context, count, 0, 0};
        if (slot == pool->tickets_used) pool->tickets_used++;
        announce(pool, POSTED);
    }
    monitor_leave(&pool->monitor);
    if (slot < TICKETS) return &pool->tickets[slot];

    /* With so many tickets out, every worker has plenty to do. */
    for (int index = 0; index < count; index++) task(context, index);
    return NULL;
}

static void pool_wait(void *user, void *handle) {
    mote_pool *pool = user;
    pool_ticket *ticket = handle;
    if (!ticket) return;
    enter(pool);
    while (ticket->claimed < ticket->count) run_next_task(pool, ticket);
    while (ticket->finished < ticket->count) await(pool, FINISHED);
    ticket->task = NULL;
    monitor_leave(&pool->monitor);
}

static bool start_workers(mote_pool *pool, int threads) {
    monitor_create(&pool->monitor);
    if (threads == 0) threads = thread_cores();
    for (; pool->worker_count + 1 < threads && pool->worker_count + 1 < MAX_THREADS; pool->worker_count++) {
        if (!thread_start(&pool->workers[pool->worker_count], work, pool)) return false;
    }
    return true;
}

static void stop_workers(mote_pool *pool) {
    enter(pool);
    pool->stopping = true;
    announce(pool, POSTED);
    monitor_leave(&pool->monitor);
    for (int i = 0; i < pool->worker_count; i++) thread_join(pool->workers[i]);
    monitor_destroy(&pool->monitor);
}

#else

struct mote_pool {
    mote_allocator allocator;
    int worker_count;
};

static void *pool_enqueue(void *user, mote_task *task, void *context, int count) {
    for (int index = 0; index < count; index++) task(context, index);
    return user;
}

/* clang-format off */
static void pool_wait(void *user, void *handle) { (void)user, (void)handle; }
static bool start_workers(mote_pool *pool, int threads) { (void)pool, (void)threads; return true; }
static void stop_workers(mote_pool *pool) { (void)pool; }
/* clang-format on */

#endif

mote_pool *mote_pool_create(int threads, const mote_allocator *allocator, mote_error *error) {
    if (threads < 0) {
        mote_fail(error, MOTE_ERROR_ARGUMENT, "a pool cannot have %d threads: give 1 or more, or 0 for one a core",
                  threads);
        return NULL;
    }
    mote_pool *pool = mote_allocate_zeroed(allocator, 1, sizeof *pool);
    if (!pool) {
        mote_fail_memory(error);
        return NULL;
    }
    if (allocator) pool->allocator = *allocator;
    if (start_workers(pool, threads)) return pool;
    mote_fail(error, MOTE_ERROR_UNSUPPORTED, "the system would start no more than %d threads: ask for fewer",
              pool->worker_count + 1);
    mote_pool_destroy(pool);
    return NULL;
}

void mote_pool_destroy(mote_pool *pool) {
    if (!pool) return;
    stop_workers(pool);
    mote_free(&pool->allocator, pool);
}

mote_jobs mote_pool_jobs(mote_pool *pool) {
    if (!pool) return (mote_jobs){0};
    return (mote_jobs){pool->worker_count + 1, pool_enqueue, pool_wait, pool};
}
