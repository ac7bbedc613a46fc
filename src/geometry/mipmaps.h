/* The mipmaps of a texture's cell, which both renderers make alike. */
#ifndef MOTE_GEOMETRY_MIPMAPS_H
#define MOTE_GEOMETRY_MIPMAPS_H

#include "mote/frame.h"

/* One level of one cell. A texel is premultiplied or `as_stored`, with red in its lowest byte. */
typedef struct {
    uint32_t *texels;
    int width, height;
} level_image;

static inline int level_side(int side, int level) {
    return side >> level ? side >> level : 1;
}

static inline uint32_t *row_of(level_image image, int y) {
    return image.texels + (size_t)y * (size_t)image.width;
}

static inline void premultiply_cell(const mote_texture *texture, int cell, level_image to) {
    size_t left = (size_t)(cell % texture->columns) * (size_t)to.width;
    size_t top = (size_t)(cell / texture->columns) * (size_t)to.height;
    for (int y = 0; y < to.height; y++) {
        const uint8_t *pixel = texture->image.pixels + ((top + (size_t)y) * (size_t)texture->image.width + left) * 4;
        for (int x = 0; x < to.width; x++, pixel += 4) {
            uint32_t alpha = pixel[3], texel = alpha << 24, weight = texture->as_stored ? 255 : alpha;
            for (int i = 0; i < 3; i++) texel |= (pixel[i] * weight + 127) / 255 << (8 * i);
            row_of(to, y)[x] = texel;
        }
    }
}

/* The shares of three texels, from 2 * index on, in one texel of the next level, as parts of the sum returned.
 * An odd side needs all three to keep its light. */
static inline uint32_t box_weights(int side, int index, uint32_t weights[3]) {
    uint32_t half = (uint32_t)side / 2;
    bool odd = side % 2 && half;
    weights[0] = odd ? half - (uint32_t)index : 1;
    weights[1] = odd ? half : half > 0;
    weights[2] = odd ? (uint32_t)index + 1 : 0;
    return weights[0] + weights[1] + weights[2];
}

static inline uint32_t box_average(level_image from, int x, int y) {
    uint32_t across[3], down[3], texel = 0;
    uint64_t total = (uint64_t)box_weights(from.width, x, across) * box_weights(from.height, y, down), sums[4] = {0};
    for (int row = 0; row < 3 && down[row]; row++) {
        for (int column = 0; column < 3 && across[column]; column++) {
            uint64_t source = row_of(from, 2 * y + row)[2 * x + column];
            for (int i = 0; i < 4; i++) sums[i] += (source >> (8 * i) & 255) * across[column] * down[row];
        }
    }
    /* Ties go up and down by turns, or each level would be brighter than the last. */
    for (int i = 0; i < 4; i++) texel |= (uint32_t)((2 * sums[i] + total - ((x ^ y) & 1)) / (2 * total)) << (8 * i);
    return texel;
}

static inline void shrink_level(level_image from, level_image to) {
    for (int y = 0; y < to.height; y++) {
        for (int x = 0; x < to.width; x++) row_of(to, y)[x] = box_average(from, x, y);
    }
}

#endif
