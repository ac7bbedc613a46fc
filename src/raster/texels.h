/* Bilinear sampling of a sheet, in two steps: finding the texels, and then fetching and mixing them. */
#ifndef MOTE_RASTER_TEXELS_H
#define MOTE_RASTER_TEXELS_H

#include "geometry/records.h"
#include "raster/sheet.h"

/* Places within a level are counted in 256ths of a texel, from the first one's centre, as a GPU counts them. */
#define TEXEL_STEPS 256.0F

/* What a sample of 1 comes out as. */
#define SAMPLE_ONE (255 * TEXEL_STEPS)

/* A mip level of a cell, for each lane. */
typedef struct {
    wide_int offset, pitch; /* in texels: where it starts, and from one row to the next */
    wide last[2];           /* the place of the last texel */
    wide spans[2];          /* what a u and a v of 1 come to, as places */
} sampled_level;

/* The level whose texels are nearest to a pixel in size, where `density` is the square of how many of level 0's cross
 * a pixel. That is log2(density) / 2, rounded, which the float's exponent gives. */
WIDE_INLINE wide_int choose_level(const sheet *texture, bool nearest, wide density) {
    wide most = wide_set(nearest ? 1 : (float)(1 << 2 * (texture->levels - 1)));
    wide_int exponent = wide_shift_right(wide_as_bits(wide_clamp(density, wide_set(1), most)), 23);
    return wide_shift_right(wide_int_sub(exponent, wide_int_set(126)), 1);
}

WIDE_INLINE sampled_level level_at(const sheet *texture, wide_int cell, wide_int number) {
    wide shrink = wide_from_bits(wide_shift_left(wide_int_sub(wide_int_set(127), number), 23));
    wide steps = wide_set(TEXEL_STEPS), sides[2] = {wide_set((float)texture->width), wide_set((float)texture->height)};
    sampled_level level;
    for (int i = 0; i < 2; i++) {
        sides[i] = wide_max(wide_from_int(wide_truncate(wide_mul(sides[i], shrink))), wide_set(1));
        level.spans[i] = wide_mul(sides[i], steps);
        level.last[i] = wide_sub(level.spans[i], steps);
    }
    level.offset =
        wide_int_add(wide_int_mul(cell, wide_int_set(texture->cell_stride)), wide_gather(texture->offsets, number));
    level.pitch = wide_int_add(wide_truncate(sides[0]), wide_int_set(1));
    return level;
}

WIDE_INLINE wide spread(const wide *from, int lane) {
    return wide_set(lane_of(from, lane));
}

/* One lane's level, in all of them. */
WIDE_INLINE sampled_level spread_level(const sampled_level *all, int lane) {
    return (sampled_level){wide_int_set(int_lane_of(&all->offset, lane)),
                           wide_int_set(int_lane_of(&all->pitch, lane)),
                           {spread(&all->last[0], lane), spread(&all->last[1], lane)},
                           {spread(&all->spans[0], lane), spread(&all->spans[1], lane)}};
}

/* A u or a v as a place. */
WIDE_INLINE wide place_in_level(const sampled_level *level, int axis, wide t) {
    return wide_mul_add(t, level->spans[axis], wide_set(-TEXEL_STEPS / 2));
}

/* Any place is safe: it is held to the level, or wrapped round it. */
WIDE_INLINE wide_int texel_place(wide place, wide last, bool nearest, bool repeats) {
    if (!repeats) {
        wide_int steps = wide_round(wide_clamp(place, wide_set(0), last));
        return nearest ? wide_and_not(wide_int_add(steps, wide_int_set(128)), wide_int_set(255)) : steps;
    }
    wide span = wide_add(last, wide_set(TEXEL_STEPS));
    place = wide_add(place, wide_set(nearest ? 128.5F : 0.5F));
    place = wide_sub(place, wide_mul(wide_floor(wide_div(place, span)), span));
    wide_int steps = wide_truncate(wide_clamp(place, wide_set(0), wide_sub(span, wide_set(1))));
    return nearest ? wide_and_not(steps, wide_int_set(255)) : steps;
}

/* Where a vector of samples is taken. */
typedef struct {
    wide_int column, row;  /* places within the level */
    wide_int upper, lower; /* the texel at or before that place, and the one below it */
} tap;

WIDE_INLINE void tap_at(tap *self, const sampled_level *level, wide x, wide y, bool nearest, bool repeats) {
    wide_int column = texel_place(x, level->last[0], nearest, repeats);
    wide_int row = texel_place(y, level->last[1], nearest, repeats);
    wide_int within = wide_int_add(wide_int_mul(wide_shift_right(row, 8), level->pitch), wide_shift_right(column, 8));
    wide_int upper = wide_int_add(level->offset, within);
    self->column = column;
    self->row = row;
    self->upper = upper;
    self->lower = wide_int_add(upper, level->pitch);
}

typedef struct {
    wide_int left, right; /* from 0 to 256, in both halves */
    wide down;            /* from 0 to 1 */
} tap_weights;

WIDE_INLINE tap_weights weights_of(const tap *at) {
    wide_int right = wide_and(at->column, wide_int_set(255));
    right = wide_or(right, wide_shift_left(right, 16));
    wide down = wide_mul(wide_from_int(wide_and(at->row, wide_int_set(255))), wide_set(1 / TEXEL_STEPS));
    return (tap_weights){wide_int_sub(wide_int_set(0x01000100), right), right, down};
}

/* Mixes one byte of each half of `left` with that of `right`: the low ones with a shift of 0, the high ones with 8. */
WIDE_INLINE wide_int mix_across(wide_int left, wide_int right, int shift, const tap_weights *by) {
    wide_int bytes = wide_int_set(0x00ff00ff);
    return wide_int_add(wide_halves_mul(wide_and(wide_shift_right(left, shift), bytes), by->left),
                        wide_halves_mul(wide_and(wide_shift_right(right, shift), bytes), by->right));
}

/* The one channel of a sheet that is not in colour. */
WIDE_INLINE wide sample_single(const uint32_t *texels, const tap *at) {
    tap_weights by = weights_of(at);
    wide_int four = wide_fetch(texels, &at->upper), rows = mix_across(four, wide_shift_right(four, 8), 0, &by);
    return wide_mix(low_half(rows), high_half(rows), by.down);
}

WIDE_INLINE void sample_color(const uint32_t *texels, const tap *at, wide color[4]) {
    tap_weights by = weights_of(at);
    wide_int upper[2], lower[2];
    wide_fetch_pairs(texels, &at->upper, upper);
    wide_fetch_pairs(texels, &at->lower, lower);
    for (int channel = 0; channel < 2; channel++) {
        wide_int above = mix_across(upper[0], upper[1], 8 * channel, &by);
        wide_int below = mix_across(lower[0], lower[1], 8 * channel, &by);
        color[channel] = wide_mix(low_half(above), low_half(below), by.down);
        color[channel + 2] = wide_mix(high_half(above), high_half(below), by.down);
    }
}

#endif
