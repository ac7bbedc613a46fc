/* Which tiles each item touches. */
#include "raster/edges.h"
#include "raster/items.h"

typedef struct {
    const lens *view;
    double low[2], high[2]; /* in pixels */
} extent;

static void include_triangle(void *context, corner polygon[MOST_CORNERS]) {
    extent *self = context;
    for (int count = lens_project(self->view, polygon); count--;) {
        for (int i = 0; i < 2; i++) {
            self->low[i] = lesser(self->low[i], polygon[count].at[i]);
            self->high[i] = greater(self->high[i], polygon[count].at[i]);
        }
    }
}

/* Each range of pixels excludes its end. */
static tile_box tiles_under(unsigned left, unsigned right, unsigned top, unsigned bottom) {
    if (left >= right || top >= bottom) return (tile_box){0};
    return (tile_box){(uint16_t)(left / TILE_WIDTH), (uint16_t)((right - 1) / TILE_WIDTH + 1),
                      (uint16_t)(top / TILE_HEIGHT), (uint16_t)((bottom - 1) / TILE_HEIGHT + 1)};
}

static tile_box box_of(const drawing *job, const pass *batch, const placed_items *items, int lane, uint32_t number) {
    if (items->patches >> lane & 1) {
        return tiles_under((unsigned)lane_of(&items->low[0], lane), (unsigned)lane_of(&items->high[0], lane),
                           (unsigned)lane_of(&items->low[1], lane), (unsigned)lane_of(&items->high[1], lane));
    }
    if (!(items->others >> lane & 1)) return (tile_box){0};
    extent found = {&job->view, {DBL_MAX, DBL_MAX}, {0, 0}};
    item_triangles(items, batch, lane, number, (triangle_sink){include_triangle, &found});
    for (int i = 0; batch->smooths && i < 2; i++) found.low[i] -= SAMPLE_REACH, found.high[i] += SAMPLE_REACH;
    int width = job->image.width, height = job->image.height;
    return tiles_under((unsigned)first_pixel(found.low[0], width), (unsigned)first_pixel(found.high[0], width),
                       (unsigned)first_pixel(found.low[1], height), (unsigned)first_pixel(found.high[1], height));
}

void WIDE_NAME(mote_raster_bounds)(const drawing *job, uint32_t first, uint32_t end, tile_box *boxes) {
    const pass *batch = job->passes;
    while (first < end) {
        batch = find_pass(job, batch, first);
        uint32_t numbers[WIDTH], left = (end < batch->end_item ? end : batch->end_item) - first;
        int count = left < WIDTH ? (int)left : WIDTH;
        for (uint32_t lane = 0; lane < WIDTH; lane++) numbers[lane] = first + lane;
        placed_items items;
        place_items(&items, batch, numbers, count);
        for (int lane = 0; lane < count; lane++, first++) boxes[first] = box_of(job, batch, &items, lane, first);
    }
}
