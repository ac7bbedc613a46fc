/* Functions that repeat, of a time that grows without end. */
#ifndef MOTE_LANGUAGE_PERIODS_H
#define MOTE_LANGUAGE_PERIODS_H

#include "language/stage.h"

/* The same value but for whole periods, and smooth however large a time in it grows. One that has no such time comes
 * back as it is. */
term mote_drop_periods(stage *s, term value, double period);

#endif
