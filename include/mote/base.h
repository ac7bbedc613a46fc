/* What every part of Mote shares: errors, memory, threads and instruction sets. */
#ifndef MOTE_BASE_H
#define MOTE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MOTE_VERSION "1.0.0"

#if defined(_WIN32) && defined(MOTE_EXPORTS)
#define MOTE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MOTE_API __attribute__((visibility("default")))
#else
#define MOTE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library that is linked. MOTE_VERSION is the version of the headers. */
MOTE_API const char *mote_version(void);

/* Later releases may add statuses: treat any but MOTE_OK as a failure. */
typedef enum mote_status {
    MOTE_OK,
    MOTE_ERROR_MEMORY,      /* the allocator refused */
    MOTE_ERROR_ARGUMENT,    /* a wrong call: NULL, NaN, a negative time, an unknown name */
    MOTE_ERROR_INPUT,       /* a text, image or snapshot that is wrong, or beyond a limit */
    MOTE_ERROR_FILE,        /* a file could not be read or written */
    MOTE_ERROR_UNSUPPORTED, /* this machine or build lacks what was asked for */
    MOTE_ERROR_ENDED        /* the instance has ended; nothing was done, and nothing is wrong */
} mote_status;

/* A failure or a warning, ready to show to a person. */
typedef struct mote_error {
    mote_status status; /* MOTE_OK for a warning */
    int line, column;   /* counted from 1, in characters; 0 when there is no place in a text */
    int cause;          /* message + cause is the message without its "FILE:LINE:COLUMN: error: " */
    char message[1024];
} mote_error;

/* A callback for each error and warning of a call. It runs on the calling thread, and `problem` is valid only until it
 * returns. */
typedef void mote_report(void *user, const mote_error *problem);

/* Where memory comes from. Leave both functions NULL for malloc and free. An object calls its allocator from one
 * thread at a time, which may be a worker. */
typedef struct mote_allocator {
    void *(*allocate)(void *user, size_t size); /* aligned as malloc's; NULL when it cannot */
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} mote_allocator;

/* One piece of work. Tasks may run at the same time, and never wait for each other. */
typedef void mote_task(void *context, int index);

/* A job system: the host's own, or one from mote_pool_jobs. If it is all zero, the calling thread does all the work. */
typedef struct mote_jobs {
    /* How many tasks can run at once, the calling thread included. */
    int threads;
    /* Schedules task(context, i) for each i from 0 to count - 1. Returns any value, which `wait` gets as `ticket`. */
    void *(*enqueue)(void *user, mote_task *task, void *context, int count);
    /* Blocks until those tasks have finished. It is called once after each `enqueue`, on the same thread. */
    void (*wait)(void *user, void *ticket);
    void *user;
} mote_jobs;

/* Worker threads, for a program that has no job system. */
typedef struct mote_pool mote_pool;

/* `threads` includes the calling thread, which works too. 0 means one for each core. Returns NULL on failure. */
MOTE_API mote_pool *mote_pool_create(int threads, const mote_allocator *allocator, mote_error *error);

/* First destroy the worlds and renderers that use its jobs. NULL is ignored. */
MOTE_API void mote_pool_destroy(mote_pool *pool);

/* Any number of worlds and renderers may share these jobs, from any threads. */
MOTE_API mote_jobs mote_pool_jobs(mote_pool *pool);

/* An instruction set. They differ only in speed: each gives exactly the same results. */
typedef enum mote_simd {
    MOTE_SIMD_BEST,
    MOTE_SIMD_SCALAR,
    MOTE_SIMD_SSE2,
    MOTE_SIMD_AVX2,
    MOTE_SIMD_AVX512,
    MOTE_SIMD_NEON,
    MOTE_SIMD_WASM
} mote_simd;

/* The name, such as "avx2", of the set that `simd` selects here; NULL if this machine lacks it. */
MOTE_API const char *mote_simd_name(mote_simd simd);

/* Pixels in memory: 8-bit sRGB red, green, blue and alpha, not premultiplied; top row first, with no padding. */
typedef struct mote_image {
    int width, height;
    uint8_t *pixels;
} mote_image;

/* Pixels in the same order, as four floats each, with the colour premultiplied by alpha. */
typedef struct mote_float_image {
    int width, height;
    float *pixels;
    bool is_linear; /* the colour is linear light, with no upper limit; else it is sRGB, from 0 to 1 */
} mote_float_image;

/* Reads "#rgb" or "#rrggbb" as channels from 0 to 1. Returns false, and leaves `color` alone, for any other text. */
MOTE_API bool mote_color_parse(const char *text, float color[3]);

#ifdef __cplusplus
}
#endif

#endif
