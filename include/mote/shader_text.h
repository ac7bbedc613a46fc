/* The shaders that draw a material, for a host's own renderer. docs/shaders.md shows how to use them.
 *
 *     mote_shader_options options = {MOTE_LANGUAGE_WGSL};
 *     mote_shader_text *text = mote_shader_text_create(material, kind, &options, &error);
 *     pipeline = compile(text->vertex, text->fragment, text->description);
 *     mote_shader_text_destroy(text);
 *
 * The shaders depend only on the kind, the options and the `id` of the material's shader. So all the materials that
 * have no shader share one pair for each kind. */
#ifndef MOTE_SHADER_TEXT_H
#define MOTE_SHADER_TEXT_H

#include "pipeline.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In the last two, clip space has y up and depth from 0 to 1, and a framebuffer's first row is its top. */
typedef enum mote_language {
    MOTE_LANGUAGE_GLSL,    /* 3.30 */
    MOTE_LANGUAGE_GLSL_ES, /* 3.00, which is also WebGL 2's */
    MOTE_LANGUAGE_VULKAN,  /* GLSL 4.50, with the descriptor sets that SDL 3 asks for */
    MOTE_LANGUAGE_WGSL
} mote_language;

/* The first is right for any frame. The others are quicker where mote_choose_variant allows them. */
typedef enum mote_shader_variant {
    MOTE_VARIANT_GENERAL,
    MOTE_VARIANT_FEW_LIGHTS, /* of a lit shader: at most two point lights */
    MOTE_VARIANT_SUN_ONLY,   /* and none */
    MOTE_VARIANT_PLAIN       /* of a material with no shader: not opaque, soft, cross-faded, stacked or in fog */
} mote_shader_variant;

typedef struct mote_shader_options {
    mote_language language;
    mote_shader_variant variant;
    bool linear;    /* write linear light, in which colours may exceed 1 */
    bool log_depth; /* write logarithmic depth: see mote_shader_target */
    mote_allocator allocator;

    /* The texts are parts of your own shaders, and have no version and no `main`. Define the booleans MOTE_LINEAR and
     * MOTE_LOG_DEPTH before them. Call mote_place() in the vertex stage, and mote_shade() for a pixel's colour. */
    bool is_part;
    uint64_t reserved[4];
} mote_shader_options;

typedef struct mote_shader_text {
    const char *vertex, *fragment; /* the entry point of each is `main` */
    const char *description;       /* JSON: their inputs, uniforms and textures, and how to draw with them */
} mote_shader_text;

/* Returns NULL on failure. `options` may be NULL. */
MOTE_API mote_shader_text *mote_shader_text_create(const mote_material *material, mote_batch_kind kind,
                                                   const mote_shader_options *options, mote_error *error);

/* NULL is ignored. */
MOTE_API void mote_shader_text_destroy(mote_shader_text *text);

/* What the shaders draw into. */
typedef struct mote_shader_target {
    mote_language language;
    int width, height; /* of the viewport, in pixels */

    /* 16 floats each, column by column. `view` measures from the world's origin, and looks along -z. One that is NULL
     * is made from the frame's camera. */
    const float *view, *projection;

    bool upside_down;     /* turns over a projection that is made from the camera */
    bool reversed_depth;  /* depth in clip space is 1 at the near plane and 0 at the far one */
    bool has_scene_depth; /* the scene's depth is bound; without it nothing is soft */
    float log_depth_far;  /* with `log_depth`: depth is log2(1 + d) / log2(1 + this) at d units along the view */
    int most_layers;      /* of an array texture, if sheets with more cells are stacked; else 0 */
    uint64_t reserved[4];
} mote_shader_target;

#define MOTE_MAX_UNIFORM_BYTES 1024

/* Writes the block of uniforms that both stages read for a batch of this material, and returns its size. */
MOTE_API size_t mote_shader_uniforms(const mote_frame *frame, const mote_material *material,
                                     const mote_shader_target *target, void *block);

/* Whether the target turns the picture over, as a mirror does. A mesh's front faces are then the clockwise ones. */
MOTE_API bool mote_target_mirrors(const mote_shader_target *target);

/* Whether mote_choose_variant can ever choose this one for the material, so that it is worth compiling at load. */
MOTE_API bool mote_has_variant(const mote_material *material, mote_shader_variant variant);

/* The quickest variant that is right for a batch of this material. */
MOTE_API mote_shader_variant mote_choose_variant(const mote_frame *frame, const mote_material *material,
                                                 const mote_shader_target *target);

#ifdef __cplusplus
}
#endif

#endif
