/* The built-in job system. */
#include "support/test.h"

#include "base/atomic.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>

enum { TASKS = 9, CALLERS = 4 };

static void count_call(void *context, int index) {
    ((int *)context)[index]++;
}

/* Returns its argument if every task ran once in every round, else NULL. */
static void *run_rounds(void *argument) {
    const mote_jobs *jobs = argument;
    for (int round = 0; round < 300; round++) {
        int calls[TASKS] = {0}, count = round % (TASKS + 1);
        jobs->wait(jobs->user, jobs->enqueue(jobs->user, count_call, calls, count));
        for (int i = 0; i < TASKS; i++) {
            if (calls[i] != (i < count)) return NULL;
        }
    }
    return argument;
}

TEST(every_task_runs_once_and_nothing_is_allocated) {
    for (int threads = 0; threads <= 3; threads++) {
        counting_heap heap = {0};
        mote_allocator allocator = counting_allocator(&heap);
        mote_pool *pool = mote_pool_create(threads, &allocator, NULL);
        mote_jobs jobs = mote_pool_jobs(pool);
        assert_true(threads ? jobs.threads == threads : jobs.threads >= 1);
        assert_non_null(run_rounds(&jobs));
        mote_pool_destroy(pool);
        assert_int_equal(heap.calls, 1);
        assert_int_equal(heap.live_bytes, 0);
    }
}

TEST(several_threads_may_share_a_pool) {
    mote_pool *pool = mote_pool_create(3, NULL, NULL);
    mote_jobs jobs = mote_pool_jobs(pool);
    pthread_t callers[CALLERS];
    for (int i = 0; i < CALLERS; i++) assert_int_equal(pthread_create(&callers[i], NULL, run_rounds, &jobs), 0);
    for (int i = 0; i < CALLERS; i++) {
        void *result;
        pthread_join(callers[i], &result);
        assert_non_null(result);
    }
    mote_pool_destroy(pool);
}

TEST(any_number_of_tickets_may_be_out) {
    enum { TICKETS = 200 };
    mote_pool *pool = mote_pool_create(2, NULL, NULL);
    mote_jobs jobs = mote_pool_jobs(pool);
    int calls[TICKETS][2] = {0};
    void *tickets[TICKETS];
    for (int i = 0; i < TICKETS; i++) tickets[i] = jobs.enqueue(jobs.user, count_call, calls[i], 2);
    for (int i = 0; i < TICKETS; i++) {
        jobs.wait(jobs.user, tickets[i]);
        assert_true(calls[i][0] == 1 && calls[i][1] == 1);
    }
    mote_pool_destroy(pool);
}

typedef struct {
    atomic_counter arrived;
    bool met[3];
} meeting;

static void meet(void *context, int index) {
    meeting *self = context;
    atomic_add(&self->arrived, 1);
    for (time_t start = time(NULL); !self->met[index] && time(NULL) < start + 60; sched_yield()) {
        self->met[index] = atomic_add(&self->arrived, 0) == 3;
    }
}

TEST(sleeping_workers_wake_and_the_waiter_works_too) {
    mote_pool *pool = mote_pool_create(3, NULL, NULL);
    mote_jobs jobs = mote_pool_jobs(pool);
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    meeting all = {0};
    jobs.wait(jobs.user, jobs.enqueue(jobs.user, meet, &all, 3));
    assert_true(all.met[0] && all.met[1] && all.met[2]);
    mote_pool_destroy(pool);
}

TEST(a_pool_that_cannot_be_made_says_why) {
    mote_error error;
    assert_null(mote_pool_create(-1, NULL, &error));
    assert_contains(error.message, "-1 threads");
    counting_heap heap = {.fail_at = 1};
    mote_allocator allocator = counting_allocator(&heap);
    assert_null(mote_pool_create(2, &allocator, &error));
    assert_int_equal(error.status, MOTE_ERROR_MEMORY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_task_runs_once_and_nothing_is_allocated),
        cmocka_unit_test(several_threads_may_share_a_pool),
        cmocka_unit_test(any_number_of_tickets_may_be_out),
        cmocka_unit_test(sleeping_workers_wake_and_the_waiter_works_too),
        cmocka_unit_test(a_pool_that_cannot_be_made_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
