/* A timeline makes things happen in a world on time: the moves along the preview's path, the cues, and the repeats of a
 * loop. It only goes forward, in steps that its caller chooses. */
#ifndef MOTE_PREVIEW_TIMELINE_H
#define MOTE_PREVIEW_TIMELINE_H

#include "base/memory.h"
#include "mote/preview.h"

/* Times this close are one moment: rounding must not make a step of its own. */
#define SAME_MOMENT 1e-9

/* A take is one instance that the timeline plays, and how far it has come through the path and the cues. */
typedef struct {
    mote_instance instance;
    double start; /* on the timeline's clock */
    int next_cue, next_waypoint;
    bool stopped;
} mote_take;

/* Fill in the first group, which it borrows, and leave the rest zero. */
typedef struct {
    mote_world *world;
    const mote_allocator *allocator;
    const mote_preview *preview;
    uint32_t seed;
    mote_simulate simulate;
    const mote_cue *cues;
    int cue_count;
    mote_effect *effect, *repeated; /* these and `period` as in mote_player_options */
    double period;

    double time;
    int64_t repeats;
    ARRAY(mote_take) takes; /* those that have not ended, oldest first */
} mote_timeline;

/* Kills whatever it was playing, and begins at time 0. */
mote_status mote_timeline_start(mote_timeline *self, mote_error *error);

/* Takes one step to `end`, split wherever something is due. With `end` at the present, it only does what is due. */
mote_status mote_timeline_step_to(mote_timeline *self, double end, mote_error *error);

/* Whether all has ended, and nothing more will start. */
bool mote_timeline_is_over(const mote_timeline *self);

/* Where the preview's path is at `time`, in the world's axes. */
void mote_timeline_place(const mote_timeline *self, double time, double position[3]);

/* Passes on the failure of the latest call on its world. */
mote_status mote_timeline_fail(const mote_timeline *self, mote_error *error);

void mote_timeline_free(mote_timeline *self);

#endif
