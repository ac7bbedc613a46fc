/* A frame's batches as plain triangles, for a host that has no instancing or no shaders. Part of the core.
 *
 *     size_t count = mote_frame_triangles(frame, index, NULL, vertices, capacity);
 *     if (count <= capacity) draw(frame->batches[index].material, vertices, count);
 *
 * docs/rendering.md lists what plain triangles cannot show. */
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
    /* The picture's size in pixels. Points and lines are sized by it, and no particle is drawn under a pixel wide. A
     * height of 0 means 720, and a width of 0 follows from the view's aspect. */
    int width, height;

    /* False: positions are places in the scene, as a record's are. True: x and y are pixels from the picture's top
     * left, z is the depth along the view's `forward`, and triangles are cut to the view. */
    bool projected;

    /* Gives colours that are not premultiplied by their alpha. Also set the world's option `separate_blends`, or else
     * particles that add light in a crowd are right only over black. */
    bool straight;

    uint32_t reserved[4];
} mote_triangle_options;

/* Expands the frame's batch number `batch` to a list of triangles, three vertices each, in the order to draw them.
 * Returns how many vertices that takes, and writes the whole triangles that fit in `capacity`: if the result is more,
 * call again with more room. `vertices` may be NULL when `capacity` is 0, and `options` may be NULL.
 * Where a texture repeats, a triangle is cut at each repeat, up to 256 of them, so the host's sampler need not wrap.
 * A batch has none if it does not exist, is of an unknown kind, refracts, or is on the GPU. Any number of threads may
 * expand one frame. */
MOTE_API size_t mote_frame_triangles(const mote_frame *frame, int batch, const mote_triangle_options *options,
                                     mote_vertex *vertices, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
