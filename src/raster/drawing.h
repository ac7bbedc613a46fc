/* What the stages of drawing one frame share.
 *
 * An item is a record, or a run of a model's triangles. Items are numbered through the whole frame in the order to
 * draw them. They are sorted into the tiles that they touch, and each tile is then painted by one thread. Only numbers
 * are sorted: a tile works out an item's geometry again, which costs less than fetching it would. */
#ifndef MOTE_RASTER_DRAWING_H
#define MOTE_RASTER_DRAWING_H

#include "base/simd.h"
#include "geometry/records.h"
#include "mote/raster.h"
#include "raster/sheet.h"

enum { TILE_WIDTH = 128, TILE_HEIGHT = 64 };

/* A vector may start at a row's last pixel, in any instruction set. */
enum { OVERHANG = 8 };

/* A batch that is ready to draw. */
typedef struct {
    record_source source;
    const sheet *texture;
    uint32_t first_item, end_item;
    int parts; /* items for each record */
} pass;

typedef struct {
    lens view;
    mote_image image;
    mote_raster_scene scene;
    const pass *passes;
    int pass_count;
    uint32_t item_count;
    int columns, rows; /* of tiles */
} drawing;

/* The tiles that an item touches. Each range excludes its end, and all zero is none. */
typedef struct {
    uint16_t left, right, top, bottom;
} tile_box;

/* One row of a tile: premultiplied red, green, blue and alpha, and depth. */
typedef struct {
    float channels[4][TILE_WIDTH + OVERHANG], depth[TILE_WIDTH + OVERHANG];
} canvas_row;

/* The tile that a thread is painting. */
typedef struct {
    canvas_row rows[TILE_HEIGHT];
    int left, top, width, height; /* in the picture, in pixels */
    bool has_alpha;               /* else alpha is 1 everywhere, and is not kept */
    bool has_depth;               /* else depth is infinite everywhere, and is not kept */
} canvas;

/* Writes the boxes of the items from `first` up to `end`, each at its own number. */
typedef void bounds_kernel(const drawing *job, uint32_t first, uint32_t end, tile_box *boxes);
SIMD_DECLARE(bounds_kernel, mote_raster_bounds);

/* Paints the items, which are in order, over one tile's backdrop, and stores it in the image. */
typedef void tile_kernel(const drawing *job, int tile, const uint32_t *items, size_t count, canvas *target);
SIMD_DECLARE(tile_kernel, mote_raster_tile);

/* The pass that holds an item, which is `from` or a later one. */
static inline const pass *find_pass(const drawing *job, const pass *from, uint32_t item) {
    const pass *last = job->passes + job->pass_count - 1;
    while (item >= from->end_item) {
        const pass *middle = from + (last - from + 1) / 2;
        if (item >= middle->first_item) {
            from = middle;
        } else {
            last = middle - 1;
        }
    }
    return from;
}

static inline const void *item_record(const pass *batch, uint32_t item, int *part) {
    int index = (int)(item - batch->first_item);
    *part = batch->parts > 1 ? index % batch->parts : 0;
    return record_at(&batch->source, batch->parts > 1 ? index / batch->parts : index);
}

/* Whether a card is so nearly flat in the picture that it can be painted as a patch: a parallelogram on the screen,
 * with no cutting and no perspective. */
static inline bool card_is_patch(const card *shape, const lens *view) {
    const double most_error = 1.0 / 16; /* pixels */
    double depth = shape->center[2], reach = (fabs(shape->axes[0][2]) + fabs(shape->axes[1][2])) / 2;
    if (depth - reach < view->near_plane || depth + reach > view->far_plane) return false;
    if (reach == 0 || view->parallel) return true;
    const double *across = shape->sides[0].pixels, *down = shape->sides[1].pixels;
    double radius = greater(fabs(across[0]) + fabs(down[0]), fabs(across[1]) + fabs(down[1])) / 2;
    return radius * reach <= most_error * (depth - reach);
}

/* A patch's centre, and half the sides of the box round it, in pixels. */
static inline void patch_extent(const card *shape, const lens *view, double center[2], double reach[2]) {
    const drawn_side *sides = shape->sides;
    double inverse = 1 / lens_w(view, shape->center[2]);
    for (int i = 0; i < 2; i++) {
        center[i] = view->half[i] + shape->center[i] * inverse;
        reach[i] =
            (fabs(sides[0].pixels[i]) * (1 + sides[0].feather) + fabs(sides[1].pixels[i]) * (1 + sides[1].feather)) / 2;
    }
}

/* The first pixel, from 0 to `limit`, whose centre is at `edge` or beyond. This is the top-left rule. */
static inline int first_pixel(double edge, int limit) {
    return limit - (int)held(limit + 0.5 - edge, 0, limit);
}

#endif
