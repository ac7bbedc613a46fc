/* From the scene to a picture's pixels. src/geometry is headers alone, so that the core's triangle expansion and the
 * CPU renderer share it without the core exporting it. Records are placed WIDTH at a time; triangles are cut one at a
 * time and in doubles, since a corner can be very far outside the view.
 *
 * In eye space z is the depth, and x and y run right and down from the picture's centre, scaled so that x / w and
 * y / w are pixels. w is the depth, or 1 in a parallel view. */
#ifndef MOTE_GEOMETRY_LENS_H
#define MOTE_GEOMETRY_LENS_H

#include "geometry/numbers.h"
#include "mote/frame.h"

typedef struct {
    float origin[3];
    float rows[3][3]; /* take a direction in the scene to eye space */
    float scale[2];   /* of eye space's x and y, for one unit in the scene */
    float half[2];    /* half the picture's width and height in pixels */
    float near_plane, far_plane;
    bool parallel;
} lens;

/* What a corner of a triangle holds. A feather is the width of the soft edge in u or in v, or 0 for a hard one. */
enum { AT_X, AT_Y, AT_Z, AT_U, AT_V, AT_COLOR, AT_FEATHER = AT_COLOR + 4, CORNER_VALUES = AT_FEATHER + 2 };

/* For a renderer that runs the material's shader, these take the colour's place. A model's corner has its normal, one
 * unit long, along eye space's axes but not stretched as they are. A strip's has 0 or 1 for its end of the piece, and
 * the share of its light that it keeps on being widened. */
enum { AT_NORMAL = AT_COLOR, AT_END = AT_COLOR, AT_DIM };

typedef struct {
    double at[CORNER_VALUES];
} corner;

enum { CLIP_PLANES = 6, MOST_CORNERS = 3 + CLIP_PLANES };

/* False if the view shows nothing: it has no size, or is not a number. */
static inline bool lens_make(lens *self, const mote_view *view, float width, float height) {
    *self = (lens){.half = {width / 2, height / 2}, .parallel = view->parallel};
    if (!(view->half_height > 0 && view->aspect > 0)) return false;
    self->scale[0] = self->half[0] / view->aspect / view->half_height;
    self->scale[1] = self->half[1] / view->half_height;
    self->near_plane = (float)greater(view->near_plane, view->parallel ? -FLT_MAX : 1e-6);
    self->far_plane = (float)lesser(view->far_plane, FLT_MAX);
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        self->origin[i] = view->position[i];
        self->rows[0][i] = view->right[i] * self->scale[0];
        self->rows[1][i] = view->up[i] * -self->scale[1];
        self->rows[2][i] = view->forward[i];
        sum += (double)self->origin[i] + self->rows[0][i] + self->rows[1][i] + self->rows[2][i];
    }
    return is_finite(sum) && self->scale[0] > 0 && self->scale[1] > 0;
}

static inline double lens_w(const lens *self, double depth) {
    return self->parallel ? 1 : depth;
}

WIDE_INLINE wide lens_wide_w(const lens *self, wide depth) {
    return self->parallel ? wide_set(1) : depth;
}

WIDE_INLINE void lens_direction(const lens *self, const wide direction[3], wide eye[3]) {
    for (int i = 0; i < 3; i++) {
        const float *row = self->rows[i];
        eye[i] = wide_dot(direction, (wide[]){wide_set(row[0]), wide_set(row[1]), wide_set(row[2])});
    }
}

WIDE_INLINE void lens_place(const lens *self, const wide place[3], wide eye[3]) {
    wide offset[3];
    for (int i = 0; i < 3; i++) offset[i] = wide_sub(place[i], wide_set(self->origin[i]));
    lens_direction(self, offset, eye);
}

/* How `side` looks at `place`, both in eye space: as a vector in pixels. */
WIDE_INLINE void lens_foreshorten(const lens *self, const wide place[3], const wide side[3], wide pixels[2]) {
    wide inverse = wide_div(wide_set(1), lens_wide_w(self, wide_max(place[2], wide_set(self->near_plane))));
    wide share = wide_mul(lens_wide_w(self, place[2]), inverse);
    wide slope = self->parallel ? wide_set(0) : wide_mul(side[2], inverse);
    for (int i = 0; i < 2; i++) {
        pixels[i] = wide_mul(wide_sub(wide_mul(side[i], share), wide_mul(place[i], slope)), inverse);
    }
}

/* Not negative on the side of each of the view's planes that shows. */
static inline double lens_margin(const lens *self, const corner *point, int plane) {
    double depth = point->at[AT_Z];
    if (plane == 0) return depth - self->near_plane;
    if (plane == 1) return self->far_plane - depth;
    double across = point->at[plane / 2 - 1];
    return self->half[plane / 2 - 1] * lens_w(self, depth) + (plane % 2 ? across : -across);
}

/* Keeps the part of a convex polygon where a measure, which is given for each corner, is not negative. */
static inline int cut_polygon(corner polygon[MOST_CORNERS], int count, const double *measures) {
    corner kept[MOST_CORNERS + 1];
    int kept_count = 0;
    for (int i = 0; i < count && kept_count < MOST_CORNERS; i++) {
        const corner *ends[2] = {&polygon[i], &polygon[(i + 1) % count]};
        double margins[2] = {measures[i], measures[(i + 1) % count]};
        if (margins[0] >= 0) kept[kept_count++] = *ends[0];
        if ((margins[0] >= 0) == (margins[1] >= 0)) continue;
        /* Always from the inside out, so that triangles that share the edge cut it at the same point. */
        int in = margins[0] < 0, out = !in;
        double t = margins[in] / (margins[in] - margins[out]);
        for (int value = 0; value < CORNER_VALUES; value++) {
            kept[kept_count].at[value] = ends[in]->at[value] + (ends[out]->at[value] - ends[in]->at[value]) * t;
        }
        kept_count++;
    }
    if (kept_count > MOST_CORNERS) kept_count = MOST_CORNERS;
    memcpy(polygon, kept, (size_t)kept_count * sizeof(corner));
    return kept_count;
}

/* Keeps the part that is inside one of the view's planes. */
static inline int lens_cut(const lens *self, int plane, corner polygon[MOST_CORNERS], int count) {
    double margins[MOST_CORNERS];
    for (int i = 0; i < count; i++) margins[i] = lens_margin(self, &polygon[i], plane);
    return cut_polygon(polygon, count, margins);
}

/* Cuts the triangle in the first three corners to the view, and turns x and y to pixels from the picture's top left.
 * Returns how many corners the convex polygon that is left has. */
static inline int lens_project(const lens *self, corner polygon[MOST_CORNERS]) {
    unsigned any_outside = 0, all_outside = ~0U;
    for (int i = 0; i < 3; i++) {
        unsigned outside = 0;
        for (int plane = 0; plane < CLIP_PLANES; plane++) {
            outside |= (unsigned)(lens_margin(self, &polygon[i], plane) < 0) << plane;
        }
        any_outside |= outside;
        all_outside &= outside;
    }
    int count = all_outside ? 0 : 3;
    for (int plane = 0; any_outside >> plane; plane++) {
        if (any_outside >> plane & 1) count = lens_cut(self, plane, polygon, count);
    }
    for (int i = 0; i < count; i++) {
        double *at = polygon[i].at;
        at[AT_Z] = greater(at[AT_Z], self->near_plane);
        double inverse = 1 / lens_w(self, at[AT_Z]);
        for (int axis = 0; axis < 2; axis++) {
            at[axis] = held(self->half[axis] + at[axis] * inverse, 0, 2 * self->half[axis]);
        }
    }
    return count;
}

#endif
