/* Rounding pixels to 8 bits, for drawing and for finishing. */
#ifndef MOTE_RASTER_BYTES_H
#define MOTE_RASTER_BYTES_H

#include "base/wide_math.h"

WIDE_INLINE wide_int to_byte(wide value, wide scale, int position) {
    return wide_shift_left(wide_round(wide_mul(value, scale)), 8 * position);
}

/* From premultiplied channels of 0 to 1. They are stored as a mote_raster_scene's `premultiplied` says. */
WIDE_INLINE wide_int pack_bytes(const wide pixel[4], bool premultiplied) {
    wide alpha = pixel[3], scale = wide_set(255);
    if (!premultiplied) {
        alpha = wide_max(wide_max(pixel[0], pixel[1]), wide_max(pixel[2], alpha));
        wide_int shows = wide_less(wide_set(0.5F), wide_mul(alpha, scale));
        scale = wide_keep(shows, wide_div(scale, wide_max(alpha, wide_set(1e-3F))));
    }
    return wide_or(wide_or(to_byte(pixel[0], scale, 0), to_byte(pixel[1], scale, 1)),
                   wide_or(to_byte(pixel[2], scale, 2), to_byte(alpha, wide_set(255), 3)));
}

#endif
