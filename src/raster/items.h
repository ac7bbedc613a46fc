/* Placing up to WIDTH items of one pass, and telling patches from the rest. A patch is a card that is so nearly flat
 * in the picture that it can be painted as a parallelogram on the screen, with no cutting and no perspective. */
#ifndef MOTE_RASTER_ITEMS_H
#define MOTE_RASTER_ITEMS_H

#include "geometry/shapes.h"
#include "raster/drawing.h"

/* An edge that runs exactly through pixels' centres is tested this many pixels to their lower right, which settles
 * the tie by the top-left rule. */
#define NUDGE (1.0F / 1024)

typedef struct {
    shapes shapes;
    unsigned patches, others; /* a bit a lane; one that is in neither draws nothing */
    wide center[2];           /* of a patch, in pixels */
    wide low[2], high[2];     /* the picture's pixels in the box round it, up to and not including `high` */
} placed_items;

/* 0, 1, 2 and so on. */
WIDE_INLINE wide lane_numbers(void) {
    static const float numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    return wide_load(numbers);
}

/* Rounds up, to a number from 0 to `limit`. */
WIDE_INLINE wide round_up_within(wide x, wide limit) {
    return wide_sub(limit, wide_from_int(wide_truncate(wide_clamp(wide_sub(limit, x), wide_set(0), limit))));
}

WIDE_INLINE void find_patches(placed_items *self, const lens *view) {
    const float most_error = 1.0F / 16; /* pixels */
    const cards *card = &self->shapes.cards;
    wide half = wide_set(0.5F), inverse = wide_div(wide_set(1), lens_wide_w(view, card->center[2])), reach[2];
    for (int i = 0; i < 2; i++) {
        reach[i] = wide_set(0);
        for (const drawn_sides *side = card->sides; side < card->sides + 2; side++) {
            reach[i] = wide_mul_add(wide_abs(side->pixels[i]), wide_mul_add(side->feather, half, half), reach[i]);
        }
        self->center[i] = wide_mul_add(card->center[i], inverse, wide_set(view->half[i]));
        wide limit = wide_set(2 * view->half[i]), middle = wide_sub(self->center[i], wide_set(0.5F + NUDGE));
        self->low[i] = round_up_within(wide_sub(middle, reach[i]), limit);
        self->high[i] = round_up_within(wide_add(middle, reach[i]), limit);
    }
    wide depth = depth_reach(card), nearest = wide_sub(card->center[2], depth);
    wide_int flat = wide_and(wide_at_most(wide_set(view->near_plane), nearest),
                             wide_at_most(wide_add(card->center[2], depth), wide_set(view->far_plane)));
    if (!view->parallel) {
        wide error = wide_mul(wide_max(reach[0], reach[1]), depth);
        flat = wide_and(flat, wide_at_most(error, wide_mul(nearest, wide_set(most_error))));
    }
    self->patches = self->others & wide_bits(flat);
    self->others &= ~self->patches;
}

/* The first `count` of the numbers are items of the pass. */
WIDE_INLINE void place_items(placed_items *self, const pass *batch, const uint32_t *numbers, int count) {
    uint32_t indices[WIDTH];
    for (int lane = 0; lane < WIDTH; lane++) indices[lane] = numbers[lane < count ? lane : 0] - batch->first_item;
    for (int lane = 0; batch->parts > 1 && lane < WIDTH; lane++) indices[lane] /= (uint32_t)batch->parts;
    self->others = shapes_read(&self->shapes, &batch->source, wide_int_load(indices)) & ((1U << count) - 1);
    self->patches = 0;
    if (is_card(batch->source.batch->kind)) find_patches(self, batch->source.view);
}

static inline void item_triangles(const placed_items *self, const pass *batch, int lane, uint32_t number,
                                  triangle_sink sink) {
    shape_triangles(&self->shapes, lane, (int)(number - batch->first_item) % batch->parts, batch->parts, sink);
}

#endif
