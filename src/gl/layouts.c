#include "layouts.h"

void mote_gl_enable_attributes(const gl_api *gl, const vertex_layout *layout) {
    for (int i = 0; i < layout->count; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribDivisor(i, !layout->rows[i].from_mesh);
    }
}

static void point_at(const gl_api *gl, const vertex_layout *layout, bool from_mesh, size_t offset, int stride) {
    for (int i = 0; i < layout->count; i++) {
        const mote_vertex_input *row = &layout->rows[i];
        if (row->from_mesh != from_mesh) continue;
        ptrdiff_t start = (ptrdiff_t)offset + (ptrdiff_t)row->record * stride + row->offset;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL's way
        gl->VertexAttribIPointer(i, 4, GL_UNSIGNED_INT, stride, (const void *)start);
    }
}

void mote_gl_point_at_records(const gl_api *gl, const vertex_layout *layout, size_t offset, int stride) {
    point_at(gl, layout, false, offset, stride);
}

void mote_gl_point_at_mesh(const gl_api *gl, const vertex_layout *layout) {
    point_at(gl, layout, true, 0, sizeof(mote_mesh_vertex));
}
