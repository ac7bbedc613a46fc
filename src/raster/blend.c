/* Blending the runs in a brush's queue into the canvas, by the formulas of mote_blend. A source of 0 leaves the
 * canvas exactly as it was in every blend, which is how the lanes outside a shape are masked. */
#include "raster/brush.h"

WIDE_INLINE void blend_channel(float *to, mote_blend blend, wide source, wide alpha) {
    wide one = wide_set(1), darkest = wide_set(DARKEST), behind = wide_load(to), result;
    switch (blend) {
    case MOTE_BLEND_ADD: result = wide_add(behind, source); break;
    case MOTE_BLEND_SCREEN: result = wide_mul_add(behind, wide_sub(one, source), source); break;
    case MOTE_BLEND_MULTIPLY:
        result = wide_max(wide_mul(behind, wide_add(source, wide_sub(one, alpha))), darkest);
        break;
    default: result = wide_max(wide_mul_add(behind, wide_sub(one, alpha), source), darkest); break;
    }
    wide_store(to, wide_min(result, one));
}

/* The texel times the colour times `coverage`. Only an intensity above 1 can need holding to 1. */
WIDE_INLINE void find_source(const brush *tool, int run, wide coverage, bool in_color, bool bright, wide source[4]) {
    const wide *color = tool->runs[run].color;
    for (int i = 0; i < 4; i++) {
        wide texel = tool->texels[in_color ? i : 3][run];
        source[i] = bright ? wide_mul(wide_min(wide_mul(texel, color[i]), wide_set(1)), coverage)
                           : wide_mul(wide_mul(texel, coverage), color[i]);
    }
}

/* All but the brush are constants, so that each combination compiles to a loop of its own. */
WIDE_INLINE void blend_runs(const brush *tool, mote_blend blend, bool in_color, bool bright) {
    bool has_alpha = blend == MOTE_BLEND_ALPHA && tool->target->has_alpha;
    for (int run = 0, count = tool->count; run < count; run++) {
        float *pixels = tool->runs[run].pixels;
        wide source[4];
        find_source(tool, run, tool->coverage[run], in_color, bright, source);
        for (size_t i = 0; i < 3; i++) blend_channel(pixels + i * CHANNEL_OFFSET, blend, source[i], source[3]);
        if (has_alpha) blend_channel(pixels + (size_t)3 * CHANNEL_OFFSET, blend, source[3], source[3]);
    }
}

WIDE_INLINE void blend_as(const brush *tool, mote_blend blend) {
    bool bright = tool->brightest > 1;
    if (tool->texture->format == SHEET_COLOR) {
        bright ? blend_runs(tool, blend, true, true) : blend_runs(tool, blend, true, false);
    } else {
        bright ? blend_runs(tool, blend, false, true) : blend_runs(tool, blend, false, false);
    }
}

static void blend_opaque(const brush *tool) {
    wide zero = wide_set(0), one = wide_set(1);
    size_t channels = tool->target->has_alpha ? 4 : 3;
    for (int run = 0; run < tool->count; run++) {
        float *pixels = tool->runs[run].pixels;
        wide source[4];
        find_source(tool, run, one, tool->texture->format == SHEET_COLOR, true, source);
        wide_int shows = wide_and(wide_less(zero, tool->coverage[run]), wide_less(zero, source[3]));
        shows = wide_and(shows, wide_at_most(wide_set(SAMPLE_ONE / 2), tool->texels[3][run]));
        if (tool->tests_depth) {
            wide scene = wide_load(pixels + DEPTH_OFFSET);
            shows = wide_and(shows, wide_at_most(tool->depths[run], scene));
            wide_store(pixels + DEPTH_OFFSET, wide_select(shows, tool->depths[run], scene));
        }
        wide inverse = wide_div(one, source[3]);
        for (size_t i = 0; i < channels; i++, pixels += CHANNEL_OFFSET) {
            wide value = i < 3 ? wide_clamp(wide_mul(source[i], inverse), wide_set(DARKEST), one) : one;
            wide_store(pixels, wide_select(shows, value, wide_load(pixels)));
        }
    }
}

void WIDE_NAME(mote_brush_blend)(brush *tool) {
    switch (tool->material->blend) {
    case MOTE_BLEND_ADD: blend_as(tool, MOTE_BLEND_ADD); break;
    case MOTE_BLEND_MULTIPLY: blend_as(tool, MOTE_BLEND_MULTIPLY); break;
    case MOTE_BLEND_SCREEN: blend_as(tool, MOTE_BLEND_SCREEN); break;
    case MOTE_BLEND_OPAQUE: blend_opaque(tool); break;
    default: blend_as(tool, MOTE_BLEND_ALPHA); break;
    }
}
