/* All that a host's own renderer needs beside the shaders of <mote/shader_text.h>: the fixed state of a pipeline, and
 * textures and meshes in the form that those shaders read. docs/shaders.md shows how to use them. */
#ifndef MOTE_PIPELINE_H
#define MOTE_PIPELINE_H

#include "shader.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum mote_blend_factor {
    MOTE_FACTOR_ZERO,
    MOTE_FACTOR_ONE,
    MOTE_FACTOR_ONE_MINUS_SRC_ALPHA,
    MOTE_FACTOR_ONE_MINUS_SRC_COLOR,
    MOTE_FACTOR_DST_COLOR
} mote_blend_factor;

/* A vertex attribute, which is always four unsigned 32-bit integers. The shader unpacks them. */
typedef struct mote_vertex_input {
    bool from_mesh; /* it steps with each vertex of the mesh; else with each instance, which is a record */
    int record;     /* which record it reads, counted from the instance's own: 0, or for strips from -1 to 2 */
    int offset;     /* in bytes, within that vertex or record */
} mote_vertex_input;

#define MOTE_MAX_VERTEX_INPUTS 16

/* The textures that a fragment shader declares, in order. */
enum { MOTE_SLOT_TEXTURE, MOTE_SLOT_SCENE_DEPTH, MOTE_SLOT_SCENE_COLOR, MOTE_SLOT_FIRST_MAP };

/* The state to draw a batch with. Draw meshes as lists of triangles, and cull their clockwise faces. Draw any other
 * kind as a triangle strip of four vertices for each instance, and cull nothing. */
typedef struct mote_pipeline {
    mote_blend_factor color_factors[2], alpha_factors[2]; /* of the source, and of what is behind; they are added */
    bool depth_test, depth_write;                         /* a pixel passes if it is nearer, or as near */
    bool refracts;                                        /* leave the batch out if there is no copy of the picture */

    int stride; /* bytes from one record to the next */
    int input_count;
    mote_vertex_input inputs[MOTE_MAX_VERTEX_INPUTS]; /* by location */

    /* The textures to bind. The scene's depth and colour are yours to give: plain 2D textures with no mipmaps, whose
     * `texture` is NULL here. The rest are array textures, from mote_texture_to_array. */
    int slot_count;
    mote_map slots[MOTE_SLOT_FIRST_MAP + MOTE_MAX_MAPS];
    uint64_t reserved[4];
} mote_pipeline;

/* It is quick enough to call for each batch. Returns false if the material, its blend or the kind is not valid. */
MOTE_API bool mote_describe_pipeline(const mote_material *material, mote_batch_kind kind, mote_pipeline *pipeline);

/* The shape of an array texture of RGBA8, not sRGB, with all its mipmap levels. */
typedef struct mote_texture_array {
    int width, height; /* of level 0. Each further level is half as wide and high, rounded down, and at least 1 */
    int layers, levels;
    size_t bytes; /* of all the levels */
} mote_texture_array;

/* Converts a texture to an array texture, with a layer for each cell, and returns its shape. `most_layers` is your
 * GPU's limit, or 0 for none; with more cells than that, several share a layer.
 *
 * Unless `texels` is NULL, it writes them there: level after level, and in each, layer after layer with the top row
 * first. `texels` must be aligned to 4. It is read as well as written, so do not pass a GPU's mapped memory. */
MOTE_API mote_texture_array mote_texture_to_array(const mote_texture *texture, int most_layers, void *texels);

/* Writes 2 * index_count indices: the mesh's own backward, which turns each triangle over, and then forward. Draw them
 * all, so that far sides come before near ones; or only the second half if the material `culls_back`. */
MOTE_API void mote_mesh_both_sides(const mote_mesh *mesh, uint32_t *indices);

#ifdef __cplusplus
}
#endif

#endif
