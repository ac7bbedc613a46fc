/* The operating system's threads, under one set of names. THREADS_EXIST is left undefined where there are none. */
#ifndef MOTE_BASE_THREADS_H
#define MOTE_BASE_THREADS_H

#include <stdbool.h>

#if defined(_WIN32)
#define THREADS_EXIST
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef HANDLE thread_handle;
typedef DWORD thread_result;
#define THREAD_CALL WINAPI

/* A lock, and the two conditions that threads sleep on while they hold it. */
typedef struct {
    SRWLOCK lock;
    CONDITION_VARIABLE conditions[2];
} monitor;

/* clang-format off */
static inline void monitor_create(monitor *self) { *self = (monitor){SRWLOCK_INIT}; }
static inline void monitor_destroy(monitor *self) { (void)self; }
static inline void monitor_enter(monitor *self) { AcquireSRWLockExclusive(&self->lock); }
static inline bool monitor_try_enter(monitor *self) { return TryAcquireSRWLockExclusive(&self->lock); }
static inline void monitor_leave(monitor *self) { ReleaseSRWLockExclusive(&self->lock); }
static inline void monitor_wake(monitor *self, int which) { WakeAllConditionVariable(&self->conditions[which]); }
static inline void thread_yield(void) { SwitchToThread(); }
static inline int thread_cores(void) { return (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS); }
/* clang-format on */

static inline void monitor_sleep(monitor *self, int which) {
    SleepConditionVariableSRW(&self->conditions[which], &self->lock, INFINITE, 0);
}

static inline bool thread_start(thread_handle *thread, thread_result(THREAD_CALL *function)(void *), void *argument) {
    *thread = CreateThread(NULL, 0, function, argument, 0, NULL);
    return *thread != NULL;
}

static inline void thread_join(thread_handle thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

#elif defined(__unix__) && !defined(__wasm__) || defined(__APPLE__)
#define THREADS_EXIST
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

typedef pthread_t thread_handle;
typedef void *thread_result;
#define THREAD_CALL

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t conditions[2];
} monitor;

/* clang-format off */
static inline void monitor_enter(monitor *self) { pthread_mutex_lock(&self->lock); }
static inline bool monitor_try_enter(monitor *self) { return pthread_mutex_trylock(&self->lock) == 0; }
static inline void monitor_leave(monitor *self) { pthread_mutex_unlock(&self->lock); }
static inline void monitor_sleep(monitor *self, int which) { pthread_cond_wait(&self->conditions[which], &self->lock); }
static inline void monitor_wake(monitor *self, int which) { pthread_cond_broadcast(&self->conditions[which]); }
static inline void thread_yield(void) { sched_yield(); }
static inline void thread_join(thread_handle thread) { pthread_join(thread, NULL); }
/* clang-format on */

static inline void monitor_create(monitor *self) {
    *self = (monitor){PTHREAD_MUTEX_INITIALIZER, {PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER}};
}

static inline void monitor_destroy(monitor *self) {
    pthread_cond_destroy(&self->conditions[0]);
    pthread_cond_destroy(&self->conditions[1]);
    pthread_mutex_destroy(&self->lock);
}

static inline bool thread_start(thread_handle *thread, thread_result (*function)(void *), void *argument) {
    return pthread_create(thread, NULL, function, argument) == 0;
}

/* Those that this process may run on, where the system says. */
static inline int thread_cores(void) {
#if defined(CPU_COUNT)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}
#endif

#endif
