/* Records of any kind as triangles in eye space. */
#ifndef MOTE_GEOMETRY_SHAPES_H
#define MOTE_GEOMETRY_SHAPES_H

#include "geometry/cards.h"

/* Hears one triangle in the first three corners, and may change them all. */
typedef struct {
    void (*take)(void *context, corner polygon[MOST_CORNERS]);
    void *context;
} triangle_sink;

typedef struct {
    wide center[3], axes[3][3]; /* in eye space */
    wide inverse_lengths[3];    /* of the axes in the scene: a normal is scaled by these, then turned */
} models;

typedef struct {
    wide at[CORNER_VALUES];
} wide_corner;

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

/* The two corners depend on the end alone, so pieces that share it leave no gap. */
static inline void strip_ends_read(wide_corner corners[2], const record_lanes *records, size_t end) {
    const lens *view = records->source->view;
    wide place[3], side[3], pixels[2], zero = wide_set(0), half = wide_set(0.5F);
    read_place(records, end + offsetof(struct mote_segment_end, position), place);
    read_direction(records, end + offsetof(struct mote_segment_end, side), side);
    lens_foreshorten(view, place, side, pixels);
    drawn_sides width;
    sides_make(&width, (wide[]){wide_add(pixels[0], pixels[0]), wide_add(pixels[1], pixels[1])},
               records->source->feathered ? FLT_MAX : 0);

    wide *shared = corners[0].at;
    read_color(records, end + offsetof(struct mote_segment_end, color), width.dim, &shared[AT_COLOR]);
    shared[AT_U] = wide_div(low_half(read_word(records, end + offsetof(struct mote_segment_end, u))), wide_set(65535));
    shared[AT_FEATHER] = zero;
    shared[AT_FEATHER + 1] = width.feather;
    for (int i = 0; i < 2; i++) {
        wide *at = corners[i].at, sign = wide_set(i ? -1 : 1);
        for (int value = AT_U; i && value < CORNER_VALUES; value++) at[value] = shared[value];
        for (int axis = 0; axis < 3; axis++) at[axis] = wide_mul_add(side[axis], sign, place[axis]);
        wide outward = wide_mul(lens_wide_w(view, at[AT_Z]), sign);
        for (int axis = 0; axis < 2; axis++) at[axis] = wide_mul_add(width.push[axis], outward, at[axis]);
        at[AT_V] = wide_sub(half, wide_mul(sign, wide_mul_add(width.feather, half, half)));
    }
}

static inline void models_read(models *self, const record_lanes *records) {
    read_place(records, offsetof(mote_model, position), self->center);
    for (size_t i = 0; i < 3; i++) {
        wide axis[3];
        read_vector(records, offsetof(mote_model, axes) + i * sizeof(float[3]), axis);
        lens_direction(records->source->view, axis, self->axes[i]);
        self->inverse_lengths[i] = wide_inverse(wide_sqrt(wide_dot(axis, axis)));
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
    if (source->batch->kind == MOTE_BATCH_MESHES) {
        models_read(&self->models, &self->records);
    } else {
        strip_ends_read(&self->pieces[0], &self->records, 0);
        strip_ends_read(&self->pieces[2], &self->records, sizeof(struct mote_segment_end));
    }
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

static inline void model_corner(const shapes *self, int lane, const mote_mesh_vertex *vertex, corner *point) {
    const models *model = &self->models;
    double normal[3], facing = 0, shading = self->records.source->batch->material->shading;
    for (int i = 0; i < 3; i++) {
        double place = lane_of(&model->center[i], lane), inverse_length = lane_of(&model->inverse_lengths[i], lane);
        for (int axis = 0; axis < 3; axis++)
            place += (double)lane_of(&model->axes[axis][i], lane) * vertex->position[axis];
        point->at[i] = place;
        normal[i] = vertex->normal[i] * inverse_length;
        facing += normal[i] * lane_of(&model->axes[i][2], lane) * inverse_length;
    }
    double length = sqrt(dot(normal, normal));
    double light = length > 0 ? 1 - shading * (1 - fabs(facing) / length) : 1;
    for (int i = 0; i < 4; i++) point->at[AT_COLOR + i] = lane_of(&self->color[i], lane) * (i < 3 ? light : 1);
    for (int i = 0; i < 2; i++) point->at[AT_U + i] = vertex->uv[i], point->at[AT_FEATHER + i] = 0;
}

static inline void model_triangles(const shapes *self, int lane, int part, int parts, triangle_sink sink) {
    const mote_mesh *mesh = self->records.source->batch->material->mesh;
    int64_t total = mesh->index_count / 3, end = total * (part + 1) / parts;
    corner polygon[MOST_CORNERS];
    for (int64_t triangle = total * part / parts; triangle < end; triangle++) {
        const uint32_t *indices = mesh->indices + triangle * 3;
        int count = 0;
        for (; count < 3 && indices[count] < (uint32_t)mesh->vertex_count; count++) {
            model_corner(self, lane, &mesh->vertices[indices[count]], &polygon[count]);
        }
        if (count == 3) emit_triangle(polygon, sink);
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
