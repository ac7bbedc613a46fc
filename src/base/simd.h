/* Choosing among the copies of a kernel, one of which is compiled for each instruction set (see base/wide.h).
 * The family of sets is chosen here alone: cmake/kernels.cmake asks this header. */
#ifndef MOTE_BASE_SIMD_H
#define MOTE_BASE_SIMD_H

#include "mote/base.h"

/* SIMD_DECLARE(type, name) declares the copies of WIDE_NAME(name), a function or object of that type.
 * SIMD_PICK(name, simd) is the address of the one for `simd`, which must have come from simd_resolve.
 * Only the particles' kernels have a copy for AVX-512, so for that set it picks the one for AVX2. */
#if defined(__x86_64__) || defined(_M_X64)
#define SIMD_X86
#define SIMD_DECLARE(type, name) extern type name##_scalar, name##_sse2, name##_avx2
#define SIMD_PICK(name, simd)                                                                                          \
    ((simd) >= MOTE_SIMD_AVX2 ? &name##_avx2 : (simd) == MOTE_SIMD_SSE2 ? &name##_sse2 : &name##_scalar)
#elif defined(__aarch64__) || defined(_M_ARM64)
#define SIMD_ARM
#define SIMD_DECLARE(type, name) extern type name##_scalar, name##_neon
#define SIMD_PICK(name, simd) ((simd) == MOTE_SIMD_NEON ? &name##_neon : &name##_scalar)
#elif defined(__wasm_simd128__)
#define SIMD_WASM
#define SIMD_DECLARE(type, name) extern type name##_wasm
#define SIMD_PICK(name, simd) ((void)(simd), &name##_wasm)
#else
#define SIMD_NONE
#define SIMD_DECLARE(type, name) extern type name##_scalar
#define SIMD_PICK(name, simd) ((void)(simd), &name##_scalar)
#endif

/* Turns MOTE_SIMD_BEST into the best set that this machine has. */
static inline mote_simd simd_resolve(mote_simd simd) {
    if (simd != MOTE_SIMD_BEST) return simd;
    int best = MOTE_SIMD_WASM;
    while (best > MOTE_SIMD_SCALAR && !mote_simd_name((mote_simd)best)) best--;
    return (mote_simd)best;
}

#endif
