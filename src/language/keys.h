/* Curves through keys whose times and values are terms. */
#ifndef MOTE_LANGUAGE_KEYS_H
#define MOTE_LANGUAGE_KEYS_H

#include "language/stage.h"
#include "program/curves.h"

/* A time, and then the three components of the value. */
typedef node key[4];

typedef struct {
    key *keys;
    int count, components;
    easing ease;
} key_list;

term mote_follow_keys(graph *g, const key_list *list, term over);

/* Whether one sample a step could miss the curve's mean by much. */
bool mote_changes_quickly(const graph *g, const key_list *list, float seconds_per_unit);

/* The curve's mean over a stride that is centred on `over`. */
term mote_mean_of_keys(const site *at, const key_list *list, term over, node stride);

#endif
