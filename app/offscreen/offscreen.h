/* The OpenGL renderer with no window, behind the same call as the CPU renderer's. */
#ifndef MOTE_APP_OFFSCREEN_H
#define MOTE_APP_OFFSCREEN_H

#include "context.h"
#include "mote/raster.h"

typedef struct offscreen offscreen;

/* Its context stays current on this thread, which may so hold only one at a time. Returns NULL on failure. */
offscreen *offscreen_create(offscreen_api api, mote_error *error);

/* NULL is ignored. */
void offscreen_destroy(offscreen *self);

/* Compiles the effect's shaders, for drawing in linear light or in sRGB. */
mote_status offscreen_prepare(offscreen *self, const mote_effect *effect, bool linear, mote_error *error);

/* As mote_raster_draw_floats, but `scene` is required. With `is_data`, sRGB too has the precision of a float, and is
 * not held to 1 after each blend. */
mote_status offscreen_draw_floats(offscreen *self, const mote_frame *frame, const mote_float_image *image,
                                  const mote_raster_scene *scene, bool is_data, mote_error *error);

/* As mote_raster_draw, but `scene` is required. */
mote_status offscreen_draw(offscreen *self, const mote_frame *frame, const mote_image *image,
                           const mote_raster_scene *scene, mote_error *error);

#endif
