/* An effect and how to show it: the file's preview, completed, under the command line's options. */
#ifndef MOTE_APP_STAGE_H
#define MOTE_APP_STAGE_H

#include "mote/preview.h"
#include "parameters.h"
#include "source.h"

typedef struct {
    const options *given;
    source source;
    mote_preview preview; /* its time and duration follow --time and --duration, and its camera has --size's aspect */
    backdrop background;
    double fps; /* --fps */
    mote_pool *pool;
    mote_jobs jobs;
    mote_cue *cues; /* from --param, in order of time */
    int cue_count;
} stage;

/* Loads the first operand. Close the stage even if this fails; stage.source.error then has the first error. */
bool stage_open(stage *self, const options *given);
void stage_close(stage *self);

#endif
