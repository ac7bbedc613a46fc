/* Bilinear sampling of the runs in a brush's queue. At a level's last texel the neighbour that is read has no weight.
 */
#include "raster/brush.h"

typedef struct {
    wide_int left, right; /* from 0 to 256, in both halves */
    wide down;            /* from 0 to 1 */
} weights;

WIDE_INLINE weights weights_of(const brush *tool, int run) {
    wide_int right = wide_and(tool->columns[run], wide_int_set(255));
    right = wide_or(right, wide_shift_left(right, 16));
    wide down = wide_mul(wide_from_int(wide_and(tool->rows[run], wide_int_set(255))), wide_set(1 / TEXEL_STEPS));
    return (weights){wide_int_sub(wide_int_set(0x01000100), right), right, down};
}

/* Mixes one byte of each half of `left` with that of `right`: the low ones with a shift of 0, the high ones with 8. */
WIDE_INLINE wide_int mix_across(wide_int left, wide_int right, int shift, const weights *by) {
    wide_int bytes = wide_int_set(0x00ff00ff);
    return wide_int_add(wide_halves_mul(wide_and(wide_shift_right(left, shift), bytes), by->left),
                        wide_halves_mul(wide_and(wide_shift_right(right, shift), bytes), by->right));
}

/* The second sample of a cross-fade is mixed with the first. */
WIDE_INLINE void put_sample(brush *tool, int channel, int run, wide value, bool is_second) {
    wide *to = &tool->texels[channel][run];
    *to = is_second ? wide_mix(*to, value, wide_set(tool->fades[run].share)) : value;
}

/* For the second sample of a cross-fade, moves the runs on to their next cells. */
static void go_to_next_cells(brush *tool) {
    for (int run = 0; run < tool->count; run++) {
        wide_int offset = wide_int_set(tool->fades[run].offset);
        tool->uppers[run] = wide_int_add(tool->uppers[run], offset);
        tool->lowers[run] = wide_int_add(tool->lowers[run], offset);
    }
}

WIDE_INLINE void sample_mask(brush *tool, bool is_second) {
    const uint32_t *texels = tool->texture->texels;
    for (int run = 0, count = tool->count; run < count; run++) {
        weights by = weights_of(tool, run);
        wide_int four = wide_fetch(texels, &tool->uppers[run]);
        wide_int rows = mix_across(four, wide_shift_right(four, 8), 0, &by);
        put_sample(tool, 3, run, wide_mix(low_half(rows), high_half(rows), by.down), is_second);
    }
}

WIDE_INLINE void sample_color(brush *tool, bool is_second) {
    const uint32_t *texels = tool->texture->texels;
    for (int run = 0, count = tool->count; run < count; run++) {
        weights by = weights_of(tool, run);
        wide_int upper[2], lower[2];
        wide_fetch_pairs(texels, &tool->uppers[run], upper);
        wide_fetch_pairs(texels, &tool->lowers[run], lower);
        for (int channel = 0; channel < 2; channel++) {
            wide_int above = mix_across(upper[0], upper[1], 8 * channel, &by);
            wide_int below = mix_across(lower[0], lower[1], 8 * channel, &by);
            put_sample(tool, channel, run, wide_mix(low_half(above), low_half(below), by.down), is_second);
            put_sample(tool, channel + 2, run, wide_mix(high_half(above), high_half(below), by.down), is_second);
        }
    }
}

void WIDE_NAME(mote_brush_sample)(brush *tool) {
    if (tool->texture->format == SHEET_SOLID) {
        for (int run = 0; run < tool->count; run++) tool->texels[3][run] = wide_set(SAMPLE_ONE);
        return;
    }
    bool in_color = tool->texture->format == SHEET_COLOR;
    in_color ? sample_color(tool, false) : sample_mask(tool, false);
    if (!tool->cross_fades) return;
    go_to_next_cells(tool);
    in_color ? sample_color(tool, true) : sample_mask(tool, true);
}
