#include "base/simd.h"

#if defined(SIMD_X86) && defined(_MSC_VER)
#include <intrin.h>

/* Whether the processor has all of these features, and the system saves all of these kinds of register. */
static bool has_all(unsigned features, unsigned registers) {
    enum { SAVES_STATE = 1 << 27 };
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] & SAVES_STATE) && (extended[1] & features) == features && (_xgetbv(0) & registers) == registers;
}

static bool has_avx2(void) {
    return has_all(1U << 5, 0x06);
}

static bool has_avx512(void) {
    return has_all(1U << 16 | 1U << 17 | 1U << 30 | 1U << 31, 0xe6);
}
#elif defined(SIMD_X86)
static bool has_avx2(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2");
}

static bool has_avx512(void) {
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
}
#endif

const char *mote_simd_name(mote_simd simd) {
    switch (simd) {
#if defined(SIMD_WASM)
    case MOTE_SIMD_BEST:
    case MOTE_SIMD_WASM: return "wasm";
#else
    case MOTE_SIMD_SCALAR: return "scalar";
#if defined(SIMD_X86)
    case MOTE_SIMD_BEST: return has_avx512() ? "avx512" : has_avx2() ? "avx2" : "sse2";
    case MOTE_SIMD_SSE2: return "sse2";
    case MOTE_SIMD_AVX2: return has_avx2() ? "avx2" : NULL;
    case MOTE_SIMD_AVX512: return has_avx512() ? "avx512" : NULL;
#elif defined(SIMD_ARM)
    case MOTE_SIMD_BEST:
    case MOTE_SIMD_NEON: return "neon";
#else
    case MOTE_SIMD_BEST: return "scalar";
#endif
#endif
    default: return NULL;
    }
}
