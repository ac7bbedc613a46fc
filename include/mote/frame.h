/* A frame is all that a renderer needs: an ordered list of batches, each a material and a run of records.
 *
 * Places are in the host's axes, measured from the world's origin (see mote_world_set_origin).
 * A record's colour is sRGB, premultiplied by its alpha, with 65535 for 1. */
#ifndef MOTE_FRAME_H
#define MOTE_FRAME_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A grid of equal cells, counted along the rows from the top left. Sampling stays within one cell. */
typedef struct mote_texture {
    uint64_t id;      /* a hash of all the rest, by which a renderer caches its own copy */
    mote_image image; /* its width and height are multiples of `columns` and `rows` */
    int columns, rows;
    bool as_stored; /* it is premultiplied already, or is data; a renderer multiplies any other's colour by its alpha */
} mote_texture;

typedef struct mote_mesh_vertex {
    float position[3], normal[3];
    float uv[2]; /* within the cell, from its top left */
} mote_mesh_vertex;

/* Triangles are counter-clockwise from outside. For each copy, draw those that face away, last first, and then those
 * that face the camera: it then looks solid with no depth buffer. */
typedef struct mote_mesh {
    uint64_t id; /* as a texture's */
    int vertex_count, index_count;
    const mote_mesh_vertex *vertices;
    const uint32_t *indices; /* three a triangle */
} mote_mesh;

/* How a pixel mixes with what is behind it. docs/format.md has the formulas, and mote_describe_pipeline the factors. */
typedef enum mote_blend {
    MOTE_BLEND_ALPHA,    /* covers it */
    MOTE_BLEND_ADD,      /* adds light; this and the next two leave the picture's alpha alone */
    MOTE_BLEND_MULTIPLY, /* darkens it */
    MOTE_BLEND_SCREEN,   /* lightens it, never beyond white */
    MOTE_BLEND_OPAQUE    /* replaces it where the texel's alpha is at least 1/2, and writes depth */
} mote_blend;

typedef struct mote_material {
    const mote_texture *texture; /* never NULL */
    const mote_mesh *mesh;       /* for a batch of meshes */
    mote_blend blend;
    bool nearest;    /* else bilinear, with mipmaps */
    bool depth_test; /* against the scene and what opaque batches wrote; false also writes none */
    float intensity;
    float softness; /* with `depth_test`: it fades out over this distance in front of the scene's depth */

    /* A record's `cell` times `cell_scale` is a cell's number plus a fraction. The fraction cross-fades to the next
     * cell, which wraps within each run of `frames` cells. With a scale of 1 there is never a fraction. */
    float cell_scale;
    int frames;

    float pivot[2]; /* sprites and quads: the point that sits at the position, from the bottom left, 0 to 1 */

    /* Points: the side in pixels is the record's width, times attenuation / (distance from the camera) unless that
     * is 0, times (the picture's height) / reference_height unless that is 0. */
    float attenuation, reference_height;

    float line_width; /* pixels */
    float shading;    /* meshes: colour is multiplied by 1 - shading * (1 - |normal . view.forward|) */

    bool repeats;    /* the texture repeats within its cell; else it is clamped to it */
    bool culls_back; /* meshes: faces that look away from the camera are not drawn; else all show from both sides */
    uint8_t reserved[6];

    /* NULL, or what runs for each pixel in place of "the texel times the record's colour": see <mote/shader.h>. */
    const struct mote_shader *shader;
    const char *name; /* the draw's `name`; else its emitter's if it has a shader; else "" */
} mote_material;

/* A rectangle that lies flat in the picture. A side that is under a pixel is drawn one pixel long, and dimmed by
 * as much. */
typedef struct mote_sprite {
    float position[3];
    float width, height;
    uint16_t color[4];
    uint16_t angle; /* counter-clockwise, with 65536 for a whole turn */
    uint16_t cell;
} mote_sprite;

/* A parallelogram. Its point (u, v), from the bottom left, is at
 * position + right * (u - pivot[0]) + up * (v - pivot[1]). Sides under a pixel are treated as a sprite's are.
 * As a line, it runs from `position`, where the texture's top is, to position - up, and `right` is zero. */
typedef struct mote_quad {
    float position[3], right[3], up[3];
    uint16_t color[4];

    /* If not 0, what the colour's red, green and blue were multiplied by, in place of its alpha, with 65535 for 1.
     * With it, one batch holds particles that cover and particles that add light, whose alpha is 0. Blending needs no
     * notice of it; turning the colour to linear light does. */
    uint16_t weight;
    uint16_t cell;
} mote_quad;

/* One copy of the material's mesh. A vertex v is at position + axes[0] * v.x + axes[1] * v.y + axes[2] * v.z.
 * The axes are perpendicular and right-handed. Their lengths may differ, and may be 0. */
typedef struct mote_model {
    float position[3], axes[3][3];
    float padding;
    uint16_t color[4];
    uint16_t unused, cell;
} mote_model;

/* How a point of a strip is joined to the record after it. */
typedef enum mote_strip_link {
    MOTE_STRIP_END,    /* not at all, as for the last record of a batch */
    MOTE_STRIP_DRAWN,  /* by a piece of the strip */
    MOTE_STRIP_HIDDEN, /* by a piece that is not drawn here, and only shapes the joins of its neighbours */

    /* By a piece that does not turn to the camera. Each of its ends is two records, for the texture's top edge and then
     * its bottom one, which differ only in position and link. So its corners are the record before this one, this one,
     * and the two after it. Their widths are 0. */
    MOTE_STRIP_BLADE
} mote_strip_link;

/* A point of a trail or ribbon. A strip's points follow one another from its head, and the renderer widens each piece
 * so that it faces the camera. docs/rendering.md gives the formula. */
typedef struct mote_strip_point {
    float position[3];
    float u; /* across the cell, from 0 at its left to 1; and on from there, if the material repeats */
    float width;
    uint16_t color[4];
    uint16_t link; /* a mote_strip_link */
    uint16_t cell; /* serves the whole piece that begins here */
} mote_strip_point;

/* A renderer should skip a kind that it does not know. */
typedef enum mote_batch_kind {
    MOTE_BATCH_SPRITES, /* mote_sprite, sized in the world's units */
    MOTE_BATCH_POINTS,  /* mote_sprite, sized in pixels */
    MOTE_BATCH_QUADS,   /* mote_quad */
    MOTE_BATCH_LINES,   /* mote_quad */
    MOTE_BATCH_MESHES,  /* mote_model */
    MOTE_BATCH_STRIPS   /* mote_strip_point */
} mote_batch_kind;

typedef struct mote_batch {
    mote_batch_kind kind;
    int layer;
    const mote_material *material;
    size_t offset; /* of its first record, in bytes from the frame's `records` */
    int count;     /* records, packed end to end; never 0 */
    int stride;    /* bytes of one record, and of the channels after it if the material has a shader */

    /* 0, or for particles that are on the GPU, the buffer there that has the records, at `offset`. Only the GPU knows
     * their number, so `count` is the most that there can be, and the buffer starts with an indirect command. */
    uint32_t gpu_buffer;
    uint32_t reserved[1];
} mote_batch;

/* The camera that a frame was made for. */
typedef struct mote_view {
    float position[3];
    float right[3], up[3], forward[3]; /* unit vectors */
    bool parallel;
    float half_height;           /* half the picture's height in units: at a depth of 1, or at any depth if parallel */
    float aspect;                /* width / height */
    float near_plane, far_plane; /* depths along `forward` between which things show; far_plane may be infinite */
    float origin[3];             /* the world's, which places are measured from */
    bool z_up;                   /* the world's axes are MOTE_AXES_Z_UP */
    uint8_t reserved[3];
} mote_view;

/* The world owns a frame, and all that it points to, until it next draws or is destroyed. Stepping leaves it alone,
 * so one thread may render a frame while another steps. */
typedef struct mote_frame {
    mote_view view;
    const mote_batch *batches; /* draw them in this order */
    int batch_count;
    const void *records;
    size_t size; /* bytes of all the records */

    /* See <mote/light.h>. The world's lighting, with the most noticeable of `lights` in its spare places. In a frame
     * that a host makes itself, NULL means daylight. */
    const struct mote_lighting *lighting;
    const struct mote_point_light *lights; /* one for each particle of a `light` draw, for the host's own scene */
    int light_count;
    uint64_t reserved[1];
} mote_frame;

#ifdef __cplusplus
}
#endif

#endif
