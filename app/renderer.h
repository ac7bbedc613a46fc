/* What turns a frame into pixels, on the CPU or with OpenGL. */
#ifndef MOTE_APP_RENDERER_H
#define MOTE_APP_RENDERER_H

#include "mote/raster.h"
#include "options.h"

/* The first member of each renderer's own state. Only the thread that opened it uses it. */
typedef struct renderer {
    /* Compiles an effect's shaders. NULL if the renderer has nothing to compile. */
    bool (*prepare)(struct renderer *self, const mote_effect *effect, bool linear);

    /* As mote_raster_draw and mote_raster_draw_floats. `is_data` asks for a float's whole precision. */
    bool (*draw)(struct renderer *self, const mote_frame *frame, const mote_raster_scene *scene,
                 const mote_image *picture);
    bool (*draw_floats)(struct renderer *self, const mote_frame *frame, const mote_raster_scene *scene,
                        const mote_float_image *picture, bool is_data);
    void (*close)(struct renderer *self);
} renderer;

/* Opens the one that --renderer names. Each returns NULL on failure. */
renderer *renderer_open(const options *given, const mote_jobs *jobs);
renderer *gl_renderer_open(void);

#endif
