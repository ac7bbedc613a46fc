/* Painting a triangle, with perspective: for meshes, strips, and cards that lean far out of the picture's plane. */
#include "raster/paint.h"

typedef struct {
    const double *at[3];       /* its corners, in pixels */
    int left, top, height;     /* its box, in the canvas */
    int sides[2][TILE_HEIGHT]; /* where each row meets the edges that run down, and those that run up */

    /* Each value of a corner over w, and 1 / w, are what vary evenly. All are scaled to keep 1 / w near 1. */
    planes values[CORNER_VALUES], inverse_w;
    bool feathered[2], one_color, one_level;
    sampled_level level; /* if there is only one */
} triangle;

/* An edge is always followed downward, in the picture's own coordinates, so that two triangles that share it agree on
 * every pixel. */
static void trace_edge(triangle *self, const canvas *target, const double *from, const double *to) {
    bool rises = to[AT_Y] < from[AT_Y];
    const double *upper = rises ? to : from, *lower = rises ? from : to;
    int first = first_pixel(upper[AT_Y] - target->top, target->height);
    int end = first_pixel(lower[AT_Y] - target->top, target->height), width = target->width;
    if (first == end) return;
    double slope = (lower[AT_X] - upper[AT_X]) / (lower[AT_Y] - upper[AT_Y]);
    double x = upper[AT_X] - target->left, y = upper[AT_Y] - target->top - 0.5;
    for (int row = first; row < end; row++) self->sides[rises][row] = first_pixel(x + (row - y) * slope, width);
}

/* False if it covers no pixel of the canvas. */
static bool trace(triangle *self, const canvas *target) {
    const double *const *at = self->at;
    double low[2], high[2];
    for (int i = 0; i < 2; i++) {
        low[i] = lesser(lesser(at[0][i], at[1][i]), at[2][i]);
        high[i] = greater(greater(at[0][i], at[1][i]), at[2][i]);
    }
    self->left = first_pixel(low[0] - target->left, target->width);
    self->top = first_pixel(low[1] - target->top, target->height);
    self->height = first_pixel(high[1] - target->top, target->height) - self->top;
    if (self->height == 0 || first_pixel(high[0] - target->left, target->width) == self->left) return false;
    for (int i = 0; i < 3; i++) trace_edge(self, target, at[i], at[(i + 1) % 3]);
    return true;
}

/* `weights` are the planes of the second and third corners' shares: at the box's first pixel, across, and down. */
WIDE_INLINE planes plane_through(double weights[2][3], double first, double second, double third) {
    double terms[3];
    for (int i = 0; i < 3; i++) terms[i] = (second - first) * weights[0][i] + (third - first) * weights[1][i];
    return (planes){wide_set((float)(first + terms[0])), wide_set((float)terms[1]), wide_set((float)terms[2])};
}

static void find_what_varies(triangle *self) {
    const double *const *at = self->at;
    self->one_color = true;
    for (int i = AT_COLOR; i < AT_COLOR + 4; i++) self->one_color &= at[0][i] == at[1][i] && at[0][i] == at[2][i];
    for (int i = 0; i < 2; i++) {
        self->feathered[i] = at[0][AT_FEATHER + i] + at[1][AT_FEATHER + i] + at[2][AT_FEATHER + i] > 0;
    }
}

/* False if it has no area. */
static bool find_planes(triangle *self, const brush *tool) {
    const double *const *at = self->at;
    double second[2] = {at[1][AT_X] - at[0][AT_X], at[1][AT_Y] - at[0][AT_Y]};
    double third[2] = {at[2][AT_X] - at[0][AT_X], at[2][AT_Y] - at[0][AT_Y]};
    double area = second[0] * third[1] - second[1] * third[0];
    if (area == 0) return false;
    double x = tool->target->left + self->left + 0.5 - at[0][AT_X],
           y = tool->target->top + self->top + 0.5 - at[0][AT_Y];
    double inverse = 1 / area;
    double weights[2][3] = {{0, third[1] * inverse, -third[0] * inverse},
                            {0, -second[1] * inverse, second[0] * inverse}};
    for (int i = 0; i < 2; i++) weights[i][0] = weights[i][1] * x + weights[i][2] * y;

    double w = lens_w(tool->view, at[0][AT_Z]);
    double scales[2] = {w / lens_w(tool->view, at[1][AT_Z]), w / lens_w(tool->view, at[2][AT_Z])};
    self->inverse_w = plane_through(weights, 1, scales[0], scales[1]);
    for (int i = AT_Z; i < CORNER_VALUES; i++) {
        if (self->one_color && i >= AT_COLOR && i < AT_COLOR + 4) continue;
        self->values[i] = plane_through(weights, at[0][i], at[1][i] * scales[0], at[2][i] * scales[1]);
    }
    return true;
}

/* The level's number where the texture is at `uv`. */
WIDE_INLINE wide_int level_number(const triangle *self, const brush *tool, const wide uv[2], wide w) {
    wide densities[2];
    for (int i = 0; i < 2; i++) {
        const planes *value = &self->values[AT_U + i];
        wide scale = wide_mul(w, wide_set((float)(i ? tool->texture->height : tool->texture->width)));
        wide across = wide_sub(value->across, wide_mul(uv[i], self->inverse_w.across));
        wide down = wide_sub(value->down, wide_mul(uv[i], self->inverse_w.down));
        densities[i] = wide_mul(wide_square_length(across, down), wide_mul(scale, scale));
    }
    return choose_level(tool, wide_max(densities[0], densities[1]));
}

/* Most triangles have the same level at all three corners, and so need not choose one at each pixel. */
static void find_level(triangle *self, const triangle_style *style) {
    const brush *tool = style->tool;
    wide_int numbers[3];
    for (int i = 0; i < 3; i++) {
        const double *at = self->at[i];
        wide w = wide_set((float)(lens_w(tool->view, at[AT_Z]) / lens_w(tool->view, self->at[0][AT_Z])));
        numbers[i] = level_number(self, tool, (wide[]){wide_set((float)at[AT_U]), wide_set((float)at[AT_V])}, w);
    }
    self->one_level =
        wide_bits(wide_and(wide_int_equal(numbers[0], numbers[1]), wide_int_equal(numbers[0], numbers[2])));
    self->level = level_at(tool->texture, wide_int_set(style->cell), numbers[0]);
}

/* The pixels in hand. */
typedef struct {
    wide x, y, w;
} spot;

WIDE_INLINE wide value_at(const triangle *self, int value, const spot *here) {
    return wide_mul(plane_at(&self->values[value], here->x, here->y), here->w);
}

/* Beyond the edges the planes go on, to any value at all. */
WIDE_INLINE wide safe_channel(const brush *tool, int channel, wide value) {
    wide most = wide_set(channel < 3 ? tool->brightest : 1);
    return wide_mul(wide_clamp(value, wide_set(0), most), wide_set(1 / SAMPLE_ONE));
}

WIDE_INLINE void queue_texture(const triangle *self, const triangle_style *style, int run, const wide uv[2], wide w) {
    brush *tool = style->tool;
    sampled_level level = self->level;
    if (!self->one_level) level = level_at(tool->texture, wide_int_set(style->cell), level_number(self, tool, uv, w));
    wide back = wide_set(-TEXEL_STEPS / 2);
    queue_place(tool, run, &level, wide_mul_add(uv[0], level.spans[0], back), wide_mul_add(uv[1], level.spans[1], back),
                tool->material->nearest);
    tool->fades[run] = style->fade;
}

WIDE_INLINE void queue_run(const triangle *self, const triangle_style *style, float *pixels, const spot *here,
                           wide coverage) {
    brush *tool = style->tool;
    int run = tool->count;
    wide *color = brush_color(tool), uv[2] = {value_at(self, AT_U, here), value_at(self, AT_V, here)};
    tool->runs[run].pixels = pixels;
    tool->runs[run].color = color;
    if (!self->one_color) {
        for (int i = 0; i < 4; i++) color[i] = safe_channel(tool, i, value_at(self, AT_COLOR + i, here));
        tool->next_color++;
    }
    for (int i = 0; i < 2; i++) {
        if (!self->feathered[i]) continue;
        wide side = wide_div(wide_set(1), wide_max(value_at(self, AT_FEATHER + i, here), wide_set(1e-9F)));
        coverage = wide_mul(coverage, edge_coverage(uv[i], side));
    }
    if (tool->tests_depth) coverage = wide_mul(coverage, queue_depth(tool, run, pixels, value_at(self, AT_Z, here)));
    tool->coverage[run] = coverage;
    if (tool->texture->format != SHEET_SOLID) queue_texture(self, style, run, uv, here->w);
    if (++tool->count == QUEUE_RUNS) brush_flush(tool);
}

static void queue_rows(const triangle *self, const triangle_style *style) {
    brush *tool = style->tool;
    for (int i = 0; i < 4; i++)
        brush_color(tool)[i] = safe_channel(tool, i, wide_set((float)self->at[0][AT_COLOR + i]));
    bool queued = false;
    for (int row = self->top; row < self->top + self->height; row++) {
        int one = self->sides[0][row], other = self->sides[1][row];
        int start = one < other ? one : other, end = one < other ? other : one;
        for (int x = start; x < end; x += WIDTH, queued = true) {
            spot here = {wide_add(lane_numbers(), wide_set((float)(x - self->left))),
                         wide_set((float)(row - self->top))};
            here.w = wide_div(wide_set(1), plane_at(&self->inverse_w, here.x, here.y));
            wide inside = wide_keep(wide_less(here.x, wide_set((float)(end - self->left))), wide_set(1));
            queue_run(self, style, tool->target->rows[row].values + x, &here, inside);
        }
    }
    tool->next_color += self->one_color && queued;
}

void WIDE_NAME(mote_paint_triangle)(void *context, corner polygon[MOST_CORNERS]) {
    const triangle_style *style = context;
    const brush *tool = style->tool;
    int corners = lens_project(tool->view, polygon);
    for (int last = 2; last < corners; last++) {
        triangle self;
        self.at[0] = polygon[0].at, self.at[1] = polygon[last - 1].at, self.at[2] = polygon[last].at;
        if (!trace(&self, tool->target)) continue;
        find_what_varies(&self);
        if (!find_planes(&self, tool)) continue;
        if (tool->texture->format != SHEET_SOLID) find_level(&self, style);
        queue_rows(&self, style);
    }
}
