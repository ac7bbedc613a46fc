/* Snapshots of a timeline along the way, so that going back replays only a little. */
#ifndef MOTE_PREVIEW_HISTORY_H
#define MOTE_PREVIEW_HISTORY_H

#include "preview/timeline.h"

enum { MOST_CHECKPOINTS = 64 };

typedef struct {
    double time;
    int64_t repeats;
    size_t take_count, size;
    mote_take *takes; /* one block of `size` bytes: the takes, and then the world's snapshot */
} mote_checkpoint;

/* Set the first two members, and leave the rest zero. */
typedef struct {
    const mote_allocator *allocator;
    size_t most_bytes;

    mote_checkpoint points[MOST_CHECKPOINTS]; /* in order of time */
    int count;
    int thinnings;            /* each doubles the time between the points */
    mote_checkpoint bookmark; /* one more, at any time; there is none while its `takes` is NULL */
} mote_history;

/* Adds a checkpoint if one is due. Neither this nor the next can fail: without memory, they keep nothing. */
void mote_history_record(mote_history *self, const mote_timeline *timeline);

/* Moves the bookmark to the present. */
void mote_history_bookmark(mote_history *self, const mote_timeline *timeline);

/* The latest checkpoint that is not after `time`, or NULL. */
const mote_checkpoint *mote_history_find(const mote_history *self, double time);

mote_status mote_history_restore(const mote_checkpoint *point, mote_timeline *timeline, mote_error *error);

/* Forgets the checkpoints at `time` and after. */
void mote_history_forget_from(mote_history *self, double time);

#endif
