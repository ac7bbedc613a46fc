/* The copy of the picture that refraction reads: all its red, then its green, then its blue. */
#ifndef MOTE_RASTER_BEHIND_H
#define MOTE_RASTER_BEHIND_H

#include "raster/drawing.h"

static inline size_t behind_area(const picture *image) {
    return (size_t)image->width * (size_t)image->height;
}

/* The float after the last pixel is read, and has no weight. */
static inline size_t behind_floats(const picture *image) {
    return 3 * behind_area(image) + 1;
}

static inline void behind_update(float *behind, const picture *image, const canvas *from) {
    for (size_t channel = 0; from->has_changed && channel < 3; channel++) {
        float *to = behind + channel * behind_area(image) + (size_t)from->top * (size_t)image->width + from->left;
        for (int y = 0; y < from->height; y++, to += image->width) {
            memcpy(to, from->rows[y].values + channel * CHANNEL_OFFSET, (size_t)from->width * sizeof(float));
        }
    }
}

/* Bilinear, at any x and y, which are in pixels from the first one's centre. */
WIDE_INLINE void behind_read(const float *behind, const picture *image, wide x, wide y, wide color[3]) {
    wide last_row = wide_set((float)(image->height - 1));
    x = wide_clamp(x, wide_set(0), wide_set((float)(image->width - 1)));
    y = wide_clamp(y, wide_set(0), last_row);
    wide_int column = wide_truncate(x), row = wide_truncate(y), width = wide_int_set(image->width), starts[2];
    wide across = wide_sub(x, wide_from_int(column)), down = wide_sub(y, wide_from_int(row));
    starts[0] = wide_int_add(wide_int_mul(row, width), column);
    starts[1] = wide_int_add(starts[0], wide_and(wide_less(y, last_row), width));
    for (size_t channel = 0; channel < 3; channel++) {
        wide rows[2];
        for (int i = 0; i < 2; i++) {
            wide_int pair[2];
            wide_fetch_pairs(behind + channel * behind_area(image), &starts[i], pair);
            rows[i] = wide_mix(wide_from_bits(pair[0]), wide_from_bits(pair[1]), across);
        }
        color[channel] = wide_mix(rows[0], rows[1], down);
    }
}

#endif
