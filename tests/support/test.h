/* cmocka, and what every test adds to it. */
#ifndef MOTE_TESTS_TEST_H
#define MOTE_TESTS_TEST_H

#include "mote/mote.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

/* Fails the test. The abort is never reached: it tells the compiler and the linter that nothing follows. */
#define fail_with(...)                                                                                                 \
    do {                                                                                                               \
        fail_msg(__VA_ARGS__);                                                                                         \
        abort();                                                                                                       \
    } while (0)

#define assert_near(found, wanted, tolerance)                                                                          \
    do {                                                                                                               \
        double found_value = (found), wanted_value = (wanted);                                                         \
        if (!(fabs(found_value - wanted_value) <= (tolerance))) {                                                      \
            fail_with("%s is %.9g, not %.9g", #found, found_value, wanted_value);                                      \
        }                                                                                                              \
    } while (0)

#define assert_contains(text, part)                                                                                    \
    do {                                                                                                               \
        if (!strstr(text, part)) fail_with("\"%s\" is not in: %s", part, text);                                        \
    } while (0)

/* Counts what is allocated, and refuses the call numbered `fail_at` (from 1) if that is set. */
typedef struct {
    size_t calls, live_bytes, fail_at, peak_bytes;
} counting_heap;

static inline void *counting_allocate(void *user, size_t size) {
    counting_heap *heap = user;
    if (++heap->calls == heap->fail_at) return NULL;
    heap->live_bytes += size;
    if (heap->live_bytes > heap->peak_bytes) heap->peak_bytes = heap->live_bytes;
    return malloc(size);
}

static inline void counting_release(void *user, void *memory, size_t size) {
    ((counting_heap *)user)->live_bytes -= size;
    free(memory);
}

static inline mote_allocator counting_allocator(counting_heap *heap) {
    return (mote_allocator){counting_allocate, counting_release, heap};
}

#endif
