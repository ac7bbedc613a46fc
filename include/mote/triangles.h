/* A frame's batches as plain triangles, for a host that has no instancing or no shaders. Part of the core. */
#ifndef MOTE_TRIANGLES_H
#define MOTE_TRIANGLES_H

#include "frame.h"

#ifdef __cplusplus
extern "C" {
#endif

/* SDL_RenderGeometryRaw takes `position`, `color` and `uv` as they are, with this struct's size as each stride. */
typedef struct mote_vertex {
    float position[3];
    uint8_t color[4]; /* sRGB and alpha, with the material's intensity and shading applied, and held to 255 */
    float uv[2];      /* in the whole of the material's image, from 0 at its top left to 1 */
    float next_uv[2]; /* the same place in the next cell, for a host that can cross-fade ... */
    float fade;       /* ... by this much, from 0 to 1 */
} mote_vertex;

typedef struct mote_triangle_options {
    /* The picture's size in pixels, by which points, lines and specks are sized: 720 high, and as wide as the view's
     * aspect makes it. */
    int width, height;

    /* False: positions are places in the scene, as a record's are. True: x and y are pixels from the picture's top
     * left, z is the depth along the view's `forward`, and triangles are cut to the view. */
    bool projected;

    /* Colours are not premultiplied by their alpha. A quad that adds light in a batch that blends by alpha then takes
     * its brightest channel for its alpha, which looks the same over black. */
    bool straight;

    uint32_t reserved[4];
} mote_triangle_options;

/* Expands the frame's batch number `batch` to a list of triangles, three vertices each, in the order to draw them.
 * Returns how many vertices that takes, and writes the whole triangles that fit in `capacity`: if the result is more,
 * call again with more room. `vertices` may be NULL when `capacity` is 0, and `options` may be NULL.
 * Where a texture repeats, a triangle is cut at each repeat, up to 256 of them, so the host's sampler need not wrap.
 * A batch that does not exist, or is of an unknown kind, has none. Any number of threads may expand one frame. */
MOTE_API size_t mote_frame_triangles(const mote_frame *frame, int batch, const mote_triangle_options *options,
                                     mote_vertex *vertices, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
