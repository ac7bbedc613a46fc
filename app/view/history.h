/* Snapshots of a player along the way, so that going back replays only a little. */
#ifndef MOTE_APP_VIEW_HISTORY_H
#define MOTE_APP_VIEW_HISTORY_H

#include "player.h"

enum { MOST_CHECKPOINTS = 64 };

typedef struct {
    double time;
    performance performance;
    int performance_count;
    void *snapshot;
    size_t size;
} checkpoint;

/* All zero is empty. */
typedef struct {
    checkpoint points[MOST_CHECKPOINTS]; /* in order of time */
    int count;
    int thinnings; /* each doubles the time between checkpoints */
} history;

/* Takes a checkpoint if one is due and there is memory for it. */
void history_record(history *self, const player *playing);

/* The latest checkpoint that is not after `time`, or NULL. */
const checkpoint *history_find(const history *self, double time);

/* The player must be of the same stage as when the checkpoint was taken. */
bool history_restore(const checkpoint *point, player *playing);

/* A negative time forgets all. */
void history_forget_after(history *self, double time);

#endif
