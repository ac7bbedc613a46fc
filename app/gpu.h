/* The GPU that --simulate plays on. */
#ifndef MOTE_APP_GPU_H
#define MOTE_APP_GPU_H

#include "mote/gpu.h"

/* An OpenGL context with no window, which a world had to have made for it. */
typedef struct own_context own_context;

/* Gives a world the GPU of the context that is current: a window's, if there is a `loader`, or else the renderer's. If
 * there is none it makes one, which is to be closed after the world. */
mote_status give_gpu(mote_world *world, void *(*loader)(const char *name), own_context **made, mote_error *error);

/* NULL is ignored. */
void close_own_context(own_context *context);

#endif
