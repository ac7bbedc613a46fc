/* The last step for the runs in a brush's queue: straight into the canvas, or into fragments. */
#include "base/srgb.h"
#include "raster/brush.h"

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
    wide one = wide_set(1);
    for (int run = 0, count = tool->count; run < count; run++) {
        float *pixels = tool->runs[run].pixels;
        wide source[4];
        find_source(tool, run, tool->coverage[run], in_color, bright, source);
        for (size_t i = 0; i < 3; i++) blend_channel(pixels + i * CHANNEL_OFFSET, blend, source[i], source[3], one);
        if (has_alpha) blend_channel(pixels + (size_t)3 * CHANNEL_OFFSET, blend, source[3], source[3], one);
    }
}

WIDE_INLINE void blend_as(const brush *tool, mote_blend blend) {
    bool bright = tool->brightest > 1;
    if (tool->in_color) {
        bright ? blend_runs(tool, blend, true, true) : blend_runs(tool, blend, true, false);
    } else {
        bright ? blend_runs(tool, blend, false, true) : blend_runs(tool, blend, false, false);
    }
}

/* The pixels that an opaque blend keeps. */
WIDE_INLINE wide_int is_solid(const brush *tool, int run) {
    wide_int covered = wide_less(wide_set(0), tool->coverage[run]);
    return wide_and(covered, wide_at_most(wide_set(SAMPLE_ONE / 2), tool->texels[3][run]));
}

static void blend_opaque(const brush *tool) {
    wide zero = wide_set(0), one = wide_set(1);
    size_t channels = tool->target->has_alpha ? 4 : 3;
    for (int run = 0; run < tool->count; run++) {
        float *pixels = tool->runs[run].pixels;
        wide source[4];
        find_source(tool, run, one, tool->in_color, true, source);
        wide_int shows = wide_and(is_solid(tool, run), wide_less(zero, source[3]));
        if (tool->out->tests_depth) {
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

/* Decodes a colour that holds the intensity, and is premultiplied by `weight`. */
WIDE_INLINE void to_linear(const brush *tool, wide color[3], wide weight) {
    weight = wide_mul(weight, wide_set(tool->brightest));
    wide inverse = wide_inverse(weight);
    for (int i = 0; i < 3; i++) color[i] = wide_mul(srgb_decode(within_one(wide_mul(color[i], inverse))), weight);
}

void WIDE_NAME(mote_brush_compose)(brush *tool) {
    fragments *out = tool->out;
    const wide *decoded = NULL;
    wide zero = wide_set(0), tint[4] = {zero, zero, zero, zero};
    for (int run = 0; run < tool->count; run++) {
        const wide *own = tool->runs[run].color, *weight = &own[tool->has_weights ? 4 : 3];
        /* Under a white texture, a colour need be decoded only once. */
        if (own != decoded) {
            for (int i = 0; i < 4; i++) tint[i] = own[i];
            if (out->is_linear && !tool->in_color) to_linear(tool, tint, *weight);
            decoded = own;
        }
        wide color[4], coverage = tool->coverage[run];
        for (int i = 0; i < 4; i++) color[i] = wide_mul(tool->texels[tool->in_color ? i : 3][run], tint[i]);
        if (out->is_linear && tool->in_color) to_linear(tool, color, wide_mul(tool->texels[3][run], *weight));
        color[3] = wide_min(color[3], wide_set(1));
        if (out->blend == MOTE_BLEND_OPAQUE) coverage = wide_keep(is_solid(tool, run), wide_set(1));

        int at = run * WIDTH;
        out->runs[run] = (struct fragment_run){tool->runs[run].pixels, at, WIDTH};
        if (needs_depth(out)) wide_store(out->depths + at, tool->depths[run]);
        if (out->has_samples) wide_int_store(out->samples + at, tool->samples[run]);
        put_fragments(out, at, color, coverage);
    }
    out->run_count = tool->count;
    WIDE_NAME(mote_fragments_blend)(out);
}
