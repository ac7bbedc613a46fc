/* The few atomic operations that Mote needs. MSVC's C has no <stdatomic.h> by default. */
#ifndef MOTE_BASE_ATOMIC_H
#define MOTE_BASE_ATOMIC_H

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define atomic_add(counter, amount) _InterlockedExchangeAdd(counter, amount)
#define atomic_swap(counter, value) _InterlockedExchange(counter, value)
#else
#define atomic_add(counter, amount) __atomic_fetch_add(counter, amount, __ATOMIC_ACQ_REL)
#define atomic_swap(counter, value) __atomic_exchange_n(counter, value, __ATOMIC_ACQ_REL)
#endif

/* Both operations yield its old value. */
typedef long atomic_counter;

#endif
