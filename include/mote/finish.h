/* Finishing turns linear light into a picture for a screen: exposure, then bloom, then a tone map, and then sRGB.
 * Link mote::raster. Within one release, it gives the same bytes for every instruction set and number of threads.
 *
 *     mote_float_image light = {width, height, floats, .is_linear = true};
 *     mote_raster_draw_floats(raster, frame, &light, &scene, &error);
 *     mote_finish finish = {.tone_map = MOTE_TONE_MAP_AGX};
 *     mote_finish_image(finisher, &light, &finish, &image, false, &error);
 */
#ifndef MOTE_FINISH_H
#define MOTE_FINISH_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How light of any brightness is brought within what a screen can show. They are three.js's curves of these names. */
typedef enum mote_tone_map {
    MOTE_TONE_MAP_NONE,   /* clips each channel at 1 */
    MOTE_TONE_MAP_ACES,   /* strong contrast; bright colours turn toward yellow and then white */
    MOTE_TONE_MAP_AGX,    /* soft contrast; bright colours pale evenly toward white */
    MOTE_TONE_MAP_NEUTRAL /* Khronos PBR Neutral: keeps colours nearly as they are up to 0.8 */
} mote_tone_map;

/* A glow round what is bright. It covers the same share of a picture of any size. */
typedef struct mote_bloom {
    float strength;  /* the share of the light above the threshold that is added as a glow; 0 for no bloom */
    float radius;    /* the standard deviation of the glow's widest part, in picture heights; at most 1 */
    float threshold; /* a pixel glows by as much as its brightest channel is above this, after exposure */
} mote_bloom;

/* With every member 0, the light is only clipped at 1 and encoded as sRGB. */
typedef struct mote_finish {
    float exposure; /* multiplies the light; 0 means 1 */
    mote_tone_map tone_map;
    mote_bloom bloom;
    uint32_t reserved[7];
} mote_finish;

/* Holds working memory. One thread at a time may use it. */
typedef struct mote_finisher mote_finisher;

typedef struct mote_finisher_options {
    mote_simd simd;
    mote_jobs jobs;           /* threads to work with, which must outlast the finisher: see mote_pool_jobs */
    mote_allocator allocator; /* likewise; only the thread that calls the finisher calls it */
    uint64_t reserved[4];
} mote_finisher_options;

/* Returns NULL on failure. `options` may be NULL. */
MOTE_API mote_finisher *mote_finisher_create(const mote_finisher_options *options, mote_error *error);

/* NULL is ignored. */
MOTE_API void mote_finisher_destroy(mote_finisher *finisher);

/* Writes every pixel of `image`, which must be as large as `light`. `premultiplied` is as in mote_raster_scene. A pixel
 * that is partly clear gets the same colour as a solid one would, and bloom adds light without changing alpha. Light is
 * clamped to between 0 and 65,504, and NaN counts as 0. `finish` may be NULL. On failure the image is as it was. */
MOTE_API mote_status mote_finish_image(mote_finisher *finisher, const mote_float_image *light,
                                       const mote_finish *finish, const mote_image *image, bool premultiplied,
                                       mote_error *error);

/* Applies only the exposure and the bloom, in place, so that the result is still linear light. */
MOTE_API mote_status mote_finish_light(mote_finisher *finisher, const mote_float_image *light,
                                       const mote_finish *finish, mote_error *error);

#ifdef __cplusplus
}
#endif

#endif
