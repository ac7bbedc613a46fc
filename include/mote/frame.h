/* A frame is all that a renderer needs to draw a world. It is a list of batches. A batch is one draw call: a material,
 * and a run of records. A record is a small struct that places one particle, or one point of a trail or ribbon.
 *
 *     const mote_frame *frame = mote_world_draw(world, NULL);
 *     for (int i = 0; i < frame->batch_count; i++) {
 *         const mote_batch *batch = &frame->batches[i];
 *         draw(batch->kind, batch->material, (const char *)frame->records + batch->offset, batch->count,
 * batch->stride);
 *     }
 *
 * Places are in the host's axes, measured from the world's origin (see mote_world_set_origin). A record's colour is
 * sRGB, premultiplied by its alpha, with 65535 for 1. docs/rendering.md has the rules for drawing each kind. */
#ifndef MOTE_FRAME_H
#define MOTE_FRAME_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An image that is divided into equal cells, such as the frames of an animation. A plain image is one cell. Cells are
 * numbered along the rows from the top left, and sampling never reaches from one into the next. */
typedef struct mote_texture {
    uint64_t id;      /* a hash of all the rest, by which a renderer caches its own copy */
    mote_image image; /* its width and height are multiples of `columns` and `rows` */
    int columns, rows;
    bool as_stored; /* use the texels as they are; if false, multiply their colour by their alpha first */
} mote_texture;

typedef struct mote_mesh_vertex {
    float position[3], normal[3];
    float uv[2]; /* within the cell, from its top left */
} mote_mesh_vertex;

/* Triangles are counter-clockwise from outside. For each copy, draw those that face away, last first, and then those
 * that face the camera: it then looks solid with no depth buffer. */
typedef struct mote_mesh {
    uint64_t id; /* a hash of all the rest, by which a renderer caches its own copy */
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

    /* A record's `cell` times `cell_scale` says which cell to show: 3.25 is cell 3, cross-faded a quarter of the way to
     * the next. Each run of `frames` cells is one animation, whose last cell fades to its first. With a scale of 1
     * there is no cross-fade. */
    float cell_scale;
    int frames;

    float pivot[2]; /* sprites and quads: the point that sits at the position, from the bottom left, 0 to 1 */

    /* A point's side in pixels is width * (attenuation / distance from the camera) * (picture's height /
     * reference_height). Where one of these two is 0, leave out its factor. */
    float attenuation, reference_height;

    float line_width; /* pixels */
    float shading;    /* meshes: colour is multiplied by 1 - shading * (1 - |normal . view.forward|) */

    bool repeats;    /* the texture repeats within its cell; else it is clamped to it */
    bool culls_back; /* meshes: faces that look away from the camera are not drawn; else all show from both sides */
    uint8_t reserved[6];

    /* NULL, or what runs for each pixel in place of "the texel times the record's colour": see <mote/shader.h>. */
    const struct mote_shader *shader;
    const char *name; /* the draw's `name`. Without one it is "", or the emitter's name if the draw has a shader */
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

    /* 0, except in a crowd (see docs/rendering.md), where a particle that adds light has an alpha of 0. There, red,
     * green and blue are premultiplied by this and not by the alpha, with 65535 for 1. Only a renderer that works in
     * linear light needs it, to undo that multiplication. */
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

    /* By a piece of a blade, which is a strip that does not turn to the camera. A blade has two records for each point:
     * the texture's top edge, and then its bottom edge. They differ only in position and link, and their widths are 0.
     * So the piece's corners are the record before this one, this one, and the two after it. */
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
    int stride;    /* bytes from one record to the next, which includes a shader's channels: see <mote/shader.h> */

    /* 0, unless the particles play on the GPU (see <mote/gpu.h>). Then the records are in this buffer of the GPU's, at
     * `offset`, and `count` is only an upper limit. The buffer starts with the arguments of an indirect draw. */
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

    /* The world's lighting: see <mote/light.h>. Any point lights that the host left unused are filled with the most
     * noticeable of `lights`. In a frame that a host makes itself, NULL means daylight. */
    const struct mote_lighting *lighting;
    const struct mote_point_light *lights; /* one for each particle of a `light` draw, for the host's own scene */
    int light_count;
    uint64_t reserved[1];
} mote_frame;

#ifdef __cplusplus
}
#endif

#endif
