/* A host may have the processor flush tiny numbers to zero, as linking with -ffast-math does, or round another way.
 * Either would change a replay. So each call that computes particles, and each task on another thread, works in the
 * standard mode, and then puts the host's back. */
#ifndef MOTE_BASE_FLOAT_MODE_H
#define MOTE_BASE_FLOAT_MODE_H

#include <stdint.h>

/* The bits of the processor's control register that choose flushing and rounding. All are 0 in the standard mode. */
typedef uint64_t float_mode;

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#define FLOAT_MODE_BITS 0xe040U

static inline uint64_t read_float_control(void) {
    return _mm_getcsr();
}

static inline void write_float_control(uint64_t bits) {
    _mm_setcsr((unsigned)bits);
}
#elif defined(__aarch64__) && defined(__GNUC__)
#define FLOAT_MODE_BITS 0x1c00000U

static inline uint64_t read_float_control(void) {
    uint64_t bits;
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
}

static inline void write_float_control(uint64_t bits) {
    __asm__ volatile("msr fpcr, %0" : : "r"(bits) : "memory");
}
#else /* WebAssembly has only the standard mode, and other processors are left as they are */
#define FLOAT_MODE_BITS 0U

static inline uint64_t read_float_control(void) {
    return 0;
}

static inline void write_float_control(uint64_t bits) {
    (void)bits;
}
#endif

/* Returns the host's mode. */
static inline float_mode enter_standard_floats(void) {
    uint64_t control = read_float_control();
    float_mode host = control & FLOAT_MODE_BITS;
    if (host) write_float_control(control ^ host);
    return host;
}

static inline void leave_standard_floats(float_mode host) {
    if (host) write_float_control(read_float_control() | host);
}

#endif
