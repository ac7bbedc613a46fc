#include "darkroom.h"

#include "messages.h"

#include "base/numbers.h"

#include <stdlib.h>

bool darkroom_open(darkroom *self, const picture_style *style, renderer *drawing,
                   const mote_finisher_options *machine) {
    *self = (darkroom){*style, drawing};
    if (style->pass != MOTE_PASS_COLOR) {
        self->style.background.transparent = true;
        self->style.finish = NULL;
    }
    mote_error error;
    return !self->style.finish || (self->finisher = mote_finisher_create(machine, &error)) || complain_of(&error);
}

void darkroom_close(darkroom *self) {
    mote_finisher_destroy(self->finisher);
    free(self->large.pixels);
    free(self->filter.pixels);
    for (int i = 0; i < 2; i++) free(self->takes[i].pixels);
    *self = (darkroom){0};
}

bool darkroom_prepare(darkroom *self, const mote_effect *effect) {
    return !self->renderer->prepare || self->renderer->prepare(self->renderer, effect, self->style.finish != NULL);
}

static mote_raster_scene scene_of(const picture_style *style) {
    mote_raster_scene scene = {.backdrop =
                                   style->background.transparent ? MOTE_BACKDROP_TRANSPARENT : MOTE_BACKDROP_GRADIENT,
                               .premultiplied = style->alpha == ALPHA_PREMULTIPLIED,
                               .hard_edges = style->pass == MOTE_PASS_DEPTH};
    memcpy(scene.background, style->background.colors, sizeof scene.background);
    return scene;
}

static bool have_floats(const darkroom *self, mote_float_image *picture, int factor) {
    const picture_style *style = &self->style;
    return picture->pixels ||
           allocate_floats(picture, style->width * factor, style->height * factor, style->finish != NULL);
}

static bool multiplies(const mote_batch *batch) {
    return batch->material->blend == MOTE_BLEND_MULTIPLY;
}

/* Whether it must darken whatever a transparent picture is later laid over. */
static bool filters_light(const darkroom *self, const mote_frame *frame) {
    bool found = false;
    for (int i = 0; i < frame->batch_count; i++) found |= multiplies(&frame->batches[i]);
    return found && self->style.background.transparent;
}

/* Draws the multiply batches alone over white, which gives the share of light that they let through. Their order does
 * not matter to a product. It overwrites `batches`, which are the frame's. */
static bool draw_filter(darkroom *self, mote_frame frame, mote_batch *batches) {
    static const mote_raster_scene white = {.background = {{1, 1, 1}, {1, 1, 1}}};
    int kept = 0;
    for (int i = 0; i < frame.batch_count; i++) {
        if (multiplies(&batches[i])) batches[kept++] = batches[i];
    }
    frame.batch_count = kept;
    return have_floats(self, &self->filter, self->style.supersampling) &&
           self->renderer->draw_floats(self->renderer, &frame, &white, &self->filter, false);
}

/* Lines and points are sized in pixels, which must be those of the finished picture. */
static mote_material supersampled(mote_material material, const picture_style *style) {
    material.line_width *= (float)style->supersampling;
    if (material.reference_height == 0) material.reference_height = (float)style->height;
    return material;
}

static bool draw_large(darkroom *self, mote_frame frame, const mote_float_image *picture) {
    mote_batch *batches = allocate((size_t)frame.batch_count + 1, sizeof *batches);
    mote_material *materials = batches ? allocate((size_t)frame.batch_count + 1, sizeof *materials) : NULL;
    for (int i = 0; materials && i < frame.batch_count; i++) {
        batches[i] = frame.batches[i];
        materials[i] = supersampled(*batches[i].material, &self->style);
        batches[i].material = &materials[i];
    }
    frame.batches = batches;
    mote_raster_scene scene = scene_of(&self->style);
    bool is_data = self->style.pass != MOTE_PASS_COLOR;
    bool drawn = materials && self->renderer->draw_floats(self->renderer, &frame, &scene, picture, is_data);
    if (drawn && filters_light(self, &frame)) {
        drawn = draw_filter(self, frame, batches);
        if (drawn) darken_behind(picture, &self->filter);
    }
    free(materials);
    free(batches);
    return drawn;
}

static bool draw_take(darkroom *self, const mote_frame *frame, mote_float_image *take) {
    int factor = self->style.supersampling;
    if (!have_floats(self, take, 1)) return false;
    if (factor == 1) return draw_large(self, *frame, take);
    if (!have_floats(self, &self->large, factor) || !draw_large(self, *frame, &self->large)) return false;
    shrink_floats(take, &self->large);
    return true;
}

/* A mean of normals is shorter than they are. */
static void lengthen_normal(float pixel[3]) {
    double normal[3];
    EACH_AXIS(i) normal[i] = 2.0 * pixel[i] - 1;
    if (normalize3(normal) == 0) normal[2] = 1;
    EACH_AXIS(i) pixel[i] = (float)(normal[i] / 2 + 0.5);
}

/* Leaves each pixel's own value, whatever its coverage, with that in alpha. Floats hold depth in the world's units.
 * A flipbook reads motion where a shape is about to be, so that goes on beyond the shape's edge. */
static bool finish_data(const picture_style *style, const mote_float_image *data) {
    static const float outside[][3] = {
        [MOTE_PASS_NORMAL] = {0.5f, 0.5f, 1}, [MOTE_PASS_MOTION] = {0.5f, 0.5f, 0}, [MOTE_PASS_DEPTH] = {1, 1, 1}};
    if (style->pass == MOTE_PASS_MOTION) return spread_outward(data, outside[style->pass]);
    divide_by_alpha(data, outside[style->pass]);
    for (float *pixel = data->pixels, *end = pixel + (size_t)data->width * data->height * 4; pixel < end; pixel += 4) {
        if (style->pass == MOTE_PASS_NORMAL) lengthen_normal(pixel);
        if (style->pass != MOTE_PASS_DEPTH || !style->in_floats) continue;
        EACH_AXIS(i) pixel[i] *= style->pass_scale;
    }
    return true;
}

/* A pixel at either end of the range has most likely been cut off there. */
static void check_motion(darkroom *self, const mote_float_image *data) {
    const float *end = data->pixels + (size_t)data->width * data->height * 4;
    for (const float *pixel = data->pixels; pixel < end; pixel += 4)
        self->has_cut_motion |= pixel[3] > 0.25f && MAX(fabsf(pixel[0] - 0.5f), fabsf(pixel[1] - 0.5f)) > 0.499f;
}

static bool finish_take(darkroom *self, const mote_float_image *take, const mote_image *bytes) {
    const picture_style *style = &self->style;
    if (!style->finish) {
        bool is_data = style->pass != MOTE_PASS_COLOR;
        if (is_data && !finish_data(style, take)) return false;
        if (style->pass == MOTE_PASS_MOTION) check_motion(self, take);
        if (bytes->pixels) store_bytes(bytes, take, is_data ? ALPHA_PREMULTIPLIED : style->alpha);
        return true;
    }
    mote_error error;
    mote_status status = bytes->pixels ? mote_finish_image(self->finisher, take, style->finish, bytes,
                                                           style->alpha == ALPHA_PREMULTIPLIED, &error)
                                       : mote_finish_light(self->finisher, take, style->finish, &error);
    return status == MOTE_OK || complain_of(&error);
}

bool darkroom_develop(darkroom *self, const mote_frame *frame, const mote_frame *other, float share, bitmap *picture) {
    const picture_style *style = &self->style;
    if (!style->in_floats && !picture->bytes.pixels && !allocate_picture(&picture->bytes, style->width, style->height))
        return false;
    bool is_plain = !style->in_floats && !style->finish && style->pass == MOTE_PASS_COLOR && style->supersampling == 1;
    if (is_plain && !other && !filters_light(self, frame)) {
        mote_raster_scene scene = scene_of(style);
        return self->renderer->draw(self->renderer, frame, &scene, &picture->bytes);
    }
    mote_float_image *take = style->in_floats ? &picture->floats : &self->takes[0];
    if (!draw_take(self, frame, take) || (other && !draw_take(self, other, &self->takes[1]))) return false;
    if (other) mix_floats(take, &self->takes[1], share);
    return finish_take(self, take, &picture->bytes);
}
