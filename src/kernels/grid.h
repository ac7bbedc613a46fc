/* Reading a grid between its entries. They lie row by row and layer by layer, with one spare number after the last.
 * Places are counted in entries, and one outside the grid reads its edge. */
#ifndef MOTE_KERNELS_GRID_H
#define MOTE_KERNELS_GRID_H

#include "kernels/common.h"

typedef struct {
    wide value, slope[2]; /* the slopes are along the rows, and across them */
} grid_sample;

/* Returns the entry before a place, and leaves the place as a share of the way to the next. */
WIDE_INLINE wide_int split_place(wide *place, int side) {
    wide within = wide_clamp(*place, wide_set(0), wide_set((float)(side - 1)));
    wide_int entry = wide_truncate(wide_min(within, wide_set((float)MAX(side - 2, 0))));
    *place = wide_sub(within, wide_from_int(entry));
    return entry;
}

/* The entry before a place, and how far the place is from there toward the next column and the next row. */
typedef struct {
    wide_int entry;
    wide x, y;
} grid_place;

/* One layer of a grid. */
typedef struct {
    const float *values;
    int columns, rows, row_words;
} grid_layer;

/* The entries are counted from `first`. */
WIDE_INLINE grid_place wide_locate(grid_layer in, wide_int first, wide x, wide y) {
    wide_int column = split_place(&x, in.columns), row = split_place(&y, in.rows);
    return (grid_place){wide_int_add(wide_int_add(first, column), wide_int_mul(row, wide_int_set(in.row_words))), x, y};
}

WIDE_INLINE grid_sample wide_bilinear(grid_layer in, const grid_place *at) {
    wide_int pairs[2][2];
    wide x = at->x, y = at->y;
    wide rises[2], rows[2];
    for (size_t k = 0; k < 2; k++) {
        wide_fetch_pairs(in.values + (k && in.rows > 1 ? in.row_words : 0), &at->entry, pairs[k]);
        rises[k] = wide_sub(wide_from_bits(pairs[k][1]), wide_from_bits(pairs[k][0]));
        rows[k] = wide_mul_add(rises[k], x, wide_from_bits(pairs[k][0]));
    }
    return (grid_sample){wide_mix(rows[0], rows[1], y), {wide_mix(rises[0], rises[1], y), wide_sub(rows[1], rows[0])}};
}

static inline wide wide_trilinear(const lookup *grid, wide x, wide y, wide z) {
    int layer = grid->sides[0] * grid->sides[1];
    wide_int first = wide_int_mul(split_place(&z, grid->sides[2]), wide_int_set(layer));
    grid_layer in = {grid->values, grid->sides[0], grid->sides[1], grid->sides[0]};
    const grid_place at = wide_locate(in, first, x, y);
    wide layers[2];
    for (size_t k = 0; k<2; k++, in.values += grid->sides[2]> 1 && k < 2 ? layer : 0)
        layers[k] = wide_bilinear(in, &at).value;
    return wide_mix(layers[0], layers[1], z);
}

#endif
