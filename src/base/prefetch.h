/* Asking for memory before it is needed. */
#ifndef MOTE_BASE_PREFETCH_H
#define MOTE_BASE_PREFETCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_MSC_VER) && defined(_M_X64)
#include <xmmintrin.h>
#endif

enum { CACHE_LINE = 64 };

/* A loop over things that lie apart in memory asks for the one that is this many turns ahead. */
enum { LOOK_AHEAD = 8 };

/* Only a hint, so the line may lie beyond the end of `block`. One that is not wanted `soon` is left in the second
 * cache. */
static inline void prefetch_line(const void *block, size_t offset, bool soon) {
    const char *line = (const char *)((uintptr_t)block + offset); // NOLINT(performance-no-int-to-ptr)
#if defined(__GNUC__) && !defined(__wasm__)
    if (soon) __builtin_prefetch(line, 0, 3);
    if (!soon) __builtin_prefetch(line, 0, 2);
    __asm__ volatile(""); /* or GCC finds that a function which only fetches does nothing, and drops its calls */
#elif defined(_M_X64)
    if (soon) _mm_prefetch(line, _MM_HINT_T0);
    if (!soon) _mm_prefetch(line, _MM_HINT_T1);
#else /* such as WebAssembly, which has no such hint */
    (void)line, (void)soon;
#endif
}

static inline void prefetch(const void *block, size_t offset, size_t size) {
    for (size_t at = 0; at < size; at += CACHE_LINE) prefetch_line(block, offset + at, true);
}

#endif
