/* Cubic curves: Hermite pieces between keys that have slopes. */
#ifndef MOTE_LANGUAGE_CUBIC_H
#define MOTE_LANGUAGE_CUBIC_H

#include "language/keys.h"

/* In value for each unit of time. A key that gives none has a count of 0. */
typedef struct {
    term in, out;
} key_slopes;

/* The curve at `over`; or, unless `stride` is ZERO, its mean over a stride that is centred there. */
term mote_follow_cubic(const site *at, const key_list *list, const key_slopes *slopes, node over, node stride);

#endif
