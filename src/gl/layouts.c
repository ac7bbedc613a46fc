#include "layouts.h"

typedef struct {
    size_t offset;
    int count; /* 0 ends a list */
    unsigned type;
    bool normalized;
} attribute;

#define FLOATS(record, member, count) offsetof(record, member), count, GL_FLOAT, false
#define COLOR(record, member) offsetof(record, member), 4, GL_UNSIGNED_SHORT, true
#define WORDS(record, member) offsetof(record, member), 2, GL_UNSIGNED_SHORT, false

/* Each list is in the order of its locations. */

static const attribute sprite[] = {
    {FLOATS(mote_sprite, position, 3)},
    {COLOR(mote_sprite, color)},
    {WORDS(mote_sprite, angle)},
    {FLOATS(mote_sprite, width, 2)},
    {0},
};

static const attribute quad[] = {
    {FLOATS(mote_quad, position, 3)}, {COLOR(mote_quad, color)},  {WORDS(mote_quad, weight)},
    {FLOATS(mote_quad, right, 3)},    {FLOATS(mote_quad, up, 3)}, {0},
};

static const attribute model[] = {
    {FLOATS(mote_model, position, 3)},
    {COLOR(mote_model, color)},
    {WORDS(mote_model, unused)},
    {FLOATS(mote_model, axes[0], 3)},
    {FLOATS(mote_model, axes[1], 3)},
    {FLOATS(mote_model, axes[2], 3)},
    {0},
};

enum { FIRST_MESH_LOCATION = 6 };

static const attribute mesh_vertex[] = {
    {FLOATS(mote_mesh_vertex, position, 3)},
    {FLOATS(mote_mesh_vertex, normal, 3)},
    {FLOATS(mote_mesh_vertex, uv, 2)},
    {0},
};

static const attribute segment[] = {
    {FLOATS(mote_segment, ends[0].position, 3)},
    {COLOR(mote_segment, ends[0].color)},
    {WORDS(mote_segment, ends[0].u)},
    {FLOATS(mote_segment, ends[0].side, 3)},
    {FLOATS(mote_segment, ends[1].position, 3)},
    {FLOATS(mote_segment, ends[1].side, 3)},
    {COLOR(mote_segment, ends[1].color)},
    {WORDS(mote_segment, ends[1].u)},
    {0},
};

static const attribute *const records[KIND_COUNT] = {
    [MOTE_BATCH_SPRITES] = sprite, [MOTE_BATCH_POINTS] = sprite, [MOTE_BATCH_QUADS] = quad,
    [MOTE_BATCH_LINES] = quad,     [MOTE_BATCH_MESHES] = model,  [MOTE_BATCH_STRIPS] = segment,
};

static void enable(const gl_api *gl, const attribute *list, unsigned location, unsigned divisor) {
    for (; list->count; list++, location++) {
        gl->EnableVertexAttribArray(location);
        gl->VertexAttribDivisor(location, divisor);
    }
}

static void point_at(const gl_api *gl, const attribute *list, unsigned location, size_t offset, int stride) {
    for (; list->count; list++, location++) {
        const void *start = (const void *)(offset + list->offset); // NOLINT(performance-no-int-to-ptr): OpenGL's way
        gl->VertexAttribPointer(location, list->count, list->type, list->normalized, stride, start);
    }
}

void mote_gl_enable_attributes(const gl_api *gl, mote_batch_kind kind) {
    enable(gl, records[kind], 0, 1);
    if (kind == MOTE_BATCH_MESHES) enable(gl, mesh_vertex, FIRST_MESH_LOCATION, 0);
}

void mote_gl_point_at_records(const gl_api *gl, mote_batch_kind kind, size_t offset, int stride) {
    point_at(gl, records[kind], 0, offset, stride);
}

void mote_gl_point_at_mesh(const gl_api *gl) {
    point_at(gl, mesh_vertex, FIRST_MESH_LOCATION, 0, sizeof(mote_mesh_vertex));
}
