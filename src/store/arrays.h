/* Particles as a host's plain arrays. */
#ifndef MOTE_STORE_ARRAYS_H
#define MOTE_STORE_ARRAYS_H

#include "store/store.h"

/* Stores the arrays, from `first` on, in a span's living particles. A newborn's velocity is added to, and its position
 * is left, since it has already served as the place of birth. */
void mote_write_span(worker *w, const cohort *c, span *s, const particle_arrays *from, int first, bool are_newborn);

#endif
