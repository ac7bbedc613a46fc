/* Decides when spare memory is given back. Memory that was needed within the last half minute is kept, so that steady
 * play allocates nothing. Once the need has stayed under half of what was allocated for, the tide has gone out. */
#ifndef MOTE_BASE_TIDE_H
#define MOTE_BASE_TIDE_H

#include "base/numbers.h"

#include <stddef.h>

/* All zero to begin with. */
typedef struct {
    size_t peaks[2]; /* the most that was needed in this period, and in the one before */
    size_t highest;  /* since memory was last given back */
    double period_end;
} tide;

/* Notes how many bytes are needed at a time, in seconds. Returns true if the caller should now give back what is spare.
 */
static inline bool tide_has_gone_out(tide *t, size_t needed, double now) {
    const double period = 15;
    const size_t not_worth_it = 1 << 20;
    t->peaks[0] = MAX(t->peaks[0], needed);
    t->highest = MAX(t->highest, needed);
    if (now < t->period_end) return false;
    size_t recent = MAX(t->peaks[0], t->peaks[1]);
    bool is_out = t->highest > not_worth_it && t->highest / 2 > recent;
    *t = is_out ? (tide){.period_end = now + period} : (tide){{needed, t->peaks[0]}, t->highest, now + period};
    return is_out;
}

#endif
