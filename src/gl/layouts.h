/* How records and mesh vertices reach the attributes of shaders/vertex.glsl. */
#ifndef MOTE_GL_LAYOUTS_H
#define MOTE_GL_LAYOUTS_H

#include "api.h"

#include "geometry/layouts.h"

/* Each acts on the bound vertex array. The last two read from the buffer that is bound to GL_ARRAY_BUFFER. */
void mote_gl_enable_attributes(const gl_api *gl, mote_batch_kind kind);
void mote_gl_point_at_records(const gl_api *gl, mote_batch_kind kind, size_t offset, int stride);
void mote_gl_point_at_mesh(const gl_api *gl);

#endif
