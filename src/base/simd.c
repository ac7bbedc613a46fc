#include "base/simd.h"

#if defined(SIMD_X86) && defined(_MSC_VER)
#include <intrin.h>

static bool has_avx2(void) {
    enum { SAVES_STATE = 1 << 27, AVX2 = 1 << 5, WIDE_REGISTERS = 6 };
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] & SAVES_STATE) && (extended[1] & AVX2) && (_xgetbv(0) & WIDE_REGISTERS) == WIDE_REGISTERS;
}
#elif defined(SIMD_X86)
static bool has_avx2(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2");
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
    case MOTE_SIMD_BEST: return has_avx2() ? "avx2" : "sse2";
    case MOTE_SIMD_SSE2: return "sse2";
    case MOTE_SIMD_AVX2: return has_avx2() ? "avx2" : NULL;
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
