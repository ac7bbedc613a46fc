/* Any record of a batch as triangles in eye space. */
#ifndef MOTE_GEOMETRY_RECORDS_H
#define MOTE_GEOMETRY_RECORDS_H

#include "geometry/card.h"

/* A batch, and how it is seen. */
typedef struct {
    const lens *view;
    const mote_batch *batch;
    const char *records;
    bool feathered; /* whether whoever draws it can soften edges */
} record_source;

/* Hears one triangle in the first three corners, and may change them all. */
typedef void triangle_sink(void *context, corner polygon[MOST_CORNERS]);

typedef struct {
    int cells[2];
    float fade; /* from the first to the second */
} cell_pair;

/* 0 for a kind that is unknown. */
static inline size_t record_size(mote_batch_kind kind) {
    switch (kind) {
    case MOTE_BATCH_SPRITES:
    case MOTE_BATCH_POINTS: return sizeof(mote_sprite);
    case MOTE_BATCH_QUADS:
    case MOTE_BATCH_LINES: return sizeof(mote_quad);
    case MOTE_BATCH_MESHES: return sizeof(mote_model);
    case MOTE_BATCH_STRIPS: return sizeof(mote_segment);
    default: return 0;
    }
}

/* What is wrong with a batch of a known kind, or NULL. */
static inline const char *batch_fault(const mote_frame *frame, const mote_batch *batch) {
    if (!batch->material || !batch->material->texture) return "it needs a material with a texture";
    const mote_texture *texture = batch->material->texture;
    if (!texture->image.pixels || texture->columns < 1 || texture->rows < 1 ||
        texture->image.width < texture->columns || texture->image.height < texture->rows) {
        return "its texture needs pixels, and at least one for each of its cells";
    }
    const mote_mesh *mesh = batch->material->mesh;
    if (batch->kind == MOTE_BATCH_MESHES && !(mesh && mesh->vertices && mesh->indices && mesh->vertex_count > 0)) {
        return "its material needs a mesh";
    }
    if (batch->stride < (int)record_size(batch->kind) || batch->stride % 4 || batch->offset % 4) {
        return "its stride must hold a record, and both that and its offset must be multiples of 4";
    }
    if (!frame->records || batch->count < 0 || batch->offset > frame->size ||
        (size_t)batch->count > (frame->size - batch->offset) / (size_t)batch->stride) {
        return "its records must lie within the frame's";
    }
    return NULL;
}

static inline const void *record_at(const record_source *source, int index) {
    return source->records + (size_t)index * (size_t)source->batch->stride;
}

static inline bool is_card(mote_batch_kind kind) {
    return kind != MOTE_BATCH_MESHES && kind != MOTE_BATCH_STRIPS;
}

/* Every record's `cell` lies at a fixed distance after this. */
static inline const uint16_t *record_color(mote_batch_kind kind, const void *record) {
    switch (kind) {
    case MOTE_BATCH_SPRITES:
    case MOTE_BATCH_POINTS: return ((const mote_sprite *)record)->color;
    case MOTE_BATCH_MESHES: return ((const mote_model *)record)->color;
    case MOTE_BATCH_STRIPS: return ((const mote_segment *)record)->ends[0].color;
    default: return ((const mote_quad *)record)->color;
    }
}

static inline cell_pair record_cells(const mote_batch *batch, const void *record) {
    const mote_material *material = batch->material;
    int64_t count = (int64_t)material->texture->columns * material->texture->rows;
    if (count == 1) return (cell_pair){{0, 0}, 0};
    uint16_t cell;
    memcpy(&cell, (const char *)record_color(batch->kind, record) + 5 * sizeof cell, sizeof cell);
    double exact = held((float)cell * material->cell_scale, 0, UINT16_MAX);
    int whole = (int)exact, frames = material->frames > 0 ? material->frames : INT32_MAX;
    int next = whole - whole % frames + (whole + 1) % frames;
    return (cell_pair){{(int)(whole % count), (int)(next % count)}, (float)(exact - whole)};
}

/* A record's colour from 0, with the material's intensity. What is opaque cannot be dimmed. */
static inline void color_make(const mote_material *material, const uint16_t stored[4], double dim, double color[4]) {
    double scale = (material->blend == MOTE_BLEND_OPAQUE ? 1 : dim) * (1.0 / 65535);
    double light = scale * held(material->intensity, 0, 1e9);
    for (int i = 0; i < 4; i++) color[i] = stored[i] * (i < 3 ? light : scale);
}

/* False if it draws nothing. */
static inline bool record_card(const record_source *source, const void *record, card *shape) {
    const mote_batch *batch = source->batch;
    double feather_below = source->feathered ? FEATHER_BELOW : 0;
    if (batch->kind == MOTE_BATCH_QUADS || batch->kind == MOTE_BATCH_LINES) {
        card_from_quad(shape, source->view, batch, record, feather_below);
    } else if (!card_from_sprite(shape, source->view, batch, record, feather_below)) {
        return false;
    }
    return card_shows(shape);
}

static inline void emit_triangle(corner polygon[MOST_CORNERS], triangle_sink *sink, void *context) {
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        for (int value = 0; value < CORNER_VALUES; value++) sum += polygon[i].at[value];
    }
    if (is_finite(sum)) sink(context, polygon);
}

/* The corners are the texture's top left, bottom left, top right and bottom right. */
static inline void emit_quadrilateral(const corner corners[4], triangle_sink *sink, void *context) {
    corner polygon[MOST_CORNERS];
    for (int half = 0; half < 2; half++) {
        polygon[0] = corners[half ? 2 : 0], polygon[1] = corners[1], polygon[2] = corners[half ? 3 : 2];
        emit_triangle(polygon, sink, context);
    }
}

/* The part of a card from `top` to `bottom`, which run from -1 to 1 along v. */
static inline void card_piece(const record_source *source, const void *record, const card *shape, double top,
                              double bottom, triangle_sink *sink, void *context) {
    const uint16_t *color = record_color(source->batch->kind, record);
    corner corners[4];
    for (int i = 0; i < 4; i++) {
        card_corner(shape, source->view, (double[]){i < 2 ? -1 : 1, i % 2 ? bottom : top}, &corners[i]);
        color_make(source->batch->material, color, card_dim(shape), &corners[i].at[AT_COLOR]);
    }
    emit_quadrilateral(corners, sink, context);
}

/* A line keeps its width on the screen, so in the scene it is a wedge, over which two triangles would bend u. One
 * that runs deep is drawn in pieces, from its far end to the near plane. */
static inline void card_triangles(const record_source *source, const void *record, const card *shape,
                                  triangle_sink *sink, void *context) {
    const double piece_ratio = 0.75;
    double middle = shape->center[2], reach = shape->axes[1][2] / 2;
    double depth = middle + fabs(reach), nearest = greater(middle - fabs(reach), source->view->near_plane);
    if (source->batch->kind != MOTE_BATCH_LINES || source->view->parallel ||
        middle - fabs(reach) >= depth * piece_ratio) {
        card_piece(source, record, shape, -1, 1, sink, context);
        return;
    }
    while (depth > nearest) {
        double next = greater(depth * piece_ratio, nearest);
        card_piece(source, record, shape, (depth - middle) / reach, (next - middle) / reach, sink, context);
        depth = next;
    }
}

/* The two corners depend on the end alone, so pieces that share it leave no gap. */
static inline void segment_end_corners(const record_source *source, const struct mote_segment_end *end,
                                       corner corners[2]) {
    double place[3], side[3], pixels[2];
    lens_place(source->view, end->position, place);
    lens_direction(source->view, end->side, side);
    lens_foreshorten(source->view, place, (double[]){2 * side[0], 2 * side[1], 2 * side[2]}, pixels);
    drawn_side width = side_make(pixels, source->feathered ? (double)FLT_MAX : 0);
    for (int i = 0; i < 2; i++) {
        double *at = corners[i].at, sign = i ? -1 : 1;
        for (int axis = 0; axis < 3; axis++) at[axis] = place[axis] + side[axis] * sign;
        for (int axis = 0; axis < 2; axis++) at[axis] += width.push[axis] * sign * lens_w(source->view, at[AT_Z]);
        at[AT_U] = end->u / 65535.0;
        at[AT_V] = 0.5 - sign * (1 + width.feather) / 2;
        at[AT_FEATHER] = 0;
        at[AT_FEATHER + 1] = width.feather;
        color_make(source->batch->material, end->color, width.dim, &at[AT_COLOR]);
    }
}

/* A model's transform, to eye space. */
typedef struct {
    double center[3], axes[3][3];
    double inverse_lengths[3]; /* of the axes in the scene: a normal is scaled by these, then turned */
    double color[4];
} placed_model;

static inline void model_corner(const placed_model *model, const mote_mesh_vertex *vertex, double shading,
                                corner *point) {
    *point = (corner){.at[AT_U] = vertex->uv[0], .at[AT_V] = vertex->uv[1]};
    double normal[3], facing = 0;
    for (int i = 0; i < 3; i++) {
        point->at[i] = model->center[i];
        for (int axis = 0; axis < 3; axis++) point->at[i] += model->axes[axis][i] * vertex->position[axis];
        normal[i] = vertex->normal[i] * model->inverse_lengths[i];
        facing += normal[i] * model->axes[i][2] * model->inverse_lengths[i];
    }
    double length = sqrt(dot(normal, normal));
    double light = length > 0 ? 1 - shading * (1 - fabs(facing) / length) : 1;
    for (int i = 0; i < 4; i++) point->at[AT_COLOR + i] = model->color[i] * (i < 3 ? light : 1);
}

static inline void model_triangles(const record_source *source, const mote_model *record, int first, int end,
                                   triangle_sink *sink, void *context) {
    const mote_material *material = source->batch->material;
    const mote_mesh *mesh = material->mesh;
    placed_model model;
    lens_place(source->view, record->position, model.center);
    color_make(material, record->color, 1, model.color);
    for (int i = 0; i < 3; i++) {
        double axis[3] = {record->axes[i][0], record->axes[i][1], record->axes[i][2]}, square = dot(axis, axis);
        lens_direction(source->view, record->axes[i], model.axes[i]);
        model.inverse_lengths[i] = square > 0 ? 1 / sqrt(square) : 0;
    }
    corner polygon[MOST_CORNERS];
    for (int triangle = first; triangle < end; triangle++) {
        const uint32_t *indices = mesh->indices + (size_t)triangle * 3;
        int count = 0;
        for (; count < 3 && indices[count] < (uint32_t)mesh->vertex_count; count++) {
            model_corner(&model, &mesh->vertices[indices[count]], material->shading, &polygon[count]);
        }
        if (count == 3) emit_triangle(polygon, sink, context);
    }
}

/* A model's triangles are cut into `parts` equal runs, of which this gives one. Any other record is one part. */
static inline void record_triangles(const record_source *source, const void *record, int part, int parts,
                                    triangle_sink *sink, void *context) {
    if (source->batch->kind == MOTE_BATCH_MESHES) {
        int64_t count = source->batch->material->mesh->index_count / 3;
        model_triangles(source, record, (int)(count * part / parts), (int)(count * (part + 1) / parts), sink, context);
    } else if (source->batch->kind == MOTE_BATCH_STRIPS) {
        const mote_segment *segment = record;
        corner corners[4];
        segment_end_corners(source, &segment->ends[0], &corners[0]);
        segment_end_corners(source, &segment->ends[1], &corners[2]);
        emit_quadrilateral(corners, sink, context);
    } else {
        card shape;
        if (record_card(source, record, &shape)) card_triangles(source, record, &shape, sink, context);
    }
}

#endif
