/* Blending fragments into the canvas, and into the samples at the edges of meshes. */
#include "base/srgb.h"
#include "raster/paint.h"

void WIDE_NAME(mote_fragments_begin)(fragments *self, const easel *at, const pass *batch) {
    const mote_material *material = batch->source.batch->material;
    const mote_fog *fog = &at->job->fog;
    bool refracts = pass_refracts(batch);
    self->target = at->target;
    self->edges = batch->smooths || (at->edges && at->edges->any_is_split) ? at->edges : NULL;
    self->blend = refracts || (unsigned)material->blend >= BLEND_COUNT ? MOTE_BLEND_ALPHA : material->blend;
    bool opaque = self->blend == MOTE_BLEND_OPAQUE, covers = opaque || self->blend == MOTE_BLEND_ALPHA;
    if (opaque && material->depth_test) WIDE_NAME(mote_canvas_keep_depth)(at->target);
    self->has_samples = batch->smooths;
    self->blends_alpha = at->target->has_alpha && covers && !refracts;
    self->is_linear = at->job->image.is_linear;
    self->tests_depth = at->target->has_depth && material->depth_test;
    self->softness = self->tests_depth && !opaque && material->softness > 0 ? material->softness : 0;
    self->most = self->is_linear && (covers || self->blend == MOTE_BLEND_ADD) ? MOST_LIGHT : 1;
    self->fog = !refracts && (fog->density > 0 || fog->near_depth != fog->far_depth) ? fog : NULL;
    for (int i = 0; self->fog && i < 3; i++) {
        wide color = within_one(wide_set(fog->color[i]));
        self->fog_color[i] = self->is_linear ? srgb_decode(color) : color;
    }
    self->run_count = 0;
}

/* Blends the lanes of a run that are `inside` into one sample of its pixels. */
WIDE_INLINE void blend_run(const fragments *self, mote_blend blend, int first, float *pixels, wide_int inside) {
    wide color[4], most = wide_set(self->is_linear ? MOST_LIGHT : 1);
    for (int i = 0; i < 4; i++) color[i] = wide_keep(inside, wide_load(self->colors[i] + first));
    if (self->tests_depth) {
        wide depth = wide_load(self->depths + first), share = depth_share(self, pixels, depth);
        for (int i = 0; i < 4; i++) color[i] = wide_mul(color[i], share);
        if (blend == MOTE_BLEND_OPAQUE) {
            wide_int shows = wide_less(wide_set(0), color[3]);
            wide_store(pixels + DEPTH_OFFSET, wide_select(shows, depth, wide_load(pixels + DEPTH_OFFSET)));
        }
    }
    for (size_t i = 0; i < 3; i++) blend_channel(pixels + i * CHANNEL_OFFSET, blend, color[i], color[3], most);
    if (self->blends_alpha) blend_channel(pixels + (size_t)3 * CHANNEL_OFFSET, blend, color[3], color[3], wide_set(1));
}

/* The channels that a canvas keeps, as bits. The last is depth. */
static unsigned kept_channels(const canvas *target) {
    return 7U | (unsigned)target->has_alpha << 3 | (unsigned)target->has_depth << 4;
}

static void split_group(edge_samples *edges, const canvas *target, int row, int group) {
    if (edges->split[row] >> group & 1) return;
    edges->split[row] |= 1U << group;
    edges->any_is_split = true;
    for (unsigned at = (unsigned)group * GROUP_PIXELS, kept = kept_channels(target); kept; kept >>= 1) {
        for (int sample = 0; kept & 1 && sample < SAMPLES - 1; sample++) {
            memcpy(edges->rows[row][sample].values + at, target->rows[row].values + at, GROUP_PIXELS * sizeof(float));
        }
        at += CHANNEL_OFFSET;
    }
}

/* A run may reach from a group that is split into one that is not. Its samples there are never read. */
WIDE_INLINE void blend_samples(const fragments *self, mote_blend blend, struct fragment_run run, wide_int inside) {
    edge_samples *edges = self->edges;
    canvas_place place = place_on(self->target, run.pixels);
    int x = place.x, row = place.row;
    int groups[2] = {x / GROUP_PIXELS, (x + WIDTH - 1) / GROUP_PIXELS};
    wide_int covered = inside, none = wide_int_set(0);
    if (self->has_samples) {
        covered = wide_and(inside, wide_int_load(self->samples + run.first));
        wide_int whole = wide_or(wide_int_equal(covered, none), wide_int_equal(covered, wide_int_set(ALL_SAMPLES)));
        unsigned partial = ALL_LANES & ~wide_bits(whole), in_first = (1U << (GROUP_PIXELS - x % GROUP_PIXELS)) - 1;
        if (partial & in_first) split_group(edges, self->target, row, groups[0]);
        if (partial & ~in_first) split_group(edges, self->target, row, groups[1]);
    }
    int samples = edges->split[row] & (1U << groups[0] | 1U << groups[1]) ? SAMPLES : 1;
    for (int sample = 0; sample < samples; sample++) {
        wide_int bit = wide_int_set(1 << sample);
        float *pixels = sample ? edges->rows[row][sample - 1].values + x : run.pixels;
        blend_run(self, blend, run.first, pixels, wide_int_equal(wide_and(covered, bit), bit));
    }
}

/* `blend` is a constant, so that each has a loop of its own. */
WIDE_INLINE void blend_runs(const fragments *self, mote_blend blend) {
    static const int32_t masks[2 * OVERHANG] = {-1, -1, -1, -1, -1, -1, -1, -1};
    for (const struct fragment_run *run = self->runs, *end = run + self->run_count; run < end; run++) {
        wide_int inside = wide_int_load(masks + OVERHANG - run->count);
        if (self->edges) {
            blend_samples(self, blend, *run, inside);
        } else {
            blend_run(self, blend, run->first, run->pixels, inside);
        }
    }
}

void WIDE_NAME(mote_fragments_blend)(fragments *self) {
    switch (self->blend) {
#define BLEND_AS(NAME, ...)                                                                                            \
    case MOTE_BLEND_##NAME: blend_runs(self, MOTE_BLEND_##NAME); break;
        BLENDS(BLEND_AS)
#undef BLEND_AS
    }
    self->run_count = 0;
}

/* The pixels keep the depth of their first sample. */
static void join_group(const edge_samples *edges, canvas *target, int row, int group) {
    const canvas_row *others = edges->rows[row];
    for (int channel = 0; channel < (target->has_alpha ? 4 : 3); channel++) {
        for (int at = channel * CHANNEL_OFFSET + group * GROUP_PIXELS, end = at + GROUP_PIXELS; at < end; at += WIDTH) {
            float *first = target->rows[row].values + at;
            wide sum = wide_add(wide_add(wide_load(first), wide_load(others[0].values + at)),
                                wide_add(wide_load(others[1].values + at), wide_load(others[2].values + at)));
            wide_store(first, wide_mul(sum, wide_set(1.0F / SAMPLES)));
        }
    }
}

void WIDE_NAME(mote_edges_join)(edge_samples *edges, canvas *target) {
    for (int row = 0; edges->any_is_split && row < target->height; row++) {
        for (int group = 0; edges->split[row] >> group; group++) {
            if (edges->split[row] >> group & 1) join_group(edges, target, row, group);
        }
        edges->split[row] = 0;
    }
    edges->any_is_split = edges->holds_depth = false;
}
