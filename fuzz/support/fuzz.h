/* What every fuzz target shares. A target is one file that defines LLVMFuzzerTestOneInput. */
#ifndef MOTE_FUZZ_FUZZ_H
#define MOTE_FUZZ_FUZZ_H

#include "mote/mote.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* An assertion that a release build keeps. */
#define REQUIRE(condition)                                                                                             \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            fprintf(stderr, "%s:%d: this does not hold: %s\n", __FILE__, __LINE__, #condition);                        \
            abort();                                                                                                   \
        }                                                                                                              \
    } while (0)

/* Legal input may ask for gigabytes. Refusing large blocks keeps each run quick, and tries the paths of failure. */
static inline void *fuzz_allocate(void *user, size_t size) {
    (void)user;
    return size <= (size_t)32 << 20 ? malloc(size) : NULL;
}

static inline void fuzz_release(void *user, void *memory, size_t size) {
    (void)user, (void)size;
    free(memory);
}

static inline mote_allocator fuzz_allocator(void) {
    return (mote_allocator){fuzz_allocate, fuzz_release, NULL};
}

/* A refusal must say what is wrong. */
static inline void require_explained(const mote_error *error) {
    REQUIRE(error->status != MOTE_OK);
    REQUIRE(memchr(error->message, 0, sizeof error->message));
    REQUIRE(error->cause >= 0 && (size_t)error->cause < strlen(error->message));
}

#endif
