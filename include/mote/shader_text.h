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

/* A variant is a version of a material's shaders that leaves out work which some frames do not need. You can ignore all
 * but the first. To use the others, call mote_choose_variant for each batch. */
typedef enum mote_shader_variant {
    MOTE_VARIANT_GENERAL,    /* right for any frame */
    MOTE_VARIANT_FEW_LIGHTS, /* a lit shader, with at most two point lights */
    MOTE_VARIANT_SUN_ONLY,   /* a lit shader, with no point lights */
    MOTE_VARIANT_PLAIN       /* no shader, and no opaque blend, softness, cross-fade, shared layers or fog */
} mote_shader_variant;

typedef struct mote_shader_options {
    mote_language language;
    mote_shader_variant variant;
    bool linear;    /* write linear light, in which colours may exceed 1 */
    bool log_depth; /* write logarithmic depth: see mote_shader_target */
    mote_allocator allocator;

    /* Gives text to paste into shaders of your own, with no version and no `main`. Define the booleans MOTE_LINEAR and
     * MOTE_LOG_DEPTH before it. In the vertex stage, call mote_place(). In the fragment stage, mote_shade() returns the
     * pixel's colour; for a soft draw, first set mote_stored_depth to what your depth buffer holds there. */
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
    int most_layers;      /* as you gave it to mote_texture_to_array */
    uint64_t reserved[4];
} mote_shader_target;

#define MOTE_MAX_UNIFORM_BYTES 1024

/* Writes the uniforms that both stages read for a batch of this material, and returns their size in bytes. `block`
 * needs room for MOTE_MAX_UNIFORM_BYTES. */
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
