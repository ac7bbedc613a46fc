/* The inputs that vary over a triangle. */
#include "raster/shade.h"

static mote_batch_kind kind_of(const shading *self) {
    return self->page.batch->source.batch->kind;
}

/* One of the scene's components of a vector that lies along eye space's axes. */
static double in_scene(const shading *self, const double vector[3], int axis) {
    return vector[0] * self->axes[0][axis] + vector[1] * self->axes[1][axis] + vector[2] * self->axes[2][axis];
}

/* Sets three of the record's inputs to a vector's direction, or to that of `otherwise` if it has none. */
static void set_direction(shading *self, int input, const double vector[3], const double otherwise[3]) {
    double length = sqrt(dot(vector, vector));
    if (!(length > 0 && is_finite(length))) vector = otherwise, length = 1;
    for (int axis = 0; axis < 3; axis++)
        self->page.record[input + axis] = (float)(in_scene(self, vector, axis) / length);
}

void WIDE_NAME(mote_shade_face)(shading *self, const corner face[3]) {
    if (is_card(kind_of(self)) || !self->reads_directions) return;
    const lens *view = self->page.batch->source.view;
    double edges[2][AT_V + 1], right[3], up[3], normal[3];
    for (int edge = 0; edge < 2; edge++) {
        for (int i = 0; i <= AT_V; i++) edges[edge][i] = face[edge + 1].at[i] - face[0].at[i];
        for (int i = 0; i < 2; i++) edges[edge][i] /= view->scale[i];
    }
    const double *first = edges[0], *second = edges[1];
    double turn = first[AT_U] * second[AT_V] - second[AT_U] * first[AT_V];
    for (int i = 0; i < 3; i++) {
        right[i] = (first[i] * second[AT_V] - second[i] * first[AT_V]) * turn;
        up[i] = (first[i] * second[AT_U] - second[i] * first[AT_U]) * turn;
    }
    self->looks_away = !faces_camera(view, face);
    self->looks_away ? cross(second, first, normal) : cross(first, second, normal);
    set_direction(self, PIXEL_RIGHT, right, (double[]){1, 0, 0});
    set_direction(self, PIXEL_UP, up, (double[]){0, -1, 0});
    set_direction(self, PIXEL_NORMAL, normal, (double[]){0, 0, -1});
}

static bool is_among(int index, int first, int count) {
    return index >= first && index < first + count;
}

/* `at` is a corner on the screen. */
static double corner_input(const shading *self, const double *at, int index) {
    const lens *view = self->page.batch->source.view;
    double own = self->page.record[index];
    if (is_among(index, PIXEL_UV, 2)) return at[AT_U + index - PIXEL_UV];
    if (is_among(index, PIXEL_POINT, 3)) {
        double eye[3] = {0, 0, at[AT_Z]};
        for (int i = 0; i < 2; i++) eye[i] = (at[i] - view->half[i]) * lens_w(view, at[AT_Z]) / view->scale[i];
        return view->origin[index - PIXEL_POINT] + in_scene(self, eye, index - PIXEL_POINT);
    }
    if (kind_of(self) == MOTE_BATCH_MESHES && is_among(index, PIXEL_NORMAL, 3)) {
        return in_scene(self, at + AT_NORMAL, index - PIXEL_NORMAL) * (self->looks_away ? -1 : 1);
    }
    if (kind_of(self) == MOTE_BATCH_STRIPS && (is_among(index, PIXEL_COLOR, 4) || index >= PIXEL_CHANNELS)) {
        return own + (self->far_end[index] - own) * at[AT_END];
    }
    return own;
}

static void spread_input(const shading *self, const triangle *shape, int index, varying *to) {
    if (is_among(index, PIXEL_FOOTPRINT, 2)) {
        to->how = FROM_GRADIENT;
        return;
    }
    double values[3];
    for (int i = 0; i < 3; i++) values[i] = corner_input(self, shape->at[i], index);
    if (values[0] == values[1] && values[0] == values[2]) {
        to->how = SAME_ALL_OVER;
        to->plane.at = wide_set((float)values[0]);
        return;
    }
    to->how = is_among(index, PIXEL_UV, 2) || is_among(index, PIXEL_POINT, 3) ? AT_CENTER : AT_INNER;
    to->plane = plane_through(shape, values[0], values[1], values[2]);
}

void WIDE_NAME(mote_shade_triangle)(shading *self, const triangle *shape) {
    const pixel_page *page = &self->page;
    for (int i = 0; i < page->lane_count; i++) spread_input(self, shape, page->lanes[i].index, &self->lanes[i]);
    if (page->out->blend == MOTE_BLEND_OPAQUE) spread_input(self, shape, PIXEL_COLOR + 3, &self->alpha);
}

WIDE_INLINE wide input_at(const varying *input, int index, const triangle *shape, const triangle_run *here) {
    switch (input->how) {
    case SAME_ALL_OVER: return input->plane.at;
    case AT_CENTER: return plane_at_spot(&input->plane, &here->center);
    case AT_INNER: return plane_at_spot(&input->plane, &here->inner);
    case FROM_GRADIENT: break;
    }
    int axis = index != PIXEL_FOOTPRINT;
    return wide_mul(wide_sqrt(square_gradient(shape, axis, here->uv[axis])), wide_abs(here->center.w));
}

void WIDE_NAME(mote_shade_run)(shading *self, const triangle *shape, const triangle_run *here) {
    pixel_page *page = &self->page;
    fragments *out = page->out;
    int at = page_add_run(page, here->pixels, here->count);
    for (int i = 0; i < page->lane_count; i++) {
        wide_store(page->lanes[i].numbers + at, input_at(&self->lanes[i], page->lanes[i].index, shape, here));
    }
    wide dim = wide_set(self->dim);
    if (kind_of(self) == MOTE_BATCH_STRIPS) {
        dim = within_one(shape->one_color ? wide_set((float)shape->at[0][AT_DIM])
                                          : value_at(shape, AT_DIM, &here->inner));
    }
    wide_store(page->coverage + at, wide_mul(here->coverage, dim));
    if (needs_depth(out)) wide_store(out->depths + at, value_at(shape, AT_Z, &here->inner));
    if (out->has_samples) wide_int_store(out->samples + at, here->samples);
    if (out->blend == MOTE_BLEND_OPAQUE) {
        wide_store(page->alphas + at, input_at(&self->alpha, PIXEL_COLOR + 3, shape, here));
    }
}
