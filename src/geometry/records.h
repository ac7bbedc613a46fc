/* Reading a batch's records, WIDTH at a time. */
#ifndef MOTE_GEOMETRY_RECORDS_H
#define MOTE_GEOMETRY_RECORDS_H

#include "geometry/layouts.h"
#include "geometry/lens.h"

/* No colour is brighter than this, whatever the intensity. */
#define BRIGHTEST 1e9F

/* A batch, and how it is seen. */
typedef struct {
    const lens *view;
    const mote_batch *batch;
    const char *records;
    bool feathered; /* whether whoever draws it can soften edges */
    bool shaded;    /* and whether it runs the material's shader */
} record_source;

/* One record in each lane. */
typedef struct {
    const record_source *source;
    wide_int words; /* where each starts, in units of four bytes */
} record_lanes;

static inline bool texture_is_whole(const mote_texture *texture) {
    return texture->image.pixels && texture->columns >= 1 && texture->rows >= 1 &&
           texture->image.width >= texture->columns && texture->image.height >= texture->rows;
}

/* What is wrong with a batch of a known kind, or NULL. */
static inline const char *batch_fault(const mote_frame *frame, const mote_batch *batch) {
    if (!batch->material || !batch->material->texture) return "it needs a material with a texture";
    if (!texture_is_whole(batch->material->texture)) {
        return "its texture needs pixels, and at least one for each of its cells";
    }
    const mote_mesh *mesh = batch->material->mesh;
    if (batch->kind == MOTE_BATCH_MESHES && !(mesh && mesh->vertices && mesh->indices && mesh->vertex_count > 0)) {
        return "its material needs a mesh";
    }
    if (batch->stride < (int)record_size(batch->kind) || batch->stride % 4 || batch->offset % 4) {
        return "its stride must hold a record, and both that and its offset must be multiples of 4";
    }
    if (batch->gpu_buffer) return "its records are on the GPU, where only that GPU can draw them";
    if (!frame->records || batch->count < 0 || batch->offset > frame->size ||
        (size_t)batch->count > (frame->size - batch->offset) / (size_t)batch->stride) {
        return "its records must lie within the frame's";
    }
    return batch->count > INT32_MAX / (batch->stride / 4) ? "its records must take less than 8 GiB" : NULL;
}

WIDE_INLINE record_lanes records_at(const record_source *source, wide_int indices) {
    return (record_lanes){source, wide_int_mul(indices, wide_int_set(source->batch->stride / 4))};
}

/* These take the offset of a member, in bytes. */

WIDE_INLINE wide_int read_word(const record_lanes *self, size_t offset) {
    return wide_fetch(self->source->records + offset, &self->words);
}

WIDE_INLINE wide read_number(const record_lanes *self, size_t offset) {
    return wide_from_bits(read_word(self, offset));
}

WIDE_INLINE void read_vector(const record_lanes *self, size_t offset, wide vector[3]) {
    for (size_t i = 0; i < 3; i++) vector[i] = read_number(self, offset + i * sizeof(float));
}

/* Both give eye space. */
WIDE_INLINE void read_place(const record_lanes *self, size_t offset, wide eye[3]) {
    wide place[3];
    read_vector(self, offset, place);
    lens_place(self->source->view, place, eye);
}

WIDE_INLINE void read_direction(const record_lanes *self, size_t offset, wide eye[3]) {
    wide direction[3];
    read_vector(self, offset, direction);
    lens_direction(self->source->view, direction, eye);
}

/* Of two 16-bit members that share a word, the first is the low half. */
WIDE_INLINE wide low_half(wide_int word) {
    return wide_from_int(wide_and(word, wide_int_set(0xffff)));
}

WIDE_INLINE wide high_half(wide_int word) {
    return wide_from_int(wide_shift_right(word, 16));
}

/* From 0, and with the material's intensity. What is opaque cannot be dimmed. */
WIDE_INLINE void read_color(const record_lanes *self, size_t offset, wide dim, wide color[4]) {
    const mote_material *material = self->source->batch->material;
    wide scale = wide_mul(material->blend == MOTE_BLEND_OPAQUE ? wide_set(1) : dim, wide_set(1.0F / 65535));
    wide light = wide_mul(scale, wide_clamp(wide_set(material->intensity), wide_set(0), wide_set(BRIGHTEST)));
    wide_int first = read_word(self, offset), second = read_word(self, offset + 4);
    color[0] = wide_mul(low_half(first), light);
    color[1] = wide_mul(high_half(first), light);
    color[2] = wide_mul(low_half(second), light);
    color[3] = wide_mul(high_half(second), scale);
}

typedef struct {
    wide_int cells[2];
    wide fade; /* from the first to the second */
} cell_pairs;

/* The start of the run of `length` that holds x. Both are whole, and small enough for this to be exact. */
WIDE_INLINE wide run_start(wide x, wide length) {
    return wide_mul(wide_floor(wide_div(x, length)), length);
}

/* Each is below `count`, the number of cells. */
WIDE_INLINE cell_pairs read_cells(const record_lanes *self, float count) {
    if (count == 1) return (cell_pairs){{wide_int_set(0), wide_int_set(0)}, wide_set(0)};
    const mote_batch *batch = self->source->batch;
    wide exact =
        wide_mul(high_half(read_word(self, record_size(batch->kind) - 4)), wide_set(batch->material->cell_scale));
    exact = wide_clamp(exact, wide_set(0), wide_set(UINT16_MAX));
    wide frames = wide_set(batch->material->frames > 0 ? (float)batch->material->frames : count);
    wide whole = wide_floor(exact), next = wide_add(whole, wide_set(1)), first = run_start(whole, frames);
    next = wide_select(wide_less(wide_sub(next, first), frames), next, first);
    return (cell_pairs){{wide_truncate(wide_sub(whole, run_start(whole, wide_set(count)))),
                         wide_truncate(wide_sub(next, run_start(next, wide_set(count))))},
                        wide_sub(exact, whole)};
}

#endif
