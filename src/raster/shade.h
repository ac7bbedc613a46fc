/* From a texture and a colour to the canvas, for WIDTH pixels at once: the formulas of mote_blend. */
#ifndef MOTE_RASTER_SHADE_H
#define MOTE_RASTER_SHADE_H

#include "raster/paint.h"
#include "raster/sample.h"

/* What a brush needs at each pixel, copied out so that the compiler knows that no store to the canvas changes it. */
typedef struct {
    const uint32_t *cells[2];
    float fade, softness;
    mote_blend blend;
    bool nearest, has_alpha, tests_depth, writes_depth, is_soft;
} shader;

/* WIDTH pixels of a row. */
typedef struct {
    canvas_row *row;
    int x;
    wide_int inside;
    wide_color texel, color; /* their product is from 0 to 1 at an intensity of 1 */
    wide coverage, depth;
} fragments;

WIDE_INLINE shader shader_make(const brush *tool) {
    const sheet *texture = tool->texture;
    size_t stride = (size_t)texture->cell_stride;
    return (shader){{texture->texels + (size_t)tool->cells.cells[0] * stride,
                     texture->texels + (size_t)tool->cells.cells[1] * stride},
                    tool->cells.fade,
                    tool->material->softness,
                    tool->material->blend,
                    tool->material->nearest,
                    tool->target->has_alpha,
                    tool->tests_depth,
                    tool->writes_depth,
                    tool->is_soft};
}

WIDE_INLINE wide nearest_texel(wide place) {
    return wide_mul(wide_floor(wide_mul_add(place, wide_set(1 / TEXEL_STEPS), wide_set(0.5F))), wide_set(TEXEL_STEPS));
}

/* A sample, by the material's filter and with its cross-fade. */
WIDE_INLINE wide_color shader_sample(const shader *self, sheet_format format, const sampled_level *level, wide x,
                                     wide y) {
    if (self->nearest) x = nearest_texel(x), y = nearest_texel(y);
    wide_color texel = sample(format, self->cells[0], level, x, y);
    if (self->fade == 0) return texel;
    wide_color next = sample(format, self->cells[1], level, x, y);
    wide fade = wide_set(self->fade);
    return (wide_color){wide_mix(texel.red, next.red, fade), wide_mix(texel.green, next.green, fade),
                        wide_mix(texel.blue, next.blue, fade), wide_mix(texel.alpha, next.alpha, fade)};
}

/* How much of a pixel at `t`, a u or a v, lies inside a side that is `pixels` long. */
WIDE_INLINE wide edge_coverage(wide t, wide pixels) {
    wide inset = wide_min(t, wide_sub(wide_set(1), t));
    return wide_clamp(wide_mul_add(inset, pixels, wide_set(0.5F)), wide_set(0), wide_set(1));
}

/* With a source of 0 every blend leaves the canvas exactly as it was, which is how lanes outside a shape are masked. */
WIDE_INLINE void blend_channel(float *to, mote_blend blend, wide source, wide alpha) {
    wide one = wide_set(1), behind = wide_load(to), result;
    switch (blend) {
    case MOTE_BLEND_ADD: result = wide_add(behind, source); break;
    case MOTE_BLEND_MULTIPLY: result = wide_mul(behind, wide_add(source, wide_sub(one, alpha))); break;
    case MOTE_BLEND_SCREEN: result = wide_mul_add(behind, wide_sub(one, source), source); break;
    default: result = wide_mul_add(behind, wide_sub(one, alpha), source); break;
    }
    wide_store(to, wide_min(result, one));
}

WIDE_INLINE void blend_color(const fragments *pixels, mote_blend blend, wide_color source) {
    blend_channel(pixels->row->channels[0] + pixels->x, blend, source.red, source.alpha);
    blend_channel(pixels->row->channels[1] + pixels->x, blend, source.green, source.alpha);
    blend_channel(pixels->row->channels[2] + pixels->x, blend, source.blue, source.alpha);
}

WIDE_INLINE wide_color color_scale(wide_color color, wide scale) {
    return (wide_color){wide_mul(color.red, scale), wide_mul(color.green, scale), wide_mul(color.blue, scale),
                        wide_mul(color.alpha, scale)};
}

WIDE_INLINE wide_color color_keep(wide_int mask, wide_color color) {
    return (wide_color){wide_keep(mask, color.red), wide_keep(mask, color.green), wide_keep(mask, color.blue),
                        wide_keep(mask, color.alpha)};
}

WIDE_INLINE wide_color color_limit(wide_color color) {
    wide one = wide_set(1);
    return (wide_color){wide_min(color.red, one), wide_min(color.green, one), wide_min(color.blue, one),
                        wide_min(color.alpha, one)};
}

WIDE_INLINE wide_color color_product(wide_color a, wide_color b) {
    return (wide_color){wide_mul(a.red, b.red), wide_mul(a.green, b.green), wide_mul(a.blue, b.blue),
                        wide_mul(a.alpha, b.alpha)};
}

WIDE_INLINE void shader_blend(const shader *self, const fragments *pixels, wide_color source) {
    switch (self->blend) {
    case MOTE_BLEND_ADD: blend_color(pixels, MOTE_BLEND_ADD, source); break;
    case MOTE_BLEND_MULTIPLY: blend_color(pixels, MOTE_BLEND_MULTIPLY, source); break;
    case MOTE_BLEND_SCREEN: blend_color(pixels, MOTE_BLEND_SCREEN, source); break;
    default:
        blend_color(pixels, MOTE_BLEND_ALPHA, source);
        if (!self->has_alpha) break;
        blend_channel(pixels->row->channels[3] + pixels->x, MOTE_BLEND_ALPHA, source.alpha, source.alpha);
    }
}

WIDE_INLINE void shade(const shader *self, const fragments *pixels) {
    wide zero = wide_set(0), one = wide_set(1), coverage = pixels->coverage;
    wide_color source = color_limit(color_product(pixels->texel, pixels->color));
    wide_int inside = pixels->inside;
    float *depth = pixels->row->depth + pixels->x;
    if (self->tests_depth) inside = wide_and(inside, wide_at_most(pixels->depth, wide_load(depth)));
    if (self->is_soft) {
        wide room = wide_div(wide_sub(wide_load(depth), pixels->depth), wide_set(self->softness));
        coverage = wide_mul(coverage, wide_clamp(room, zero, one));
    }
    if (self->blend != MOTE_BLEND_OPAQUE) {
        shader_blend(self, pixels, color_scale(source, wide_keep(inside, coverage)));
        return;
    }
    inside = wide_and(inside, wide_at_most(wide_set(SAMPLE_ONE / 2), pixels->texel.alpha));
    inside = wide_and(inside, wide_less(zero, source.alpha));
    source = color_scale(source, wide_div(one, source.alpha));
    source.alpha = one;
    shader_blend(self, pixels, color_keep(inside, color_limit(source)));
    if (self->writes_depth) wide_store(depth, wide_select(inside, pixels->depth, wide_load(depth)));
}

#endif
