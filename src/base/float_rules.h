/* Mote's arithmetic must be done as it is written: otherwise replays differ between machines, and the checks for NaN
 * are optimized away. cmake/targets.cmake sets the compiler's options so, and this stops a build that undid them. */
#ifndef MOTE_BASE_FLOAT_RULES_H
#define MOTE_BASE_FLOAT_RULES_H

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(_M_FP_FAST)
#error "Compile Mote with -fno-fast-math -ffp-contract=off, or /fp:precise, after your other options"
#endif

/* Before Visual Studio 2022, /fp:precise still fuses a multiplication and an addition. */
#if defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#endif

#endif
