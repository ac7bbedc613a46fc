/* The assets that are numbers in space: grids of vectors, and terrains. */
#ifndef MOTE_ASSETS_GRIDS_H
#define MOTE_ASSETS_GRIDS_H

#include "assets/assets.h"
#include "scene/terrain.h"

/* All the x components come first, then the y and the z, and then one spare number. */
typedef struct {
    int sides[3];
    float low[3], high[3];
    float *values;
} vector_grid;

static inline size_t grid_cells(const int sides[3]) {
    return (size_t)sides[0] * (size_t)sides[1] * (size_t)sides[2];
}

/* These three are as the functions of assets.h. */
const vector_grid *mote_assets_vectors(mote_assets *assets, const char *source, mote_error *error);
const terrain *mote_assets_heights(mote_assets *assets, const char *source, mote_error *error);
const terrain *mote_assets_triangles(mote_assets *assets, const char *source, mote_error *error);

/* Checks the sides and the box of `shape`, and makes a grid like it that is all zero. */
vector_grid *mote_new_vector_grid(mote_assets *assets, const vector_grid *shape, const char *name, mote_error *error);

/* Reads an .fga file. `text` is UTF-8, and need not be terminated. */
const vector_grid *mote_fga_read(mote_assets *assets, const char *name, const char *text, size_t size,
                                 mote_error *error);

#endif
