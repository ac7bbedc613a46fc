/* What turns a frame into pixels, on the CPU or with OpenGL. */
#ifndef MOTE_APP_RENDERER_H
#define MOTE_APP_RENDERER_H

#include "mote/raster.h"
#include "options.h"

/* The first member of each renderer's own state. Only the thread that opened it uses it. */
typedef struct renderer {
    /* Fills the picture, top row first. Where the backdrop is transparent, `alpha` says what is stored. */
    bool (*draw)(struct renderer *self, const mote_frame *frame, const backdrop *background, alpha_mode alpha,
                 mote_image *picture);
    void (*close)(struct renderer *self);
} renderer;

/* Opens the one that --renderer names. Each returns NULL on failure. */
renderer *renderer_open(const options *given, const mote_jobs *jobs);
renderer *gl_renderer_open(void);

/* As self->draw, but `multiply` batches also darken whatever a transparent picture is later laid over. */
bool render_picture(renderer *self, const mote_frame *frame, const backdrop *background, alpha_mode alpha,
                    mote_image *picture);

/* What a renderer's `draw` is asked for, in the terms that both renderers take. */
mote_raster_scene renderer_scene(const backdrop *background, alpha_mode alpha);

/* Turns blended colour and alpha into ALPHA_STRAIGHT, in place. */
void straighten_alpha(mote_image *picture);

/* Clear pixels, for free. */
bool allocate_picture(mote_image *picture, int width, int height);

#endif
