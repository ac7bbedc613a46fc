/* Draws frames with OpenGL 3.3 core or OpenGL ES 3.0, or any later version. Link mote::gl. See docs/opengl.md.
 *
 *     mote_gl *renderer = mote_gl_create(SDL_GL_GetProcAddress, NULL, &error);
 *     mote_gl_prepare(renderer, effect, &error);
 *     ...
 *     mote_gl_draw_world(renderer, world, NULL, &(mote_gl_target){width, height, view, projection}, &error);
 *
 * A renderer belongs to the context that was current when it was made, and every call needs that context current.
 * It draws into whatever framebuffer and viewport are bound, tests against the depth that is there, and obeys the
 * host's scissor, stencil, colour mask and polygon offset. Draw it after the solid part of the scene.
 *
 * Each call leaves OpenGL's state as it found it, and none reads OpenGL's errors. */
#ifndef MOTE_GL_H
#define MOTE_GL_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_gl mote_gl;

/* Finds an OpenGL function by name. SDL_GL_GetProcAddress is one; cast glfwGetProcAddress or eglGetProcAddress. */
typedef void *mote_gl_loader(const char *name);

typedef struct mote_gl_options {
    /* Write linear light, for an sRGB or floating-point target. Intensity then multiplies linear light, and colours
     * of the blends alpha, add and opaque may exceed 1, which is what bloom feeds on. */
    bool linear;

    /* The scene's depth is 1 at the near plane and 0 at the far one, with glClipControl at GL_ZERO_TO_ONE. */
    bool reversed_depth;

    /* If above 0, the scene's depth is log2(1 + d) / log2(1 + this) at d units along the view. */
    float log_depth_far;

    /* Copies of textures and meshes stay on the GPU until they add up to more than this; then those that were drawn
     * longest ago are freed. What one frame needs always stays. 0 means 256 MiB. */
    size_t cache_bytes;

    mote_allocator allocator; /* the renderer uses it until it is destroyed */

    /* To restore the host's state, each draw makes about 30 queries, which some drivers answer slowly. With this set it
     * makes none, and any call on the renderer may leave this state behind:
     *
     *     program, vertex array, GL_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER     0
     *     active texture                             GL_TEXTURE0
     *     unit 0: GL_TEXTURE_2D_ARRAY and sampler    0
     *     unit 1: GL_TEXTURE_2D and sampler          0
     *     unit 2: GL_TEXTURE_2D and sampler          0; only for effects with shading, as are the next
     *     units 3 to 10: GL_TEXTURE_2D_ARRAY and sampler     0
     *     GL_BLEND                                   off; equation GL_FUNC_ADD; function GL_ONE, GL_ONE_MINUS_SRC_ALPHA
     *     GL_CULL_FACE                               off; GL_BACK; front face GL_CCW
     *     GL_DEPTH_TEST                              on; mask GL_TRUE; function GL_LEQUAL, or GL_GEQUAL if reversed
     *     GL_UNPACK_ALIGNMENT                        4
     *     GL_UNPACK_ROW_LENGTH, _IMAGE_HEIGHT, _SKIP_PIXELS, _SKIP_ROWS and _SKIP_IMAGES     0 */
    bool resets_state;

    uint64_t reserved[7];
} mote_gl_options;

/* Compiles the shaders of all draws that have no shading. Returns NULL on failure. */
MOTE_API mote_gl *mote_gl_create(mote_gl_loader *loader, const mote_gl_options *options, mote_error *error);

/* NULL is ignored. */
MOTE_API void mote_gl_destroy(mote_gl *renderer);

/* Compiles an effect's own shaders and uploads its textures. Call it when the effect is loaded, or else the first frame
 * that shows each draw waits for that. */
MOTE_API mote_status mote_gl_prepare(mote_gl *renderer, const mote_effect *effect, mote_error *error);

/* What a frame is drawn into. */
typedef struct mote_gl_target {
    int width, height; /* of the viewport, in pixels; required */

    /* The host's own matrices, so that particles and scene agree on depth: 16 floats each, column by column, as
     * glUniformMatrix4fv takes them. `view` measures from the world's origin, does not scale, and looks along -z.
     * One that is NULL is made from the frame's camera, as gluLookAt, gluPerspective and glOrtho would; a parallel
     * view with no far plane then ends at 10,000 times its height. */
    const float *view, *projection;

    /* Turns the projection that is made from the camera over, so that glReadPixels gives the top row first. */
    bool upside_down;

    /* The name of a GL_TEXTURE_2D with the scene's depth, pixel for pixel with the framebuffer: a copy, not the
     * attachment that is being drawn to. With 0, `softness` does nothing. */
    unsigned scene_depth;

    /* Likewise, a copy of the picture so far, for draws that refract it, such as heat haze. With 0, they are not drawn.
     */
    unsigned scene_color;

    uint64_t reserved[8];
} mote_gl_target;

/* Draws each batch with one instanced call. A batch fails if its texture is too large for this GPU, if the driver
 * refuses its shader, or if memory runs out. The other batches are still drawn. */
MOTE_API mote_status mote_gl_draw(mote_gl *renderer, const mote_frame *frame, const mote_gl_target *target,
                                  mote_error *error);

/* As mote_gl_draw of mote_world_draw(world, camera), but the world writes straight into the GPU's buffer, which saves
 * a copy of every record. */
MOTE_API mote_status mote_gl_draw_world(mote_gl *renderer, mote_world *world, const mote_camera *camera,
                                        const mote_gl_target *target, mote_error *error);

/* Lets a world simulate effects on the GPU of the current context: see <mote/gpu.h>. It needs
 * OpenGL 4.3 or ES 3.1. From then on every call on the world, its destruction too, needs that context current, and its
 * frames can be drawn only by a renderer of that context. `allocator` is copied, and may be NULL. */
MOTE_API mote_status mote_gl_simulate(mote_world *world, mote_gl_loader *loader, const mote_allocator *allocator,
                                      mote_error *error);

#ifdef __cplusplus
}
#endif

#endif
