/* What a host does round the renderer: a device, textures to draw into, and passes. */
#ifndef MOTE_TESTS_SDL_DEVICE_H
#define MOTE_TESTS_SDL_DEVICE_H

#include "mote/sdl.h"
#include "support/test.h"

#include <SDL3/SDL.h>

#define DEPTH_FORMAT SDL_GPU_TEXTUREFORMAT_D32_FLOAT

extern SDL_GPUDevice *device;

/* A group's set-up and tear-down. */
int open_device(void **state);
int close_device(void **state);

/* A picture and its depth, in memory. */
typedef struct {
    int width, height;
    SDL_GPUTextureFormat format;
    void *colors;
    float *depths; /* as they are stored */
} canvas;

/* Uploads the frame, draws it over the canvas, and reads the colours back. `target` needs only any matrices. Each batch
 * has a pass of its own, and copies of all that was drawn before it, as in the CPU renderer. */
mote_status draw_over(mote_sdl *renderer, const mote_frame *frame, mote_sdl_target target, const canvas *picture,
                      mote_error *error);

#endif
