/* Painting a triangle, with perspective: for meshes, strips, and cards that lean far out of the picture's plane. */
#include "raster/triangle.h"
#include "raster/shade.h"

/* An edge is always followed downward, in the picture's own coordinates, so that two triangles that share it agree on
 * every sample. */
WIDE_INLINE void trace_edge(triangle *self, const canvas *target, const double *from, const double *to, int samples) {
    bool rises = to[AT_Y] < from[AT_Y];
    const double *upper = rises ? to : from, *lower = rises ? from : to;
    if (upper[AT_Y] == lower[AT_Y]) return;
    double slope = (lower[AT_X] - upper[AT_X]) / (lower[AT_Y] - upper[AT_Y]);
    for (int sample = 0; sample < samples; sample++) {
        double left = target->left, top = target->top;
        if (samples > 1) left += sample_offsets[sample][0], top += sample_offsets[sample][1];
        int first = first_pixel(upper[AT_Y] - top, target->height),
            end = first_pixel(lower[AT_Y] - top, target->height);
        double x = upper[AT_X] - left, y = upper[AT_Y] - top - 0.5;
        for (int row = first, width = target->width; row < end; row++) {
            self->sides[row][rises][sample] = first_pixel(x + (row - y) * slope, width);
        }
    }
}

/* False if it covers no pixel of the canvas. */
WIDE_INLINE bool trace(triangle *self, const canvas *target, int samples) {
    const double *const *at = self->at;
    double low[2], high[2], reach = samples > 1 ? SAMPLE_REACH : 0;
    for (int i = 0; i < 2; i++) {
        low[i] = lesser(lesser(at[0][i], at[1][i]), at[2][i]) - reach;
        high[i] = greater(greater(at[0][i], at[1][i]), at[2][i]) + reach;
    }
    self->left = first_pixel(low[0] - target->left, target->width);
    self->top = first_pixel(low[1] - target->top, target->height);
    self->height = first_pixel(high[1] - target->top, target->height) - self->top;
    if (self->height == 0 || first_pixel(high[0] - target->left, target->width) == self->left) return false;
    /* Only in the first and last rows can a sample pass above or below the triangle. */
    for (int i = 0; samples > 1 && i < 2; i++)
        memset(self->sides[self->top + i * (self->height - 1)], 0, sizeof *self->sides);
    for (int i = 0; i < 3; i++) trace_edge(self, target, at[i], at[(i + 1) % 3], samples);
    return true;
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
    double(*weights)[3] = self->weights;
    weights[0][1] = third[1] * inverse, weights[0][2] = -third[0] * inverse;
    weights[1][1] = -second[1] * inverse, weights[1][2] = second[0] * inverse;
    for (int i = 0; i < 2; i++) weights[i][0] = weights[i][1] * x + weights[i][2] * y;

    double w = lens_w(tool->view, at[0][AT_Z]);
    for (int i = 0; i < 2; i++) self->scales[i] = w / lens_w(tool->view, at[i + 1][AT_Z]);
    self->inverse_w = plane_through(self, 1, 1, 1);
    for (int i = AT_Z; i < CORNER_VALUES; i++) {
        if (self->one_color && i >= AT_COLOR && i < AT_COLOR + 4) continue;
        self->values[i] = plane_through(self, at[0][i], at[1][i], at[2][i]);
    }
    return true;
}

/* The level's number where the texture is at `uv`. */
WIDE_INLINE wide_int level_number(const triangle *self, const brush *tool, const wide uv[2], wide w) {
    wide densities[2];
    for (int i = 0; i < 2; i++) {
        wide scale = wide_mul(w, wide_set((float)(i ? tool->texture->height : tool->texture->width)));
        densities[i] = wide_mul(square_gradient(self, i, uv[i]), wide_mul(scale, scale));
    }
    return choose_level(tool->texture, tool->material->nearest, wide_max(densities[0], densities[1]));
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

/* Beyond the edges the planes go on, to any value at all. */
WIDE_INLINE wide safe_channel(const brush *tool, int channel, wide value) {
    wide most = wide_set(channel < 3 ? tool->brightest : 1);
    return wide_mul(wide_clamp(value, wide_set(0), most), wide_set(1 / SAMPLE_ONE));
}

WIDE_INLINE void queue_texture(const triangle *self, const triangle_style *style, int run, const wide uv[2], wide w) {
    brush *tool = style->tool;
    sampled_level level = self->level;
    if (!self->one_level) level = level_at(tool->texture, wide_int_set(style->cell), level_number(self, tool, uv, w));
    tap_at(&tool->taps[run], &level, place_in_level(&level, 0, uv[0]), place_in_level(&level, 1, uv[1]),
           tool->material->nearest, tool->material->repeats);
    tool->fades[run] = style->fade;
}

WIDE_INLINE void queue_run(const triangle *self, const triangle_style *style, const triangle_run *here) {
    brush *tool = style->tool;
    int run = tool->count;
    wide *color = brush_color(tool), coverage = here->coverage;
    tool->runs[run].pixels = here->pixels;
    tool->runs[run].color = color;
    if (!self->one_color) {
        for (int i = 0; i < 4; i++) color[i] = safe_channel(tool, i, value_at(self, AT_COLOR + i, &here->inner));
        tool->next_color++;
    }
    if (needs_depth(tool->out)) {
        coverage = wide_mul(coverage, queue_depth(tool, run, here->pixels, value_at(self, AT_Z, &here->inner)));
    }
    tool->coverage[run] = coverage;
    tool->samples[run] = here->samples;
    if (tool->texture->format != SHEET_SOLID) queue_texture(self, style, run, here->uv, here->center.w);
    if (++tool->count == QUEUE_RUNS) brush_flush(tool);
}

/* What a triangle covers of one row. Each range excludes its end. */
typedef struct {
    int starts[SAMPLES], ends[SAMPLES];
    int start, end;             /* the pixels with any sample in it */
    int whole_start, whole_end; /* and those with all */
} row_cover;

WIDE_INLINE row_cover cover_of(const triangle *self, int row, int samples) {
    row_cover cover = {.start = TILE_WIDTH, .whole_end = TILE_WIDTH};
    for (int i = 0; i < samples; i++) {
        int one = self->sides[row][0][i], other = self->sides[row][1][i], start = MIN(one, other),
            end = MAX(one, other);
        cover.starts[i] = start, cover.ends[i] = end;
        cover.start = MIN(cover.start, start < end ? start : TILE_WIDTH);
        cover.end = MAX(cover.end, start < end ? end : 0);
        cover.whole_start = MAX(cover.whole_start, start);
        cover.whole_end = MIN(cover.whole_end, end);
    }
    return cover;
}

WIDE_INLINE spot spot_at(const triangle *self, wide x, wide y) {
    return (spot){x, y, wide_div(wide_set(1), plane_at(&self->inverse_w, x, y))};
}

/* For a run at `x` in the canvas, which an edge may cross. */
WIDE_INLINE void find_samples(const triangle *self, const row_cover *cover, int x, triangle_run *here) {
    wide column = wide_add(lane_numbers(), wide_set((float)x)), count = wide_set(0), sums[2] = {count, count};
    here->samples = wide_int_set(0);
    for (int i = 0; i < SAMPLES; i++) {
        wide_int inside = wide_and_not(wide_less(column, wide_set((float)cover->ends[i])),
                                       wide_less(column, wide_set((float)cover->starts[i])));
        here->samples = wide_or(here->samples, wide_and(inside, wide_int_set(1 << i)));
        count = wide_add(count, wide_keep(inside, wide_set(1)));
        for (int axis = 0; axis < 2; axis++) {
            sums[axis] = wide_add(sums[axis], wide_keep(inside, wide_set(sample_offsets[i][axis])));
        }
    }
    wide share = wide_inverse(count);
    here->inner =
        spot_at(self, wide_mul_add(sums[0], share, here->center.x), wide_mul_add(sums[1], share, here->center.y));
}

/* `samples` is a constant. Returns whether there were any pixels. */
WIDE_INLINE bool paint_rows(const triangle *self, const triangle_style *style, int samples) {
    brush *tool = style->tool;
    bool any = false;
    for (int row = self->top; row < self->top + self->height; row++) {
        row_cover cover = cover_of(self, row, samples);
        for (int x = cover.start; x < cover.end; x += WIDTH, any = true) {
            triangle_run here;
            here.pixels = tool->target->rows[row].values + x;
            here.count = MIN(cover.end - x, WIDTH);
            here.center = here.inner = spot_at(self, wide_add(lane_numbers(), wide_set((float)(x - self->left))),
                                               wide_set((float)(row - self->top)));
            wide_int inside = wide_less(here.center.x, wide_set((float)(cover.end - self->left)));
            here.coverage = wide_keep(inside, wide_set(1));
            here.samples = wide_and(inside, wide_int_set(ALL_SAMPLES));
            if (samples > 1 && (x < cover.whole_start || x + here.count > cover.whole_end)) {
                find_samples(self, &cover, x, &here);
            }
            for (int i = 0; i < 2; i++) {
                here.uv[i] = value_at(self, AT_U + i, &here.center);
                if (!self->feathered[i]) continue;
                wide feather = wide_max(value_at(self, AT_FEATHER + i, &here.center), wide_set(1e-9F));
                here.coverage = wide_mul(here.coverage, edge_coverage(here.uv[i], wide_div(wide_set(1), feather)));
            }
            if (tool->shader) {
                const triangle_run copy = here; /* so that the other branch can keep it in registers */
                WIDE_NAME(mote_shade_run)(tool->shader, self, &copy);
            } else {
                queue_run(self, style, &here);
            }
        }
    }
    return any;
}

static void begin_unshaded(triangle *self, const triangle_style *style) {
    brush *tool = style->tool;
    if (tool->texture->format != SHEET_SOLID) find_level(self, style);
    wide *color = brush_color(tool);
    for (int i = 0; i < 4; i++) color[i] = safe_channel(tool, i, wide_set((float)self->at[0][AT_COLOR + i]));
    color[4] = wide_set(style->weight * (1 / SAMPLE_ONE));
}

void WIDE_NAME(mote_paint_triangle)(void *context, corner polygon[MOST_CORNERS]) {
    const triangle_style *style = context;
    brush *tool = style->tool;
    if (tool->shader) WIDE_NAME(mote_shade_face)(tool->shader, polygon);
    int corners = lens_project(tool->view, polygon);
    for (int last = 2; last < corners; last++) {
        triangle self;
        self.at[0] = polygon[0].at, self.at[1] = polygon[last - 1].at, self.at[2] = polygon[last].at;
        if (!(tool->smooths ? trace(&self, tool->target, SAMPLES) : trace(&self, tool->target, 1))) continue;
        find_what_varies(&self);
        if (!find_planes(&self, tool)) continue;
        tool->shader ? WIDE_NAME(mote_shade_triangle)(tool->shader, &self) : begin_unshaded(&self, style);
        bool any = tool->smooths ? paint_rows(&self, style, SAMPLES) : paint_rows(&self, style, 1);
        tool->next_color += self.one_color && any;
    }
}
