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
#include "program/shader.h"
#include "raster/sheet.h"

enum { TILE_WIDTH = 128, TILE_HEIGHT = 64 };

/* A vector may start at a row's last pixel, in any instruction set. */
enum { OVERHANG = 8 };

/* From a pixel's red to its next channel, and to its depth, in floats. */
enum { CHANNEL_OFFSET = TILE_WIDTH + OVERHANG, DEPTH_OFFSET = 4 * CHANNEL_OFFSET };

/* A batch that is ready to draw. */
typedef struct {
    record_source source;
    const sheet *texture;
    uint32_t first_item, end_item;
    int parts;    /* items for each record */
    bool smooths; /* it has samples at its edges: see edges.h */

    const program *code; /* NULL without a shader */
    const sheet *maps[MOTE_MAX_MAPS];
} pass;

/* The caller's image, of one kind or the other. */
typedef struct {
    int width, height;
    uint8_t *bytes;
    float *floats;
    bool is_linear;
} picture;

typedef struct {
    lens view;
    picture image;
    mote_raster_scene scene;
    mote_simd simd;
    const pass *passes;
    int pass_count;
    uint32_t item_count;
    int columns, rows; /* of tiles */
    mote_fog fog;
    bool has_surroundings; /* only a frame with shading needs them */
    float surroundings[MOTE_SURROUNDINGS];
} drawing;

static inline bool pass_refracts(const pass *batch) {
    return batch->code && batch->source.batch->material->shader->refracts;
}

/* The tiles that an item touches. Each range excludes its end, and all zero is none. */
typedef struct {
    uint16_t left, right, top, bottom;
} tile_box;

/* One row of a tile: premultiplied red, green, blue and alpha, and depth. */
typedef struct {
    float values[5 * CHANNEL_OFFSET];
} canvas_row;

/* The tile that a thread is painting. */
typedef struct {
    canvas_row rows[TILE_HEIGHT];
    int left, top, width, height; /* in the picture, in pixels */
    bool has_alpha;               /* else alpha is 1 everywhere, and is not kept */
    bool has_depth;               /* else depth is infinite everywhere, and is not kept */
    bool has_changed;             /* in the latest round: see bins.c */
} canvas;

typedef struct {
    int x, row;
} canvas_place;

/* Of a pointer into the red channel. */
static inline canvas_place place_on(const canvas *target, const float *pixel) {
    size_t row = (size_t)((const char *)pixel - (const char *)target->rows) / sizeof(canvas_row);
    return (canvas_place){(int)(pixel - target->rows[row].values), (int)row};
}

/* All that a thread needs to paint some of one tile's items. */
typedef struct {
    const drawing *job;
    int tile;
    bool loads, stores; /* the backdrop before these items, and the result after them */
    canvas *target;
    struct edge_samples *edges; /* if any pass smooths */
    float *machine_memory;      /* enough for any pass's program */
    const float *behind;        /* if any pass refracts: see behind.h */
} easel;

static inline size_t machine_floats(const program *code) {
    return (size_t)code->uniforms * BLOCK + (size_t)code->registers * REGISTER_STRIDE;
}

/* Writes the boxes of the items from `first` up to `end`, each at its own number. */
typedef void bounds_kernel(const drawing *job, uint32_t first, uint32_t end, tile_box *boxes);
SIMD_DECLARE(bounds_kernel, mote_raster_bounds);

/* Paints the items, which are in order. */
typedef void tile_kernel(const easel *at, const uint32_t *items, size_t count);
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

/* The first pixel, from 0 to `limit`, whose centre is at `edge` or beyond. This is the top-left rule. */
static inline int first_pixel(double edge, int limit) {
    return limit - (int)held(limit + 0.5 - edge, 0, limit);
}

#endif
