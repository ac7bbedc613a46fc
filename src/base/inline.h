/* Trading the size of code for its speed. */
#ifndef MOTE_BASE_INLINE_H
#define MOTE_BASE_INLINE_H

#include <stdbool.h>

/* WebAssembly is downloaded, so it does without a second way to do the same thing a little sooner. */
#if defined(__wasm__)
enum { PREFERS_SMALL_CODE = true };
#else
enum { PREFERS_SMALL_CODE = false };
#endif

/* For a function that is worth compiling anew at each call, where some of its arguments are constants. */
#if defined(_MSC_VER)
#define ALWAYS_INLINE __forceinline
#elif defined(__wasm__) && defined(__OPTIMIZE_SIZE__) /* where the download counts for more than a call */
#define ALWAYS_INLINE inline
#else
#define ALWAYS_INLINE inline __attribute__((always_inline))
#endif

/* For the rare branch of a hot loop, which would otherwise take registers from it. */
#if defined(_MSC_VER)
#define NEVER_INLINE __declspec(noinline)
#elif defined(__wasm__)
#define NEVER_INLINE
#else
#define NEVER_INLINE __attribute__((noinline))
#endif

#endif
