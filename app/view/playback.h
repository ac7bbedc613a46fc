/* An effect that can be played to any moment, forward or back, and loaded again without losing that moment. */
#ifndef MOTE_APP_VIEW_PLAYBACK_H
#define MOTE_APP_VIEW_PLAYBACK_H

#include "flips.h"
#include "performance.h"

/* All zero has nothing loaded. It must not move in memory. */
typedef struct {
    stage *loaded;
    bool is_new;     /* it has been loaded, and not yet drawn */
    stage *failed;   /* the latest load, if that failed; its source has the error */
    bool is_running; /* at the latest playback_catch_up */
    flips flips;
    performance performance;
    mote_camera camera; /* the one that weather follows */
    double wanted;      /* the player gets there in playback_catch_up */
    double clock;       /* how far time has run; `wanted` may be rounded from it */
    double length;      /* of the timeline; it grows while an endless effect plays */
    mote_simulate simulate;
} playback;

/* Loads the effect that `given` names, which must outlast it. With `keep_place`, the moment, flips and camera are kept.
 * So are the particles, if it is running; if it is paused, they are played again. If it fails, what was playing plays
 * on. */
bool playback_load(playback *self, const options *given, bool keep_place);
void playback_close(playback *self);

void playback_seek(playback *self, double time);

/* Works toward the wanted moment for a fraction of a second at most, so that the window stays alive. While `running`,
 * weather follows a camera that moves; otherwise it is played again from the start under the new camera. */
bool playback_catch_up(playback *self, bool running);
bool playback_is_behind(const playback *self);

/* The moment that the picture shows. */
double playback_time(const playback *self);

/* Lets so many seconds pass, divided by `slowness`. An effect that has run its course starts again. */
bool playback_run(playback *self, double seconds, int slowness);

bool playback_restart(playback *self);

/* Plays to the same moment again on that processor. Any but the CPU needs the window to be open. */
bool playback_simulate(playback *self, mote_simulate simulate);

/* Why what is playing is on the CPU; or NULL, if it is on the GPU. */
const char *playback_why_on_cpu(const playback *self);

/* An index that the effect has no parameter for is ignored. */
bool playback_flip(playback *self, int parameter);

#endif
