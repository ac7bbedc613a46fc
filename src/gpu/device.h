/* A world's GPU: its buffers, and the list of passes that is being written for it. */
#ifndef MOTE_GPU_DEVICE_H
#define MOTE_GPU_DEVICE_H

#include "gpu/jobs.h"
#include "sim/gpu_link.h"

typedef struct {
    uint32_t name, words; /* a name of 0 is no buffer */
} gpu_buffer;

typedef struct {
    gpu_buffer buffer;
    uint64_t since; /* the run in which it was given back */
} spare_buffer;

/* Numbers of the CPU's that have been copied into the buffer of tables. */
typedef struct {
    const float *numbers;
    uint64_t version, last_used;
    uint32_t address, words;
} gpu_table;

enum { BIND_JOBS, BIND_TABLES, BIND_COUNTERS, BIND_MASKS, BIND_PAGES, BIND_WORK, BIND_TARGET };

typedef ARRAY(mote_gpu_pass) pass_list;

/* How much of the world's budget some particles on the GPU take. The CPU hears their number late. */
typedef struct {
    int64_t known;  /* by the latest report */
    int64_t likely; /* with the births that it expects since; this is what the world has been charged */
    int64_t most;   /* with all that there may have been */
} budget_use;

typedef struct device {
    gpu_link link; /* first, so that the world's pointer to that is one to this */
    mote_gpu back;
    mote_world *world;
    const mote_allocator *allocator;
    uint32_t largest; /* buffer, in words */
    uint64_t runs;    /* of lists of passes, so far */

    /* Once it has failed, nothing more is sent to it. */
    bool has_failed;
    mote_error failure;
    bool has_run_out; /* it has refused a buffer, and the host has not been told */

    budget_use use; /* of all its cohorts */

    uint64_t catch_ups; /* so far; each step of the world ends with one */
    bool is_far_ahead;  /* it waits after each part until the next of those: see part.c */

    pass_list uploads, passes;
    ARRAY(uint32_t) jobs;
    bool needs_barrier;

    gpu_buffer job_buffer, table_buffer, counter_buffer, unused[MOTE_GPU_BINDINGS];
    ARRAY(spare_buffer) spares;
    ARRAY(gpu_table) tables;
    uint32_t table_words, counter_words;
    ARRAY(uint32_t) free_counters;

    /* bodies.c: the latest list of the bodies that can be hit. */
    struct solid_list {
        uint64_t run, version;
        bool is_sweeping;
        uint32_t address;
    } solids;

    /* Each of these belongs to the file that is named. */
    uint32_t chores[CHORE_COUNT];       /* shaders.c */
    ARRAY(struct known_effect) effects; /* shaders.c */
    ARRAY(struct known_shader) shaders; /* shaders.c */
    ARRAY(struct gpu_cohort *) cohorts; /* segments.c */
    ARRAY(struct reading) readings;     /* reports.c, oldest first */
    uint64_t reports;                   /* reports.c: how many have been asked for */
    bool has_news;                      /* reports.c: the counters have changed since then */
    ARRAY(gpu_buffer) frame_buffers;    /* frames.c */
    ARRAY(struct sorted_group) groups;  /* frames.c */
    const char *frame_fault;            /* frames.c */
} device;

static inline device *device_of(const mote_world *world) {
    return (device *)world->gpu;
}

static inline bool may_wait(const device *dev) {
    return dev->back.can_wait && dev->world->waiting != MOTE_WAIT_NEVER;
}

static inline bool waits_always(const device *dev) {
    return may_wait(dev) && (dev->world->waiting == MOTE_WAIT_ALWAYS || dev->is_far_ahead);
}

/* Keeps the first reason that it is given. */
PRINTF_LIKE(3) void mote_gpu_fail(device *dev, mote_status status, const char *format, ...);

/* Makes the buffers that every dispatch needs, or fails. */
void mote_gpu_open(device *dev);

/* Frees every buffer that has been given back, and its own. */
void mote_gpu_close(device *dev);

/* A buffer of at least `words`, with anything in it. It has no name if there is no room. */
gpu_buffer mote_gpu_take(device *dev, uint64_t words);

/* Passes that have been added may still use it. Leaves `buffer` as none. */
void mote_gpu_give_back(device *dev, gpu_buffer *buffer);

/* The address of COUNTER_WORDS zeros among the counters; NOWHERE if there is no room. */
uint32_t mote_gpu_take_counters(device *dev);
void mote_gpu_return_counters(device *dev, uint32_t address);
void mote_gpu_clear_counters(device *dev, uint32_t first, uint32_t count);

/* Adds words to the jobs of this run, and returns their address. Words that are added in turn lie end to end. */
uint32_t mote_gpu_put(device *dev, const void *words, size_t count);
#define PUT(dev, ...) mote_gpu_put(dev, &(__VA_ARGS__), WORDS_OF(__VA_ARGS__))

static inline uint32_t put_word(device *dev, uint32_t word) {
    return mote_gpu_put(dev, &word, 1);
}

/* Where a shader finds these numbers in `tables`. They are uploaded unless they have been with the same `version`, and
 * must last until the passes are run. */
uint32_t mote_gpu_table(device *dev, const float *numbers, size_t count, uint64_t version);

/* One shader, run over `task.threads`. Buffers that it does not use can be left out. */
typedef struct {
    uint32_t shader;
    task_job task;
    gpu_buffer masks, pages, work, target;
    uint64_t words_moved; /* about how many it reads and writes */
} dispatch;

void mote_gpu_dispatch(device *dev, const dispatch *of);

/* What follows depends on what came before. */
void mote_gpu_barrier(device *dev);

void mote_gpu_add_pass(device *dev, mote_gpu_pass pass);

/* Has the back end carry out the passes so far. No address of a job outlasts this. */
void mote_gpu_run(device *dev);

#endif
