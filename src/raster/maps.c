/* CALL_SAMPLE: reading a texture for a page of pixels. */
#include "raster/page.h"
#include "raster/texels.h"

typedef struct {
    const sheet *texture;
    bool nearest, repeats;
    stream arguments[SAMPLE_ARGUMENTS];
} sampling;

WIDE_INLINE sampled_level level_for(const sampling *self, wide across, wide down, wide cell) {
    const sheet *texture = self->texture;
    across = wide_mul(across, wide_set((float)texture->width));
    down = wide_mul(down, wide_set((float)texture->height));
    wide density = wide_max(wide_mul(across, across), wide_mul(down, down));
    cell = wide_clamp(cell, wide_set(0), wide_set((float)(texture->cells - 1)));
    return level_at(texture, wide_round(cell), choose_level(texture, self->nearest, density));
}

WIDE_INLINE void tap_lanes(const sampling *self, const sampled_level *level, int lane, bool nearest, bool repeats,
                           tap *taps) {
    wide x = place_in_level(level, 0, read_stream(self->arguments[SAMPLE_UV], lane));
    wide y = place_in_level(level, 1, read_stream(self->arguments[SAMPLE_UV + 1], lane));
    tap_at(&taps[lane / WIDTH], level, x, y, nearest, repeats);
}

static void tap_by_pixel(const sampling *self, int lanes, tap *taps) {
    const stream *footprint = &self->arguments[SAMPLE_FOOTPRINT];
    for (int lane = 0; lane < lanes; lane += WIDTH) {
        sampled_level level = level_for(self, read_stream(footprint[0], lane), read_stream(footprint[1], lane),
                                        read_stream(self->arguments[SAMPLE_CELL], lane));
        tap_lanes(self, &level, lane, self->nearest, self->repeats, taps);
    }
}

/* A sprite has one level all over, so the levels of WIDTH blocks are found at once. */
WIDE_INLINE void tap_by_block(const sampling *self, int lanes, bool nearest, bool repeats, tap *taps) {
    const stream *footprint = &self->arguments[SAMPLE_FOOTPRINT];
    for (int first = 0; first * BLOCK < lanes; first += WIDTH) {
        const sampled_level all =
            level_for(self, wide_load(footprint[0].data + first), wide_load(footprint[1].data + first),
                      wide_load(self->arguments[SAMPLE_CELL].data + first));
        for (int i = 0, lane = first * BLOCK; i < WIDTH && lane < lanes; i++) {
            const sampled_level level = spread_level(&all, i);
            for (int end = lane + BLOCK; lane < end; lane += WIDTH)
                tap_lanes(self, &level, lane, nearest, repeats, taps);
        }
    }
}

static void find_taps(const sampling *self, int lanes, tap *taps) {
    const stream *in = self->arguments;
    if (in[SAMPLE_FOOTPRINT].varies || in[SAMPLE_FOOTPRINT + 1].varies || in[SAMPLE_CELL].varies) {
        tap_by_pixel(self, lanes, taps);
    } else if (self->nearest) {
        tap_by_block(self, lanes, true, self->repeats, taps);
    } else {
        self->repeats ? tap_by_block(self, lanes, false, true, taps) : tap_by_block(self, lanes, false, false, taps);
    }
}

/* `format` is a constant. */
WIDE_INLINE void fetch_taps(const uint32_t *texels, sheet_format format, const tap *taps, int lanes,
                            float *const results[SAMPLE_RESULTS]) {
    for (int lane = 0; lane < lanes; lane += WIDTH, taps++) {
        wide one = wide_set(SAMPLE_ONE), color[4] = {one, one, one, one};
        if (format == SHEET_COLOR) sample_color(texels, taps, color);
        if (format == SHEET_MASK || format == SHEET_GREY) color[0] = color[1] = color[2] = sample_single(texels, taps);
        if (format == SHEET_MASK) color[3] = color[0];
        for (int i = 0; i < 4; i++) wide_store(results[i] + lane, wide_mul(color[i], wide_set(1 / SAMPLE_ONE)));
    }
}

void WIDE_NAME(mote_sample_map)(const machine *m, const call *c) {
    const pass *batch = m->sampler;
    const mote_material *material = batch->source.batch->material;
    sampling self = {batch->texture, material->nearest, material->repeats};
    if (c->map != OWN_TEXTURE) {
        const mote_map *map = &material->shader->maps[c->map];
        self = (sampling){batch->maps[c->map], map->nearest, map->repeats};
    }
    for (int i = 0; i < SAMPLE_ARGUMENTS; i++) self.arguments[i] = machine_stream(m, c->arguments[i]);
    float *results[SAMPLE_RESULTS];
    for (int i = 0; i < SAMPLE_RESULTS; i++) results[i] = machine_array(m, c->results[i]);

    int lanes = (int)machine_lanes(m);
    tap taps[PAGE / WIDTH];
    const uint32_t *texels = self.texture->texels;
    if (self.texture->format != SHEET_SOLID) find_taps(&self, lanes, taps);
    switch (self.texture->format) {
    case SHEET_SOLID: fetch_taps(texels, SHEET_SOLID, taps, lanes, results); break;
    case SHEET_MASK: fetch_taps(texels, SHEET_MASK, taps, lanes, results); break;
    case SHEET_GREY: fetch_taps(texels, SHEET_GREY, taps, lanes, results); break;
    case SHEET_COLOR: fetch_taps(texels, SHEET_COLOR, taps, lanes, results); break;
    }
}
