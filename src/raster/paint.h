/* The steps of painting a tile. Each is compiled for every instruction set, and calls its own set's others. */
#ifndef MOTE_RASTER_PAINT_H
#define MOTE_RASTER_PAINT_H

#include "raster/brush.h"
#include "raster/items.h"

void WIDE_NAME(mote_canvas_load)(canvas *self, const drawing *job);
void WIDE_NAME(mote_canvas_store)(const canvas *self, const drawing *job);

/* Starts to keep depth, if it does not yet. */
void WIDE_NAME(mote_canvas_keep_depth)(canvas *self);

/* Gives each pixel that is split the mean of its samples. */
void WIDE_NAME(mote_edges_join)(edge_samples *edges, canvas *target);

/* A value that varies evenly over each lane's shape, by pixels from the top left of its box. Every pixel's is worked
 * out afresh, never stepped to, so that it does not depend on how many lanes there are. */
typedef struct {
    wide at, across, down;
} planes;

WIDE_INLINE wide plane_at(const planes *self, wide x, wide y) {
    return wide_mul_add(x, self->across, wide_mul_add(y, self->down, self->at));
}

/* a + b * scale */
WIDE_INLINE planes planes_add(const planes *a, const planes *b, wide scale) {
    return (planes){wide_mul_add(b->at, scale, a->at), wide_mul_add(b->across, scale, a->across),
                    wide_mul_add(b->down, scale, a->down)};
}

WIDE_INLINE planes level_plane(wide value) {
    return (planes){value, wide_set(0), wide_set(0)};
}

/* The share of its light that a card keeps on being widened. What is opaque cannot be dimmed. */
WIDE_INLINE wide card_dim(const fragments *out, const cards *card) {
    return out->blend == MOTE_BLEND_OPAQUE ? wide_set(1) : wide_mul(card->sides[0].dim, card->sides[1].dim);
}

/* WIDTH patches, ready to paint on one canvas. */
typedef struct {
    unsigned shows;
    wide_int corner[2], size[2]; /* of the box, in the canvas */
    planes uv[2], places[2], depth;
    wide side_pixels[2]; /* for the coverage of a feathered side; 0 for a hard one */
    sampled_level level;
    struct {
        wide enter, leave, slope; /* the x at which row 0 comes in and goes out, and how that moves with each row */
    } slabs[HULL_AXES];
} patches;

void WIDE_NAME(mote_prepare_patches)(patches *self, const brush *tool, const placed_items *items,
                                     const cell_pairs *cells);

/* From here on there is one patch, and the lanes are its rows or its pixels. */

typedef struct {
    float starts[TILE_HEIGHT + OVERHANG], ends[TILE_HEIGHT + OVERHANG]; /* within the box */
} spans;

WIDE_INLINE planes spread_plane(const planes *from, int lane) {
    return (planes){spread(&from->at, lane), spread(&from->across, lane), spread(&from->down, lane)};
}

WIDE_INLINE void find_spans(const patches *all, int lane, spans *found) {
    wide width = wide_set((float)int_lane_of(&all->size[0], lane));
    for (int row = 0; row < int_lane_of(&all->size[1], lane); row += WIDTH) {
        wide y = wide_add(lane_numbers(), wide_set((float)row)), start = wide_set(0), end = width;
        for (int i = 0; i < HULL_AXES; i++) {
            wide shift = wide_mul(y, spread(&all->slabs[i].slope, lane));
            start = wide_max(wide_add(shift, spread(&all->slabs[i].enter, lane)), start);
            end = wide_min(wide_add(shift, spread(&all->slabs[i].leave, lane)), end);
        }
        wide_store(found->starts + row, round_up_within(start, width));
        wide_store(found->ends + row, round_up_within(end, width));
    }
}

static inline bool is_feathered(const patches *all, int lane) {
    return lane_of(&all->side_pixels[0], lane) + lane_of(&all->side_pixels[1], lane) > 0;
}

WIDE_INLINE wide patch_coverage(const patches *all, int lane, wide x, wide y) {
    wide coverage = wide_set(1);
    for (int i = 0; i < 2; i++) {
        if (lane_of(&all->side_pixels[i], lane) == 0) continue;
        planes uv = spread_plane(&all->uv[i], lane);
        coverage = wide_mul(coverage, edge_coverage(plane_at(&uv, x, y), spread(&all->side_pixels[i], lane)));
    }
    return coverage;
}

WIDE_INLINE wide patch_depth(const patches *all, int lane, wide x, wide y) {
    planes depth = spread_plane(&all->depth, lane);
    return plane_at(&depth, x, y);
}

/* `color` has a weight after its alpha if the brush wants one. */
void WIDE_NAME(mote_paint_patch)(brush *tool, const patches *all, int lane, const wide *color, struct fade fade);

#endif
