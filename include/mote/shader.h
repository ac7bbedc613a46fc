/* What a draw's `shade` list compiles to, and an effect's materials. Only a renderer needs these. */
#ifndef MOTE_SHADER_H
#define MOTE_SHADER_H

#include "effect.h"
#include "frame.h"

#ifdef __cplusplus
extern "C" {
#endif

#define MOTE_MAX_MAPS 8
#define MOTE_MAX_CHANNELS 16

typedef struct mote_map {
    const mote_texture *texture;
    bool repeats; /* within the cell; else it is clamped */
    bool nearest; /* else bilinear, with mipmaps */
} mote_map;

/* The effect owns it. */
typedef struct mote_shader {
    uint64_t id; /* a hash of its code, by which a renderer caches what it compiles; its maps are no part of that */

    /* The floats that follow each record, within its batch's stride: whatever the pixels need to know of their
     * particle, its instance and the parameters. A multiple of 4. A strip interpolates them between its points. */
    int channel_count;

    int map_count;
    const mote_map *maps;

    bool is_lit;   /* it reads the frame's lighting */
    bool refracts; /* it shows the picture behind it, and draws nothing if the renderer has no copy of that */
    const struct mote_shader_code *code; /* private */
} mote_shader;

/* The floats that shaders read of a frame's camera and lights. */
#define MOTE_SURROUNDINGS 92
MOTE_API void mote_frame_surroundings(const mote_frame *frame, float surroundings[MOTE_SURROUNDINGS]);

/* Every material that an effect's batches can have, by index from 0; NULL beyond the last. First comes each draw's own,
 * and then any that its draws share in a crowd. `kind`, unless it is NULL, gets the kind of its batches. Use these to
 * compile shaders and upload textures before the first frame. */
MOTE_API const mote_material *mote_effect_material(const mote_effect *effect, int index, mote_batch_kind *kind);

#ifdef __cplusplus
}
#endif

#endif
