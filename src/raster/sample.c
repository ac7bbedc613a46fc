/* Sampling the runs in a brush's queue. */
#include "raster/brush.h"

/* The second sample of a cross-fade is mixed with the first. */
WIDE_INLINE void put_sample(brush *tool, int channel, int run, wide value, bool is_second) {
    wide *to = &tool->texels[channel][run];
    *to = is_second ? wide_mix(*to, value, wide_set(tool->fades[run].share)) : value;
}

/* For the second sample of a cross-fade, moves the runs on to their next cells. */
static void go_to_next_cells(brush *tool) {
    for (int run = 0; run < tool->count; run++) {
        wide_int offset = wide_int_set(tool->fades[run].offset);
        tool->taps[run].upper = wide_int_add(tool->taps[run].upper, offset);
        tool->taps[run].lower = wide_int_add(tool->taps[run].lower, offset);
    }
}

WIDE_INLINE void sample_runs(brush *tool, bool in_color, bool is_second) {
    const uint32_t *texels = tool->texture->texels;
    for (int run = 0, count = tool->count; run < count; run++) {
        if (!in_color) {
            put_sample(tool, 3, run, sample_single(texels, &tool->taps[run]), is_second);
            continue;
        }
        wide color[4];
        sample_color(texels, &tool->taps[run], color);
        for (int i = 0; i < 4; i++) put_sample(tool, i, run, color[i], is_second);
    }
}

void WIDE_NAME(mote_brush_sample)(brush *tool) {
    sheet_format format = tool->texture->format;
    if (format != SHEET_SOLID) {
        format == SHEET_COLOR ? sample_runs(tool, true, false) : sample_runs(tool, false, false);
        if (tool->cross_fades) {
            go_to_next_cells(tool);
            format == SHEET_COLOR ? sample_runs(tool, true, true) : sample_runs(tool, false, true);
        }
    }
    for (int run = 0; (format == SHEET_SOLID || format == SHEET_GREY) && run < tool->count; run++) {
        for (int i = 0; format == SHEET_GREY && i < 3; i++) tool->texels[i][run] = tool->texels[3][run];
        tool->texels[3][run] = wide_set(SAMPLE_ONE);
    }
}
