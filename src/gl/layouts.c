#include "layouts.h"

enum { FIRST_MESH_ROW = sizeof(mote_model) / ROW_BYTES, MESH_ROWS = sizeof(mote_mesh_vertex) / ROW_BYTES };

static unsigned records_read(mote_batch_kind kind) {
    return kind == MOTE_BATCH_STRIPS ? PIECE_POINTS : 1;
}

void mote_gl_enable_attributes(const gl_api *gl, mote_batch_kind kind) {
    unsigned rows = records_read(kind) * (unsigned)record_size(kind) / ROW_BYTES;
    for (unsigned row = 0; row < rows + (kind == MOTE_BATCH_MESHES ? MESH_ROWS : 0); row++) {
        gl->EnableVertexAttribArray(row);
        gl->VertexAttribDivisor(row, row < rows);
    }
}

static void point_at(const gl_api *gl, unsigned first_row, unsigned rows, size_t offset, int stride) {
    for (unsigned row = 0; row < rows; row++, offset += ROW_BYTES) {
        const void *start = (const void *)offset; // NOLINT(performance-no-int-to-ptr): OpenGL's way
        gl->VertexAttribIPointer(first_row + row, 4, GL_UNSIGNED_INT, stride, start);
    }
}

void mote_gl_point_at_records(const gl_api *gl, mote_batch_kind kind, size_t offset, int stride) {
    unsigned rows = (unsigned)record_size(kind) / ROW_BYTES;
    if (kind == MOTE_BATCH_STRIPS) offset -= stride;
    for (unsigned i = 0; i < records_read(kind); i++, offset += stride) point_at(gl, i * rows, rows, offset, stride);
}

void mote_gl_point_at_mesh(const gl_api *gl) {
    point_at(gl, FIRST_MESH_ROW, MESH_ROWS, 0, sizeof(mote_mesh_vertex));
}
