#include "mote/triangles.h"

#include "geometry/shapes.h"
#include "mote/shader.h"

enum { DEFAULT_HEIGHT = 720, MOST_TILES = 256 };

typedef struct {
    lens view;
    mote_triangle_options options;
    const mote_material *material;
    cell_pairs cells;
    mote_vertex *vertices;
    size_t count, capacity;
} expansion;

/* A host's sampler does not stop at a cell's edge, so in a sheet the corners move in by half a texel. */
static void place_in_cell(const mote_material *material, int cell, const corner *point, float uv[2]) {
    const mote_texture *texture = material->texture;
    int cells[2] = {texture->columns, texture->rows}, sides[2] = {texture->image.width, texture->image.height};
    int first[2] = {cell % texture->columns, cell / texture->columns};
    for (int i = 0; i < 2; i++) {
        double inset = cells[i] > 1 && !material->nearest ? 0.5 * cells[i] / sides[i] : 0;
        uv[i] = (float)((first[i] + inset + held(point->at[AT_U + i], 0, 1) * (1 - 2 * inset)) / cells[i]);
    }
}

static void write_color(const expansion *self, const double color[4], uint8_t bytes[4]) {
    double alpha = color[3];
    if (self->options.straight && alpha == 0) alpha = lesser(greater(greater(color[0], color[1]), color[2]), 1);
    bool opaque = self->material->blend == MOTE_BLEND_OPAQUE;
    double scale = (self->options.straight || opaque) && alpha > 0 ? 1 / alpha : 1;
    for (int i = 0; i < 3; i++) bytes[i] = (uint8_t)(held(color[i] * scale, 0, 1) * 255 + 0.5);
    bytes[3] = (uint8_t)(held(opaque && alpha > 0 ? 1 : alpha, 0, 1) * 255 + 0.5);
}

static mote_vertex make_vertex(const expansion *self, const corner *point) {
    const lens *view = &self->view;
    mote_vertex vertex = {.fade = lane_of(&self->cells.fade, 0)};
    /* The lens's rows are perpendicular, so dividing by their squared lengths undoes them. */
    double along[3] = {point->at[AT_X] / ((double)view->scale[0] * view->scale[0]),
                       point->at[AT_Y] / ((double)view->scale[1] * view->scale[1]), point->at[AT_Z]};
    for (int i = 0; i < 3; i++) {
        double place = view->origin[i] + dot(along, (double[]){view->rows[0][i], view->rows[1][i], view->rows[2][i]});
        vertex.position[i] = (float)held(self->options.projected ? point->at[i] : place, -FLT_MAX, FLT_MAX);
    }
    write_color(self, &point->at[AT_COLOR], vertex.color);
    place_in_cell(self->material, int_lane_of(&self->cells.cells[0], 0), point, vertex.uv);
    place_in_cell(self->material, int_lane_of(&self->cells.cells[1], 0), point, vertex.next_uv);
    return vertex;
}

static void write_triangle(void *context, corner polygon[MOST_CORNERS]) {
    expansion *self = context;
    int corners = self->options.projected ? lens_project(&self->view, polygon) : 3;
    for (int last = 2; last < corners; last++, self->count += 3) {
        if (self->count + 3 > self->capacity) continue;
        self->vertices[self->count] = make_vertex(self, &polygon[0]);
        self->vertices[self->count + 1] = make_vertex(self, &polygon[last - 1]);
        self->vertices[self->count + 2] = make_vertex(self, &polygon[last]);
    }
}

/* Writes the part of a triangle that lies in one repeat of the texture, with its coordinates within that repeat. */
static void write_tile(expansion *self, const corner triangle[3], const double tile[2]) {
    corner polygon[MOST_CORNERS];
    int count = 3;
    memcpy(polygon, triangle, 3 * sizeof *polygon);
    for (int i = 0; i < 6; i++) polygon[i / 2].at[AT_U + i % 2] -= tile[i % 2];
    for (int edge = 0; edge < 4; edge++) {
        double margins[MOST_CORNERS];
        for (int i = 0; i < count; i++) {
            double at = polygon[i].at[AT_U + edge / 2];
            margins[i] = edge % 2 ? 1 - at : at;
        }
        count = cut_polygon(polygon, count, margins);
    }
    for (int last = 2; last < count; last++)
        write_triangle(self, (corner[MOST_CORNERS]){polygon[0], polygon[last - 1], polygon[last]});
}

/* A host's sampler cannot repeat within a cell, and some cannot repeat at all, so a triangle is cut where it does. */
static void write_tiled_triangle(void *context, corner polygon[MOST_CORNERS]) {
    double first[2], counts[2];
    for (int i = 0; i < 2; i++) {
        double a = polygon[0].at[AT_U + i], b = polygon[1].at[AT_U + i], c = polygon[2].at[AT_U + i];
        first[i] = floor(lesser(lesser(a, b), c));
        counts[i] = greater(-floor(-greater(greater(a, b), c)) - first[i], 1);
    }
    if (!(counts[0] * counts[1] <= MOST_TILES)) {
        write_triangle(context, polygon);
        return;
    }
    for (int row = 0; row < (int)counts[1]; row++) {
        for (int column = 0; column < (int)counts[0]; column++)
            write_tile(context, polygon, (double[]){first[0] + column, first[1] + row});
    }
}

size_t mote_frame_triangles(const mote_frame *frame, int batch, const mote_triangle_options *options,
                            mote_vertex *vertices, size_t capacity) {
    if (!frame || !frame->batches || batch < 0 || batch >= frame->batch_count) return 0;
    const mote_batch *chosen = &frame->batches[batch];
    if (!record_size(chosen->kind) || batch_fault(frame, chosen)) return 0;
    /* What only bends the picture behind it is nearest to nothing. */
    if (chosen->material->shader && chosen->material->shader->refracts) return 0;

    expansion self = {.material = chosen->material, .vertices = vertices, .capacity = vertices ? capacity : 0};
    if (options) self.options = *options;
    float height = (float)(self.options.height > 0 ? self.options.height : DEFAULT_HEIGHT);
    float width = self.options.width > 0 ? (float)self.options.width : height * frame->view.aspect;
    if (!lens_make(&self.view, &frame->view, width, height)) return 0;

    record_source source = {&self.view, chosen, (const char *)frame->records + chosen->offset, .feathered = false};
    float cell_count = (float)self.material->texture->columns * (float)self.material->texture->rows;
    for (int index = 0; index < chosen->count; index++) {
        shapes shape;
        if (!shapes_read(&shape, &source, wide_int_set(index))) continue;
        shapes_read_color(&shape);
        self.cells = read_cells(&shape.records, cell_count);
        shape_triangles(&shape, 0, 0, 1,
                        (triangle_sink){self.material->repeats ? write_tiled_triangle : write_triangle, &self});
    }
    return self.count;
}
