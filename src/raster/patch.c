/* Painting a parallelogram that lies flat in the picture, as nearly every particle does. It has one colour and one mip
 * level, and only the pixels inside the hull of its texture are visited. */
#include "raster/shade.h"

/* An edge that runs exactly through pixels' centres is tested this many pixels to their lower right, which settles
 * the tie by the top-left rule. */
#define NUDGE (1.0 / 1024)

typedef struct {
    int left, top, width, height; /* its box, in the canvas */
    plane uv[2], depth;
    float side_pixels[2]; /* for the coverage of a feathered side; 0 for a hard one */
    float color[4];       /* over SAMPLE_ONE */
    int level;
    int32_t starts[TILE_HEIGHT + OVERHANG], ends[TILE_HEIGHT + OVERHANG]; /* of each row's pixels, within the box */
} patch;

/* False if it covers no pixel of the canvas. */
static bool place(patch *self, const brush *tool, const card *shape) {
    const canvas *target = tool->target;
    double center[2], reach[2];
    patch_extent(shape, tool->view, center, reach);
    center[0] -= target->left, center[1] -= target->top;
    self->left = first_pixel(center[0] - reach[0] - NUDGE, target->width);
    self->top = first_pixel(center[1] - reach[1] - NUDGE, target->height);
    self->width = first_pixel(center[0] + reach[0], target->width) - self->left;
    self->height = first_pixel(center[1] + reach[1], target->height) - self->top;

    const double *across = shape->sides[0].pixels, *down = shape->sides[1].pixels;
    double area = across[0] * down[1] - across[1] * down[0];
    if (self->width <= 0 || self->height <= 0 || !(fabs(area) > 1e-6)) return false;
    double inverse = 1 / area, x = self->left + 0.5 - center[0], y = self->top + 0.5 - center[1];
    double slopes[2][2] = {{down[1] * inverse, -down[0] * inverse}, {-across[1] * inverse, across[0] * inverse}};
    double depth[3] = {shape->center[2], 0, 0};
    for (int i = 0; i < 2; i++) {
        double offset = slopes[i][0] * x + slopes[i][1] * y, deepening = shape->axes[i][2];
        self->uv[i] = (plane){(float)(0.5 + offset), (float)slopes[i][0], (float)slopes[i][1]};
        self->side_pixels[i] = shape->sides[i].feather > 0 ? (float)(1 / shape->sides[i].feather) : 0;
        depth[0] += deepening * offset, depth[1] += deepening * slopes[i][0], depth[2] += deepening * slopes[i][1];
    }
    self->depth = (plane){(float)depth[0], (float)depth[1], (float)depth[2]};
    return true;
}

static int choose_level(const patch *self, const brush *tool) {
    if (tool->material->nearest) return 0;
    float sides[2] = {(float)tool->texture->width, (float)tool->texture->height}, density = 0;
    for (int i = 0; i < 2; i++) {
        float across = self->uv[i].across * sides[i], down = self->uv[i].down * sides[i];
        float square = across * across + down * down;
        density = square > density ? square : density;
    }
    int32_t levels[WIDTH];
    wide_int_store(levels, level_for(wide_set(density), tool->texture->levels));
    return levels[0];
}

/* The part of the plane of u and v that can show. */
static hull visible_hull(const patch *self, const brush *tool, const card *shape) {
    if (self->side_pixels[0] > 0 || self->side_pixels[1] > 0) {
        float u = (float)shape->sides[0].feather / 2, v = (float)shape->sides[1].feather / 2;
        return (hull){{-u, -v, -4, -4}, {1 + u, 1 + v, 4, 4}};
    }
    const hull *hulls = tool->texture->hulls + self->level;
    hull found = hulls[(size_t)tool->cells.cells[0] * (size_t)tool->texture->levels];
    if (tool->cells.fade == 0) return found;
    const hull *next = &hulls[(size_t)tool->cells.cells[1] * (size_t)tool->texture->levels];
    for (int i = 0; i < HULL_AXES; i++) {
        found.low[i] = (float)lesser(found.low[i], next->low[i]);
        found.high[i] = (float)greater(found.high[i], next->high[i]);
    }
    return found;
}

/* Each pair of the hull's sides lets a row through from one x to another. This finds them for WIDTH rows at once. */
static void find_spans(patch *self, const hull *visible) {
    plane u = self->uv[0], v = self->uv[1];
    plane axes[HULL_AXES] = {
        u, v, {u.at + v.at, u.across + v.across, u.down + v.down}, {u.at - v.at, u.across - v.across, u.down - v.down}};
    float enter[HULL_AXES], leave[HULL_AXES], slope[HULL_AXES];
    for (int i = 0; i < HULL_AXES; i++) {
        float at = axes[i].at + (axes[i].across + axes[i].down) * (float)NUDGE;
        float inverse = 1 / (fabsf(axes[i].across) > 1e-20F ? axes[i].across : 1e-20F);
        float low = (visible->low[i] - at) * inverse, high = (visible->high[i] - at) * inverse;
        enter[i] = low < high ? low : high;
        leave[i] = low > high ? low : high;
        slope[i] = -axes[i].down * inverse;
    }
    wide zero = wide_set(0), width = wide_set((float)self->width);
    for (int row = 0; row < self->height; row += WIDTH) {
        wide y = wide_add(lane_numbers(), wide_set((float)row)), start = zero, end = width;
        for (int i = 0; i < HULL_AXES; i++) {
            wide shift = wide_mul(y, wide_set(slope[i]));
            start = wide_max(wide_add(shift, wide_set(enter[i])), start);
            end = wide_min(wide_add(shift, wide_set(leave[i])), end);
        }
        /* Rounds up. */
        wide_int whole = wide_int_set(self->width);
        wide_int_store(self->starts + row, wide_int_sub(whole, wide_truncate(wide_max(wide_sub(width, start), zero))));
        wide_int_store(self->ends + row, wide_int_sub(whole, wide_truncate(wide_min(wide_sub(width, end), width))));
    }
}

/* From u or v to a place in a level that is `side` texels across. */
WIDE_INLINE plane texel_plane(plane from, int side) {
    float steps = (float)side * TEXEL_STEPS;
    return (plane){from.at * steps - TEXEL_STEPS / 2, from.across * steps, from.down * steps};
}

WIDE_INLINE wide patch_coverage(const patch *self, wide x, wide y) {
    wide coverage = wide_set(1);
    for (int i = 0; i < 2; i++) {
        if (self->side_pixels[i] == 0) continue;
        coverage = wide_mul(coverage, edge_coverage(plane_at(self->uv[i], x, y), wide_set(self->side_pixels[i])));
    }
    return coverage;
}

/* `format` and `plain` are constants, so that each combination compiles to a loop of its own. A plain patch needs
 * only a sample, a product and a blend. */
WIDE_INLINE void fill(const patch *self, const brush *tool, sheet_format format, bool plain) {
    const shader style = shader_make(tool);
    int width = level_side(tool->texture->width, self->level), height = level_side(tool->texture->height, self->level);
    const sampled_level level =
        level_make(wide_int_set(tool->texture->offsets[self->level]), wide_set((float)width), wide_set((float)height));
    const plane across = texel_plane(self->uv[0], width), down = texel_plane(self->uv[1], height);
    const int left = self->left, rows = self->height;
    fragments pixels = {tool->target->rows + self->top, .color = {wide_set(self->color[0]), wide_set(self->color[1]),
                                                                  wide_set(self->color[2]), wide_set(self->color[3])}};
    for (int row = 0; row < rows; row++, pixels.row++) {
        int start = self->starts[row], end = self->ends[row];
        wide y = wide_set((float)row), x = wide_add(lane_numbers(), wide_set((float)start)),
             stop = wide_set((float)end);
        for (pixels.x = left + start; pixels.x < left + end; pixels.x += WIDTH, x = wide_add(x, wide_set(WIDTH))) {
            pixels.inside = wide_less(x, stop);
            if (plain) {
                wide_color texel = sample(format, style.cells[0], &level, plane_at(across, x, y), plane_at(down, x, y));
                shader_blend(&style, &pixels, color_product(color_keep(pixels.inside, texel), pixels.color));
            } else {
                pixels.texel = shader_sample(&style, format, &level, plane_at(across, x, y), plane_at(down, x, y));
                pixels.coverage = patch_coverage(self, x, y);
                pixels.depth = plane_at(self->depth, x, y);
                shade(&style, &pixels);
            }
        }
    }
}

static bool is_plain(const patch *self, const brush *tool, const double color[4]) {
    const mote_material *material = tool->material;
    /* These two blends hold their result to 1, which does the same as holding their source. */
    bool needs_no_limit = material->blend == MOTE_BLEND_ALPHA || material->blend == MOTE_BLEND_ADD ||
                          (material->blend != MOTE_BLEND_OPAQUE && color[0] <= 1 && color[1] <= 1 && color[2] <= 1);
    return needs_no_limit && !material->nearest && !tool->tests_depth && !tool->is_soft && tool->cells.fade == 0 &&
           self->side_pixels[0] == 0 && self->side_pixels[1] == 0;
}

void WIDE_NAME(mote_paint_patch)(const brush *tool, const card *shape, const uint16_t color[4]) {
    patch self;
    if (!(color[0] | color[1] | color[2] | color[3]) || !place(&self, tool, shape)) return;
    self.level = choose_level(&self, tool);
    hull visible = visible_hull(&self, tool, shape);
    if (visible.low[0] > visible.high[0]) return;
    find_spans(&self, &visible);

    double exact[4];
    color_make(tool->material, color, card_dim(shape), exact);
    for (int i = 0; i < 4; i++) self.color[i] = (float)(exact[i] * (1.0 / SAMPLE_ONE));
    bool plain = is_plain(&self, tool, exact);
    switch (tool->texture->format) {
    case SHEET_SOLID: plain ? fill(&self, tool, SHEET_SOLID, true) : fill(&self, tool, SHEET_SOLID, false); break;
    case SHEET_MASK: plain ? fill(&self, tool, SHEET_MASK, true) : fill(&self, tool, SHEET_MASK, false); break;
    case SHEET_COLOR: plain ? fill(&self, tool, SHEET_COLOR, true) : fill(&self, tool, SHEET_COLOR, false); break;
    }
}
