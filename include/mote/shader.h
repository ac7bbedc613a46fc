/* An effect's materials, and the shaders that its draws' `shade` lists compile to. Only a renderer needs these.
 *
 *     const mote_material *material;
 *     for (int i = 0; (material = mote_effect_material(effect, i, NULL)); i++) upload(material->texture);
 */
#ifndef MOTE_SHADER_H
#define MOTE_SHADER_H

#include "effect.h"
#include "frame.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The languages that Mote writes shaders in. In the last two, clip space has y up and depth from 0 to 1, and a
 * framebuffer's first row is its top. */
typedef enum mote_language {
    MOTE_LANGUAGE_GLSL,    /* 3.30; a compute shader is 4.30 */
    MOTE_LANGUAGE_GLSL_ES, /* 3.00, which is also WebGL 2's; a compute shader is 3.10 */
    MOTE_LANGUAGE_VULKAN,  /* GLSL 4.50, with the descriptor sets that SDL 3 asks for */
    MOTE_LANGUAGE_WGSL
} mote_language;

#define MOTE_MAX_MAPS 8
#define MOTE_MAX_CHANNELS 16

/* A texture that a shader reads, and how it is sampled. */
typedef struct mote_map {
    const mote_texture *texture;
    bool repeats; /* within the cell; else it is clamped */
    bool nearest; /* else bilinear, with mipmaps */
} mote_map;

/* The code that runs for each pixel of a draw. The effect owns it. <mote/shader_text.h> gives it as source text. */
typedef struct mote_shader {
    uint64_t id; /* a hash of its code, by which a renderer caches what it compiles; its maps are no part of that */

    /* Channels are extra floats after each record, which hold what the code reads of the particle, its instance and the
     * parameters, such as its age. Their number is a multiple of 4. A strip interpolates them between its points. */
    int channel_count;

    int map_count;
    const mote_map *maps;

    bool is_lit;   /* it reads the frame's lighting */
    bool refracts; /* it shows the picture behind it, and draws nothing if the renderer has no copy of that */
    const struct mote_shader_code *code; /* private */
} mote_shader;

/* Every material that an effect's batches can have, by index from 0; NULL beyond the last. First comes each draw's own,
 * and then any that its draws share in a crowd (see docs/rendering.md). `kind`, unless it is NULL, gets the kind of its
 * batches. Use these to compile shaders and upload textures before the first frame. */
MOTE_API const mote_material *mote_effect_material(const mote_effect *effect, int index, mote_batch_kind *kind);

#ifdef __cplusplus
}
#endif

#endif
