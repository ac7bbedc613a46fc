/* Painting a parallelogram that lies flat in the picture, as nearly every particle does. It has one colour and one mip
 * level, and only the pixels inside the hull of its texture are visited. */
#include "raster/paint.h"

/* Sets the box, and gives the offset of its first pixel's centre from the patch's. */
static wide_int find_box(patches *self, const canvas *target, const placed_items *items, wide offset[2]) {
    const int origin[2] = {target->left, target->top}, size[2] = {target->width, target->height};
    wide sizes[2];
    for (int i = 0; i < 2; i++) {
        wide first = wide_set((float)origin[i]), low = wide_max(items->low[i], first);
        sizes[i] = wide_sub(wide_min(items->high[i], wide_set((float)(origin[i] + size[i]))), low);
        self->corner[i] = wide_truncate(wide_sub(low, first));
        self->size[i] = wide_truncate(sizes[i]);
        offset[i] = wide_sub(wide_add(low, wide_set(0.5F)), items->center[i]);
    }
    return wide_less(wide_set(0), wide_min(sizes[0], sizes[1]));
}

static wide_int find_planes(patches *self, const cards *card, const wide offset[2]) {
    const wide *across = card->sides[0].pixels, *down = card->sides[1].pixels;
    wide area = wide_sub(wide_mul(across[0], down[1]), wide_mul(across[1], down[0]));
    wide inverse = wide_div(wide_set(1), area), negative = wide_negate(inverse);
    self->uv[0] = (planes){wide_set(0), wide_mul(down[1], inverse), wide_mul(down[0], negative)};
    self->uv[1] = (planes){wide_set(0), wide_mul(across[1], negative), wide_mul(across[0], inverse)};
    self->depth = level_plane(card->center[2]);
    for (int i = 0; i < 2; i++) {
        self->uv[i].at = plane_at(&self->uv[i], offset[0], offset[1]);
        self->depth = planes_add(&self->depth, &self->uv[i], card->axes[i][2]);
        self->uv[i].at = wide_add(self->uv[i].at, wide_set(0.5F));
        self->side_pixels[i] = wide_inverse(card->sides[i].feather);
    }
    return wide_and(wide_less(wide_set(1e-6F), wide_abs(area)), wide_at_most(wide_abs(area), wide_set(FLT_MAX)));
}

/* Returns the level's number. */
static wide_int find_level(patches *self, const brush *tool, wide_int cell) {
    const sheet *texture = tool->texture;
    wide densities[2];
    for (int i = 0; i < 2; i++) {
        wide side = wide_set((float)(i ? texture->height : texture->width));
        densities[i] = wide_square_length(wide_mul(self->uv[i].across, side), wide_mul(self->uv[i].down, side));
    }
    wide_int number = choose_level(texture, tool->material->nearest, wide_max(densities[0], densities[1]));
    self->level = level_at(texture, cell, number);
    planes first_center = level_plane(wide_set(-TEXEL_STEPS / 2));
    for (int i = 0; i < 2; i++) self->places[i] = planes_add(&first_center, &self->uv[i], self->level.spans[i]);
    return number;
}

/* The lowest and highest that can show, along one of the hull's axes. */
WIDE_INLINE void hull_bounds(const brush *tool, const cell_pairs *cells, wide_int level, int axis, wide bounds[2]) {
    bounds[0] = wide_set(2), bounds[1] = wide_set(-2);
    for (int i = 0; i <= tool->cross_fades; i++) {
        wide_int index = wide_int_add(wide_int_mul(cells->cells[i], wide_int_set(tool->texture->levels)), level),
                 pair[2];
        index = wide_int_mul(index, wide_int_set(2 * HULL_AXES));
        wide_fetch_pairs(tool->texture->hulls->bounds[axis], &index, pair);
        bounds[0] = wide_min(bounds[0], wide_from_bits(pair[0]));
        bounds[1] = wide_max(bounds[1], wide_from_bits(pair[1]));
    }
}

/* Each pair of the hull's sides is a slab, which lets a row through from one x to another. A feather reaches beyond
 * the cell, where the hull means nothing. Returns the lanes whose texture is not all clear. */
static wide_int find_slabs(patches *self, const brush *tool, const cards *card, const cell_pairs *cells,
                           wide_int level) {
    const planes *u = &self->uv[0], *v = &self->uv[1];
    const planes axes[HULL_AXES] = {*u, *v, planes_add(u, v, wide_set(1)), planes_add(u, v, wide_set(-1))};
    wide_int feathered = wide_less(wide_set(0), wide_add(card->sides[0].feather, card->sides[1].feather));
    wide_int shows = wide_int_set(-1), whole = tool->trims ? feathered : shows;
    for (int i = 0; i < HULL_AXES; i++) {
        wide margin = i < 2 ? wide_mul(card->sides[i].feather, wide_set(0.5F)) : wide_set(4),
             bounds[2] = {margin, margin};
        if (wide_bits(whole) != ALL_LANES) hull_bounds(tool, cells, level, i, bounds);
        bounds[0] = wide_select(whole, wide_negate(margin), bounds[0]);
        bounds[1] = wide_select(whole, wide_add(margin, wide_set(1)), bounds[1]);
        shows = wide_and(shows, wide_less(bounds[0], bounds[1]));

        wide tiny = wide_set(1e-30F), at = plane_at(&axes[i], wide_set(NUDGE), wide_set(NUDGE));
        wide inverse =
            wide_div(wide_set(1), wide_select(wide_less(tiny, wide_abs(axes[i].across)), axes[i].across, tiny));
        wide low = wide_mul(wide_sub(bounds[0], at), inverse), high = wide_mul(wide_sub(bounds[1], at), inverse);
        self->slabs[i].enter = wide_min(low, high);
        self->slabs[i].leave = wide_max(low, high);
        self->slabs[i].slope = wide_mul(axes[i].down, wide_negate(inverse));
    }
    return shows;
}

void WIDE_NAME(mote_prepare_patches)(patches *self, const brush *tool, const placed_items *items,
                                     const cell_pairs *cells) {
    const cards *card = &items->shapes.cards;
    const wide *color = items->shapes.color;
    wide offset[2], brightest = wide_max(wide_max(color[0], color[1]), wide_max(color[2], color[3]));
    wide_int shows = find_box(self, tool->target, items, offset);
    if (!tool->shader) shows = wide_and(shows, wide_less(wide_set(0), brightest));
    shows = wide_and(shows, find_planes(self, card, offset));
    shows = wide_and(shows, find_slabs(self, tool, card, cells, find_level(self, tool, cells->cells[0])));
    self->shows = items->patches & wide_bits(shows);
}

/* What is left of a run's coverage after the feathers and the scene's depth. */
WIDE_INLINE wide partial_coverage(brush *tool, int run, const patches *all, int lane, wide x, wide y) {
    wide coverage = patch_coverage(all, lane, x, y);
    if (!needs_depth(tool->out)) return coverage;
    return wide_mul(coverage, queue_depth(tool, run, tool->runs[run].pixels, patch_depth(all, lane, x, y)));
}

/* `plain` is a constant, and says that the patch has hard edges, no need of depth, and one bilinear, clamped sample. */
WIDE_INLINE void queue_rows(brush *tool, const patches *all, int lane, const spans *rows, struct fade fade,
                            bool plain) {
    const sampled_level level = spread_level(&all->level, lane);
    const planes across = spread_plane(&all->places[0], lane), down = spread_plane(&all->places[1], lane);
    const wide *color = brush_color(tool);
    const bool nearest = !plain && tool->material->nearest, repeats = !plain && tool->material->repeats;
    canvas_row *first_row = &tool->target->rows[int_lane_of(&all->corner[1], lane)];
    int run = tool->count, left = int_lane_of(&all->corner[0], lane), height = int_lane_of(&all->size[1], lane);
    bool used_color = false;
    tap *taps = tool->taps + run;
    for (int row = 0; row < height; row++) {
        wide y = wide_set((float)row);
        wide x = wide_add(lane_numbers(), wide_set(rows->starts[row])), stop = wide_set(rows->ends[row]);
        float *pixels = first_row[row].values + left + (int)rows->starts[row];
        for (float *end = first_row[row].values + left + (int)rows->ends[row]; pixels < end; pixels += WIDTH) {
            tool->runs[run].pixels = pixels;
            tool->runs[run].color = color;
            if (!plain) tool->fades[run] = fade;
            wide coverage = plain ? wide_set(1) : partial_coverage(tool, run, all, lane, x, y);
            tool->coverage[run] = wide_keep(wide_less(x, stop), coverage);
            tap_at(taps++, &level, plane_at(&across, x, y), plane_at(&down, x, y), nearest, repeats);
            x = wide_add(x, wide_set(WIDTH));
            used_color = true;
            if (++run < QUEUE_RUNS) continue;
            tool->count = run;
            brush_flush(tool);
            run = 0;
            taps = tool->taps;
        }
    }
    tool->count = run;
    tool->next_color += used_color;
}

void WIDE_NAME(mote_paint_patch)(brush *tool, const patches *all, int lane, const wide *color, struct fade fade) {
    spans rows;
    find_spans(all, lane, &rows);
    wide *to = brush_color(tool), scale = wide_set(1 / SAMPLE_ONE);
    for (int i = 0; i < 4; i++) to[i] = wide_mul(spread(&color[i], lane), scale);
    if (tool->has_weights) to[4] = wide_mul(spread(&color[4], lane), scale);
    const mote_material *material = tool->material;
    if (is_feathered(all, lane) || needs_depth(tool->out) || tool->cross_fades || material->nearest ||
        material->repeats) {
        queue_rows(tool, all, lane, &rows, fade, false);
    } else {
        queue_rows(tool, all, lane, &rows, fade, true);
    }
}
