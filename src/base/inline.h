/* For a function that is worth compiling anew at each call, where some of its arguments are constants. */
#ifndef MOTE_BASE_INLINE_H
#define MOTE_BASE_INLINE_H

#if defined(_MSC_VER)
#define ALWAYS_INLINE __forceinline
#elif defined(__wasm__) && defined(__OPTIMIZE_SIZE__) /* where the download counts for more than a call */
#define ALWAYS_INLINE inline
#else
#define ALWAYS_INLINE inline __attribute__((always_inline))
#endif

#endif
