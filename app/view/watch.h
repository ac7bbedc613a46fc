/* Noticing that an effect's files were saved. It polls, which also sees files that are replaced or on a network. */
#ifndef MOTE_APP_VIEW_WATCH_H
#define MOTE_APP_VIEW_WATCH_H

#include "source.h"

typedef struct {
    uint64_t hash;        /* changes whenever one of the files does, appears or goes */
    double latest_change; /* on the wall clock */
} file_stamp;

/* Covers the effect's file and each texture and mesh that it names, even if it failed to load. */
file_stamp watch_stamp(const source *watched);

/* Seconds, by the clock that dates files. */
double wall_clock(void);

#endif
