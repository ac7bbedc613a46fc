/* Which tiles each item touches. */
#include "raster/drawing.h"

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

static void include_box(extent *self, const double center[2], const double reach[2]) {
    for (int i = 0; i < 2; i++) self->low[i] = center[i] - reach[i], self->high[i] = center[i] + reach[i];
}

static void include_item(extent *self, const pass *batch, uint32_t item) {
    int part;
    const void *record = item_record(batch, item, &part);
    card shape;
    if (!is_card(batch->source.batch->kind)) {
        record_triangles(&batch->source, record, part, batch->parts, include_triangle, self);
    } else if (!record_card(&batch->source, record, &shape)) {
        return;
    } else if (card_is_patch(&shape, self->view)) {
        double center[2], reach[2];
        patch_extent(&shape, self->view, center, reach);
        include_box(self, center, reach);
    } else {
        card_triangles(&batch->source, record, &shape, include_triangle, self);
    }
}

void WIDE_NAME(mote_raster_bounds)(const drawing *job, uint32_t first, uint32_t end, tile_box *boxes) {
    const pass *batch = job->passes;
    for (uint32_t item = first; item < end; item++) {
        batch = find_pass(job, batch, item);
        extent found = {&job->view, {DBL_MAX, DBL_MAX}, {0, 0}};
        include_item(&found, batch, item);
        int left = first_pixel(found.low[0], job->image.width), right = first_pixel(found.high[0], job->image.width);
        int top = first_pixel(found.low[1], job->image.height), bottom = first_pixel(found.high[1], job->image.height);
        boxes[item] = (tile_box){0};
        if (left >= right || top >= bottom) continue;
        boxes[item] = (tile_box){(uint16_t)(left / TILE_WIDTH), (uint16_t)((right - 1) / TILE_WIDTH + 1),
                                 (uint16_t)(top / TILE_HEIGHT), (uint16_t)((bottom - 1) / TILE_HEIGHT + 1)};
    }
}
