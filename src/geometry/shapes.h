/* Records of any kind as triangles in eye space. */
#ifndef MOTE_GEOMETRY_SHAPES_H
#define MOTE_GEOMETRY_SHAPES_H

#include "geometry/strips.h"

/* Hears one triangle in the first three corners, and may change them all. */
typedef struct {
    void (*take)(void *context, corner polygon[MOST_CORNERS]);
    void *context;
} triangle_sink;

typedef struct {
    wide center[3], axes[3][3]; /* in eye space */
} models;

/* WIDTH records of one batch, placed in eye space. */
typedef struct {
    record_lanes records;
    wide color[4]; /* of cards and models, once shapes_read_color has been called */
    union {
        cards cards;
        models models;
        wide_corner pieces[4]; /* of strips; see emit_quadrilateral */
    };
} shapes;

static inline void models_read(models *self, const record_lanes *records) {
    read_place(records, offsetof(mote_model, position), self->center);
    for (size_t i = 0; i < 3; i++) {
        read_direction(records, offsetof(mote_model, axes) + i * sizeof(float[3]), self->axes[i]);
    }
}

/* Returns a bit for each lane that may draw something. */
WIDE_INLINE unsigned shapes_read(shapes *self, const record_source *source, wide_int indices) {
    self->records = records_at(source, indices);
    for (int i = 0; i < 4; i++) self->color[i] = wide_set(0);
    if (is_card(source->batch->kind)) {
        cards_read(&self->cards, &self->records);
        return wide_bits(self->cards.shows);
    }
    if (source->batch->kind == MOTE_BATCH_STRIPS) return wide_bits(pieces_read(self->pieces, source, indices));
    models_read(&self->models, &self->records);
    return ALL_LANES;
}

WIDE_INLINE void shapes_read_color(shapes *self) {
    mote_batch_kind kind = self->records.source->batch->kind;
    if (is_card(kind)) cards_color(&self->cards, &self->records, self->color);
    if (kind == MOTE_BATCH_MESHES) read_color(&self->records, offsetof(mote_model, color), wide_set(1), self->color);
}

static inline void emit_triangle(corner polygon[MOST_CORNERS], triangle_sink sink) {
    double sums[3];
    for (int i = 0; i < 3; i++) sums[i] = polygon[i].at[AT_X] + polygon[i].at[AT_Y] + polygon[i].at[AT_Z];
    if (is_finite(sums[0] + sums[1] + sums[2])) sink.take(sink.context, polygon);
}

/* The corners are the texture's top left, bottom left, top right and bottom right. */
static inline void emit_quadrilateral(const corner corners[4], triangle_sink sink) {
    corner polygon[MOST_CORNERS];
    for (int half = 0; half < 2; half++) {
        polygon[0] = corners[half ? 2 : 0], polygon[1] = corners[1], polygon[2] = corners[half ? 3 : 2];
        emit_triangle(polygon, sink);
    }
}

/* The point of a card that lies at `along`, from -1 to 1 in u and in v. */
static inline void card_corner(const shapes *self, int lane, const double along[2], corner *point) {
    const cards *card = &self->cards;
    for (int i = 0; i < 3; i++) {
        double offset = lane_of(&card->axes[0][i], lane) * along[0] + lane_of(&card->axes[1][i], lane) * along[1];
        point->at[i] = lane_of(&card->center[i], lane) + offset / 2;
    }
    double w = lens_w(self->records.source->view, point->at[AT_Z]);
    for (int i = 0; i < 2; i++) {
        double feather = lane_of(&card->sides[i].feather, lane);
        for (int side = 0; side < 2; side++)
            point->at[i] += lane_of(&card->sides[side].push[i], lane) * along[side] * w;
        point->at[AT_U + i] = 0.5 + along[i] * (1 + feather) / 2;
        point->at[AT_FEATHER + i] = feather;
    }
    for (int i = 0; i < 4; i++) point->at[AT_COLOR + i] = lane_of(&self->color[i], lane);
}

static inline void card_piece(const shapes *self, int lane, double top, double bottom, triangle_sink sink) {
    corner corners[4];
    for (int i = 0; i < 4; i++) card_corner(self, lane, (double[]){i < 2 ? -1 : 1, i % 2 ? bottom : top}, &corners[i]);
    emit_quadrilateral(corners, sink);
}

/* A line keeps its width on the screen, so in the scene it is a wedge, over which two triangles would bend u. One
 * that runs deep is drawn in pieces, from its far end to the near plane. */
static inline void card_triangles(const shapes *self, int lane, triangle_sink sink) {
    const double piece_ratio = 0.75;
    const record_source *source = self->records.source;
    double middle = lane_of(&self->cards.center[2], lane), reach = lane_of(&self->cards.axes[1][2], lane) / 2;
    double depth = middle + fabs(reach), nearest = middle - fabs(reach);
    if (source->batch->kind != MOTE_BATCH_LINES || source->view->parallel || nearest >= depth * piece_ratio) {
        card_piece(self, lane, -1, 1, sink);
        return;
    }
    for (nearest = greater(nearest, source->view->near_plane); depth > nearest;) {
        double next = greater(depth * piece_ratio, nearest);
        card_piece(self, lane, (depth - middle) / reach, (next - middle) / reach, sink);
        depth = next;
    }
}

/* One copy of a mesh. */
typedef struct {
    double center[3], axes[3][3], color[4];
    double cofactors[3][3]; /* carry a normal through uneven scaling, even to nothing along one axis */
    const record_source *source;
} placed_model;

static inline placed_model place_model(const shapes *self, int lane) {
    placed_model model = {.source = self->records.source};
    for (int i = 0; i < 3; i++) {
        model.center[i] = lane_of(&self->models.center[i], lane);
        for (int axis = 0; axis < 3; axis++) model.axes[axis][i] = lane_of(&self->models.axes[axis][i], lane);
    }
    for (int i = 0; i < 3; i++) cross(model.axes[(i + 1) % 3], model.axes[(i + 2) % 3], model.cofactors[i]);
    for (int i = 0; i < 4; i++) model.color[i] = lane_of(&self->color[i], lane);
    return model;
}

/* Along eye space's axes, but as it is in the scene. Returns its length. */
static inline double model_normal(const placed_model *model, const float own[3], double normal[3]) {
    /* Eye space stretches x and y, and so stretches a normal's x and y by less than its z. */
    const float *scale = model->source->view->scale;
    double stretch[3] = {scale[1], scale[0], (double)scale[0] * scale[1]};
    for (int i = 0; i < 3; i++) {
        normal[i] = model->cofactors[0][i] * own[0] + model->cofactors[1][i] * own[1] + model->cofactors[2][i] * own[2];
        normal[i] /= stretch[i];
    }
    return sqrt(dot(normal, normal));
}

static inline void model_place(const placed_model *model, const float own[3], corner *point) {
    for (int i = 0; i < 3; i++) {
        point->at[i] = model->center[i];
        for (int axis = 0; axis < 3; axis++) point->at[i] += model->axes[axis][i] * own[axis];
    }
}

static inline void model_shade(const placed_model *model, const mote_mesh_vertex *vertex, corner *point) {
    double normal[3], length = model_normal(model, vertex->normal, normal);
    double light = length > 0 ? 1 - model->source->batch->material->shading * (1 - fabs(normal[2]) / length) : 1;
    for (int i = 0; i < 4; i++) point->at[AT_COLOR + i] = model->color[i] * (i < 3 ? light : 1);
    for (int i = 0; model->source->shaded && i < 3; i++) {
        point->at[AT_NORMAL + i] = length > 0 ? normal[i] / length : i == 2;
    }
    for (int i = 0; i < 2; i++) point->at[AT_U + i] = vertex->uv[i], point->at[AT_FEATHER + i] = 0;
}

static inline bool faces_camera(const lens *view, const corner triangle[3]) {
    double edges[2][3], normal[3];
    for (int i = 0; i < 6; i++) edges[i / 3][i % 3] = triangle[1 + i / 3].at[i % 3] - triangle[0].at[i % 3];
    cross(edges[0], edges[1], normal);
    return (view->parallel ? normal[2] : dot(normal, triangle[0].at)) < 0;
}

/* It goes through the mesh twice: backward for the triangles that face away, unless those are culled, and then forward
 * for the rest. */
static inline void model_triangles(const shapes *self, int lane, int part, int parts, triangle_sink sink) {
    placed_model model = place_model(self, lane);
    const mote_mesh *mesh = model.source->batch->material->mesh;
    int64_t total = mesh->index_count / 3, first = model.source->batch->material->culls_back ? total : 0;
    int64_t turns = 2 * total - first, end = first + turns * (part + 1) / parts;
    corner polygon[MOST_CORNERS];
    for (int64_t turn = first + turns * part / parts; turn < end; turn++) {
        bool forward = turn >= total;
        const uint32_t *indices = mesh->indices + 3 * (forward ? turn - total : total - 1 - turn);
        int count = 0;
        for (; count < 3 && indices[count] < (uint32_t)mesh->vertex_count; count++) {
            model_place(&model, mesh->vertices[indices[count]].position, &polygon[count]);
        }
        if (count < 3 || faces_camera(model.source->view, polygon) != forward) continue;
        for (int i = 0; i < 3; i++) model_shade(&model, &mesh->vertices[indices[i]], &polygon[i]);
        emit_triangle(polygon, sink);
    }
}

/* A model's triangles are cut into `parts` equal runs, of which this gives one. Any other record is one part. */
static inline void shape_triangles(const shapes *self, int lane, int part, int parts, triangle_sink sink) {
    mote_batch_kind kind = self->records.source->batch->kind;
    if (is_card(kind)) {
        card_triangles(self, lane, sink);
    } else if (kind == MOTE_BATCH_MESHES) {
        model_triangles(self, lane, part, parts, sink);
    } else {
        corner corners[4];
        for (int i = 0; i < 4; i++) {
            for (int value = 0; value < CORNER_VALUES; value++)
                corners[i].at[value] = lane_of(&self->pieces[i].at[value], lane);
        }
        emit_quadrilateral(corners, sink);
    }
}

#endif
