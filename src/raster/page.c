/* Running a shader's program over a page of pixels, and making fragments of its outputs. */
#include "raster/page.h"

#include "base/srgb.h"
#include "raster/behind.h"
#include "raster/items.h"

static void fill_block(float *block, float number) {
    for (int lane = 0; lane < BLOCK; lane += WIDTH) wide_store(block + lane, wide_set(number));
}

void WIDE_NAME(mote_page_begin)(pixel_page *self, const easel *at, const pass *batch, fragments *out) {
    const program *code = batch->code;
    float *uniforms = at->machine_memory;
    self->at = at;
    self->batch = batch;
    self->out = out;
    self->machine = (machine){
        .banks = {[BANK_CONSTANT] = (float *)code->constants,
                  [BANK_UNIFORM] = uniforms,
                  [BANK_REGISTER] = uniforms + (size_t)code->uniforms * BLOCK},
        .strides = {[BANK_CONSTANT] = BLOCK, [BANK_UNIFORM] = BLOCK, [BANK_REGISTER] = REGISTER_STRIDE},
        .is_mixed = true,
        .sample = WIDE_NAME(mote_sample_map),
        .sampler = batch,
    };
    self->kernels = batch->source.batch->material->shader->code->kernels_for(at->job->simd);
    self->uniform_count = self->first_block = self->filled = 0;
    self->uniforms_are_fresh = true;
    for (int i = 0; i < code->input_count; i++, uniforms += BLOCK) {
        int index = code->inputs[i] / SOURCES;
        bool is_own = code->inputs[i] % SOURCES == FROM_PIXEL;
        fill_block(uniforms, is_own ? 0 : at->job->surroundings[index]);
        if (is_own) self->uniforms[self->uniform_count++] = (struct pixel_input){index, uniforms};
    }
    self->lane_count = code->lane_count;
    for (int i = 0; i < code->lane_count; i++) {
        self->lanes[i] = (struct pixel_input){code->lanes[i] / SOURCES, machine_register(&self->machine, i)};
    }
    memset(self->record, 0, sizeof self->record);
}

void WIDE_NAME(mote_page_end_record)(pixel_page *self) {
    int first = self->first_block, end = (self->filled + BLOCK - 1) / BLOCK;
    uint32_t changes = 0;
    for (const struct pixel_input *input = self->uniforms; input < self->uniforms + self->uniform_count; input++) {
        uint32_t now, before;
        memcpy(&now, &self->record[input->index], sizeof now);
        for (int block = first; block < end; block++) {
            memcpy(&before, &input->numbers[block], sizeof before);
            memcpy(&input->numbers[block], &now, sizeof now);
            changes |= before ^ now;
        }
    }
    self->uniforms_are_fresh |= changes != 0;
    self->first_block = end;
    self->filled = end * BLOCK;
}

typedef enum { KEEP, DECODE, ENCODE } conversion;

/* `convert` is a constant. */
WIDE_INLINE void put_colors(pixel_page *self, const stream outputs[SHADED_OUTPUTS], conversion convert) {
    fragments *out = self->out;
    wide intensity = wide_set((float)held(self->batch->source.batch->material->intensity, 0, BRIGHTEST));
    for (int lane = 0, end = self->filled; lane < end; lane += WIDTH) {
        wide opacity = within_one(read_stream(outputs[SHADED_OPACITY], lane)),
             own = wide_clamp(read_stream(outputs[SHADED_INTENSITY], lane), wide_set(0), wide_set(BRIGHTEST));
        wide light = wide_mul(opacity, wide_mul(intensity, own));
        wide color[4], coverage = wide_load(self->coverage + lane);
        for (int i = 0; i < 3; i++) {
            color[i] = wide_clamp(read_stream(outputs[SHADED_COLOR + i], lane), wide_set(0), wide_set(BRIGHTEST));
            if (convert != KEEP) color[i] = convert == DECODE ? srgb_decode(color[i]) : srgb_encode(color[i]);
            color[i] = wide_mul(color[i], light);
        }
        color[3] = opacity;
        if (out->blend == MOTE_BLEND_OPAQUE) {
            wide_int shows = wide_at_most(wide_load(self->alphas + lane), wide_add(opacity, opacity));
            coverage = wide_keep(shows, wide_set(1));
        } else {
            color[3] = wide_mul(opacity, within_one(read_stream(outputs[SHADED_COVER], lane)));
        }
        put_fragments(out, lane, color, coverage);
    }
}

/* Runs are taken in order, since each also writes over the start of the next. */
static void put_refractions(pixel_page *self, const stream outputs[SHADED_OUTPUTS]) {
    fragments *out = self->out;
    const canvas *target = out->target;
    const picture *image = &self->at->job->image;
    float places[2][PAGE + OVERHANG] = {{0}};
    for (const struct fragment_run *run = out->runs; run < out->runs + out->run_count; run++) {
        canvas_place place = place_on(target, run->pixels);
        wide_store(places[0] + run->first, wide_add(lane_numbers(), wide_set((float)(target->left + place.x))));
        wide_store(places[1] + run->first, wide_set((float)(target->top + place.row)));
    }
    for (int lane = 0; lane < self->filled; lane += WIDTH) {
        wide at[2], color[4], height = wide_set((float)image->height);
        for (int i = 0; i < 2; i++) {
            at[i] = wide_mul_add(read_stream(outputs[SHADED_SHIFT + i], lane), height, wide_load(places[i] + lane));
        }
        behind_read(self->at->behind, image, at[0], at[1], color);
        color[3] = within_one(read_stream(outputs[SHADED_OPACITY], lane));
        for (int i = 0; i < 3; i++) color[i] = wide_mul(color[i], color[3]);
        put_fragments(out, lane, color, wide_load(self->coverage + lane));
    }
}

void WIDE_NAME(mote_page_flush)(pixel_page *self) {
    if (!self->filled) return;
    const program *code = self->batch->code;
    machine *m = &self->machine;
    WIDE_NAME(mote_page_end_record)(self);
    if (self->uniforms_are_fresh) {
        m->count = BLOCK;
        self->kernels->execute(m, code, 0, code->uniform_count, BLOCK);
    }
    m->count = self->filled;
    machine_run(self->kernels, m, code);

    stream outputs[SHADED_OUTPUTS];
    for (int i = 0; i < SHADED_OUTPUTS; i++) outputs[i] = machine_output(m, code, i);
    bool is_linear = self->batch->source.batch->material->shader->code->is_linear;
    if (pass_refracts(self->batch)) {
        put_refractions(self, outputs);
    } else if (is_linear == self->out->is_linear) {
        put_colors(self, outputs, KEEP);
    } else {
        is_linear ? put_colors(self, outputs, ENCODE) : put_colors(self, outputs, DECODE);
    }
    WIDE_NAME(mote_fragments_blend)(self->out);
    self->uniforms_are_fresh = false;
    self->first_block = self->filled = 0;
}
