/* Asking for memory before it is needed. */
#ifndef MOTE_BASE_PREFETCH_H
#define MOTE_BASE_PREFETCH_H

#include <stddef.h>
#include <stdint.h>

#if defined(_MSC_VER) && defined(_M_X64)
#include <xmmintrin.h>
#endif

enum { CACHE_LINE = 64 };

/* A loop over things that lie apart in memory asks for the one that is this many turns ahead. */
enum { LOOK_AHEAD = 8 };

/* Only a hint, so the bytes may lie beyond the end of `block`. */
static inline void prefetch(const void *block, size_t offset, size_t size) {
    for (size_t at = 0; at < size; at += CACHE_LINE) {
        const char *line = (const char *)((uintptr_t)block + offset + at); // NOLINT(performance-no-int-to-ptr)
#if defined(__GNUC__)
        __builtin_prefetch(line);
        __asm__ volatile(""); /* or GCC finds that a function which only fetches does nothing, and drops its calls */
#elif defined(_M_X64)
        _mm_prefetch(line, _MM_HINT_T0);
#else
        (void)line;
#endif
    }
}

#endif
