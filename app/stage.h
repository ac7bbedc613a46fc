/* An effect and how to show it: the file's preview, completed, under the command line's options. */
#ifndef MOTE_APP_STAGE_H
#define MOTE_APP_STAGE_H

#include "darkroom.h"
#include "mote/preview.h"
#include "output.h"
#include "parameters.h"
#include "source.h"

typedef struct {
    const options *given;
    source source;
    mote_effect *whole;   /* with --solo, the effect as it was before; the preview and the cues point into it */
    mote_preview preview; /* its time and duration follow --time and --duration, and its camera has --size's aspect */
    backdrop background;
    double fps; /* --fps */
    mote_pool *pool;
    mote_jobs jobs;
    mote_cue *cues; /* from --param, in order of time */
    int cue_count;
    mote_play_options play;                   /* the seed, the processor, and the parameters that hold from the start */
    void *(*window_loader)(const char *name); /* of OpenGL, if it is shown in a window */
} stage;

/* Loads the first operand. Close the stage even if this fails; stage.source.error then has the first error. */
bool stage_open(stage *self, const options *given);
void stage_close(stage *self);

/* The picture that the options and the preview ask for. */
picture_style stage_style(const stage *self);

/* As darkroom_open, with the stage's threads and instruction set. */
bool stage_open_darkroom(const stage *self, darkroom *room, const picture_style *style, renderer *drawing);

/* Whether writing to `path` would leave the effect's own files alone. It complains if not. */
bool stage_allows_output(const stage *self, const char *path);

/* As output_open with OUTPUT_REPLACE, for a path that the stage allows. */
output *stage_open_output(const stage *self, const char *path);

#endif
