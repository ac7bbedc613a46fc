/* A page of pixels, for the machine to run a shader's program over.
 *
 * Pixels lie end to end, whatever their rows, and each record's begin a new block. So a record is as an instance in a
 * step: its numbers are uniforms, and up to 16 small records share a page. */
#ifndef MOTE_RASTER_PAGE_H
#define MOTE_RASTER_PAGE_H

#include "raster/fragments.h"

typedef struct pixel_page {
    const easel *at;
    const pass *batch;
    fragments *out; /* has its runs, depths and samples, and gets its colours */
    machine machine;
    const kernels *kernels;

    /* The inputs that are uniforms, and those that are lanes. */
    struct pixel_input {
        int index; /* PIXEL_UV and so on */
        float *numbers;
    } uniforms[PIXEL_INPUTS], lanes[PIXEL_INPUTS];
    int uniform_count, lane_count;
    bool uniforms_are_fresh; /* the program's uniform part has yet to see them */

    float record[PIXEL_INPUTS]; /* the inputs of the record in hand, where they are the same all over it */
    int first_block;            /* of that record */
    int filled;                 /* lanes */

    float coverage[PAGE + OVERHANG];
    float alphas[PAGE + OVERHANG]; /* the record's, for an opaque blend */
} pixel_page;

void WIDE_NAME(mote_page_begin)(pixel_page *self, const easel *at, const pass *batch, fragments *out);

/* Gives the blocks of the record in hand their uniforms. The pixels that follow begin a new block. */
void WIDE_NAME(mote_page_end_record)(pixel_page *self);

/* Shades and blends what it holds, and empties it. The record in hand may go on. */
void WIDE_NAME(mote_page_flush)(pixel_page *self);

/* Answers CALL_SAMPLE, for a machine whose sampler is a pass. */
void WIDE_NAME(mote_sample_map)(const machine *m, const call *c);

/* Adds a run, and returns its first lane. The caller then fills a whole vector from there in each array. */
WIDE_INLINE int page_add_run(pixel_page *self, float *pixels, int count) {
    if (self->filled + count > PAGE) WIDE_NAME(mote_page_flush)(self);
    int first = self->filled;
    struct fragment_run *run = &self->out->runs[self->out->run_count++];
    run->pixels = pixels, run->first = first, run->count = count;
    self->filled = first + count;
    return first;
}

WIDE_INLINE wide read_stream(stream numbers, int lane) {
    return numbers.varies ? wide_load(numbers.data + lane) : wide_set(numbers.data[lane / BLOCK]);
}

#endif
