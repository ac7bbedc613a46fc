/* Bilinear sampling of a sheet, for WIDTH pixels at once. */
#ifndef MOTE_RASTER_SAMPLE_H
#define MOTE_RASTER_SAMPLE_H

#include "base/wide.h"
#include "raster/sheet.h"

/* Places within a level are counted in 256ths of a texel, from the first one's centre, as a GPU counts them. */
#define TEXEL_STEPS 256.0F

/* What a sample of 1 comes out as. */
#define SAMPLE_ONE (255 * TEXEL_STEPS)

typedef struct {
    wide red, green, blue, alpha;
} wide_color;

/* One level of a cell. */
typedef struct {
    wide_int offset, width; /* in texels */
    wide last_x, last_y;    /* the place of the last texel */
} sampled_level;

WIDE_INLINE sampled_level level_make(wide_int offset, wide width, wide height) {
    wide steps = wide_set(TEXEL_STEPS), back = wide_set(-TEXEL_STEPS);
    return (sampled_level){offset, wide_truncate(width), wide_mul_add(width, steps, back),
                           wide_mul_add(height, steps, back)};
}

/* The level whose texels are nearest to a pixel in size, where `density` is the square of how many of level 0's cross
 * a pixel. That is log2(density) / 2, rounded, which the float's exponent gives. */
WIDE_INLINE wide_int level_for(wide density, int levels) {
    wide most = wide_set((float)(1 << 2 * (levels - 1)));
    wide_int exponent = wide_shift_right(wide_as_bits(wide_clamp(density, wide_set(1), most)), 23);
    return wide_shift_right(wide_int_sub(exponent, wide_int_set(126)), 1);
}

/* Mixes bytes 0 and 2 of `left` with those of `right`, into two 16-bit halves. Each weight is in both halves. */
WIDE_INLINE wide_int mix_across(wide_int left, wide_int right, wide_int left_weight, wide_int right_weight) {
    wide_int bytes = wide_int_set(0x00ff00ff);
    return wide_int_add(wide_halves_mul(wide_and(left, bytes), left_weight),
                        wide_halves_mul(wide_and(right, bytes), right_weight));
}

WIDE_INLINE wide low_half(wide_int x) {
    return wide_from_int(wide_and(x, wide_int_set(0xffff)));
}

WIDE_INLINE wide high_half(wide_int x) {
    return wide_from_int(wide_shift_right(x, 16));
}

/* Any x and y are safe: they are held to the level. At its last texel the neighbour that is read has no weight. */
WIDE_INLINE wide_color sample(sheet_format format, const uint32_t *cell, const sampled_level *level, wide x, wide y) {
    wide one = wide_set(SAMPLE_ONE);
    if (format == SHEET_SOLID) return (wide_color){one, one, one, one};

    wide_int column = wide_round(wide_clamp(x, wide_set(0), level->last_x));
    wide_int row = wide_round(wide_clamp(y, wide_set(0), level->last_y));
    wide_int index = wide_int_add(wide_int_mul(wide_shift_right(row, 8), level->width), wide_shift_right(column, 8));
    index = wide_int_add(index, level->offset);
    wide_int right = wide_and(column, wide_int_set(255));
    right = wide_or(right, wide_shift_left(right, 16));
    wide_int left = wide_int_sub(wide_int_set(0x01000100), right);
    wide down = wide_mul(wide_from_int(wide_and(row, wide_int_set(255))), wide_set(1 / TEXEL_STEPS));

    if (format == SHEET_MASK) {
        wide_int four = wide_gather(cell, index);
        wide_int rows = mix_across(four, wide_shift_right(four, 8), left, right);
        wide alpha = wide_mix(low_half(rows), high_half(rows), down);
        return (wide_color){alpha, alpha, alpha, alpha};
    }
    wide_int upper[2], lower[2];
    wide_gather_pairs(cell, index, upper);
    wide_gather_pairs(cell, wide_int_add(index, level->width), lower);
    wide_int upper_even = mix_across(upper[0], upper[1], left, right);
    wide_int lower_even = mix_across(lower[0], lower[1], left, right);
    wide_int upper_odd = mix_across(wide_shift_right(upper[0], 8), wide_shift_right(upper[1], 8), left, right);
    wide_int lower_odd = mix_across(wide_shift_right(lower[0], 8), wide_shift_right(lower[1], 8), left, right);
    return (wide_color){wide_mix(low_half(upper_even), low_half(lower_even), down),
                        wide_mix(low_half(upper_odd), low_half(lower_odd), down),
                        wide_mix(high_half(upper_even), high_half(lower_even), down),
                        wide_mix(high_half(upper_odd), high_half(lower_odd), down)};
}

#endif
