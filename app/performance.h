/* A world in which the library's player plays a stage's effect. */
#ifndef MOTE_APP_PERFORMANCE_H
#define MOTE_APP_PERFORMANCE_H

#include "gpu.h"
#include "stage.h"

typedef struct {
    const stage *stage;
    mote_world *world;
    mote_player *player;
    own_context *context;
    mote_error gpu_failure; /* with --simulate auto, why the world has no GPU */
} performance;

/* Plays `effect`, the stage's own or a variant of it, under the stage's camera, cues, seed and fps. `how` gives the
 * player's other options. Close the performance even if this fails. */
bool performance_open(performance *self, const stage *shown, mote_effect *effect, mote_player_options how);
void performance_close(performance *self);

/* Plays all the way to `time`, and shows its progress if that takes long. */
bool performance_seek(performance *self, double time);

/* The frame that the player's camera sees, or NULL. */
const mote_frame *performance_draw(performance *self);

/* Warns if any births so far were dropped. */
void warn_of_dropped_births(const performance *self);

#endif
