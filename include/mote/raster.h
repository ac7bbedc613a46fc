/* The CPU renderer: draws a frame into pixels in memory. Link mote::raster. See docs/rendering.md.
 *
 *     mote_raster *raster = mote_raster_create(NULL, &error);
 *     mote_image picture = {1280, 720, malloc(1280 * 720 * 4)};
 *     mote_raster_draw(raster, mote_world_draw(world, NULL), &picture, NULL, &error);
 *
 * Within one release, a frame gives the same bytes for every instruction set and number of threads. */
#ifndef MOTE_RASTER_H
#define MOTE_RASTER_H

#include "frame.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most pixels that a picture may be wide or high. */
#define MOTE_RASTER_MAX_SIDE 16384

/* Holds working memory and its own copies of textures. One thread at a time may use it, for any worlds' frames. */
typedef struct mote_raster mote_raster;

typedef struct mote_raster_options {
    mote_simd simd;
    mote_jobs jobs;           /* threads to draw with, which must outlast the renderer: see mote_pool_jobs */
    mote_allocator allocator; /* likewise; only the thread that calls the renderer calls it */
    size_t cache_bytes;       /* the most to keep of textures that the latest frame did not use; 0 means 64 MiB */
    uint64_t reserved[4];
} mote_raster_options;

/* Returns NULL on failure. `options` may be NULL. */
MOTE_API mote_raster *mote_raster_create(const mote_raster_options *options, mote_error *error);

/* NULL is ignored. */
MOTE_API void mote_raster_destroy(mote_raster *raster);

/* What a frame is drawn over. */
typedef enum mote_backdrop {
    MOTE_BACKDROP_GRADIENT,    /* the scene's `background`, opaque */
    MOTE_BACKDROP_TRANSPARENT, /* nothing */
    MOTE_BACKDROP_IMAGE        /* the pixels that the image holds already, stored as `premultiplied` says */
} mote_backdrop;

/* What lies behind the particles, and how the result is stored. All zero is opaque black. */
typedef struct mote_raster_scene {
    mote_backdrop backdrop;
    float background[2][3]; /* sRGB from 0 to 1, at the top edge and at the bottom edge */

    /* How a pixel that is partly clear is stored. True stores the blended colour C and alpha A as they are, which is
     * exact over any backdrop. False stores straight alpha, as a PNG has: A' = max(A, C.r, C.g, C.b) and C / A'. Added
     * light has no alpha of its own, and this keeps it visible, and exact over black. */
    bool premultiplied;

    /* NULL, or the depth of the host's scene at each of the image's pixels, top row first: in the world's units along
     * the view's `forward`, and infinite where there is nothing. It serves `depth_test` and `softness`. */
    const float *depth;

    /* A mesh's edges are smoothed with four samples a pixel. This takes one, as a GPU does without multisampling. */
    bool hard_edges;

    uint64_t reserved[3];
} mote_raster_scene;

/* Writes every pixel of `image`, which the caller owns, stretching the frame's view to fill it. `scene` may be NULL.
 * A record that holds NaN or an infinity, or overflows a float on the screen, is skipped.
 * On failure the image is as it was. */
MOTE_API mote_status mote_raster_draw(mote_raster *raster, const mote_frame *frame, const mote_image *image,
                                      const mote_raster_scene *scene, mote_error *error);

/* The same for a picture of floats, which is always premultiplied. If the image `is_linear`, particles blend in linear
 * light with no upper limit, ready for <mote/finish.h>. A backdrop's negative numbers and NaNs count as 0. */
MOTE_API mote_status mote_raster_draw_floats(mote_raster *raster, const mote_frame *frame,
                                             const mote_float_image *image, const mote_raster_scene *scene,
                                             mote_error *error);

#ifdef __cplusplus
}
#endif

#endif
