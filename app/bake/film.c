#include "bake/film.h"

#include "bake/faint.h"

#include <math.h>
#include <stdlib.h>

static bool open_loop(film *self, const loop_plan *loop) {
    const clip *wanted = self->clip;
    /* Every period is cut into the same steps, the unseen ones too, so that it plays alike to the last bit or so. */
    int64_t skipped = (int64_t)floor(wanted->start * wanted->rate);
    self->origin = fmax(0, wanted->start - (double)skipped / wanted->rate);
    int64_t lead = (int64_t)loop->settling_periods * wanted->count;
    lead += loop->cross_fades ? skipped : skipped % wanted->count;
    self->reel_count = loop->cross_fades ? 2 : 1;
    self->reels[0].lead = loop->cross_fades ? lead + wanted->count : lead;
    self->reels[1].lead = lead;

    mote_effect *first = loop->cross_fades ? wanted->stage->source.effect : loop->repeated;
    mote_player_options how = {.clip_start = self->origin,
                               .clip_fps = wanted->rate,
                               .period = loop->repeated ? loop->period : 0,
                               .repeated = loop->repeated};
    for (int i = 0; i < self->reel_count; i++) {
        if (!performance_open(&self->reels[i].playing, wanted->stage, first, how)) return false;
    }
    return !loop->cross_fades || allocate_picture(&self->second_picture, wanted->width, wanted->height);
}

bool film_open(film *self, const clip *wanted, const loop_plan *loop, renderer *drawing) {
    *self = (film){.clip = wanted, .renderer = drawing, .reel_count = 1, .origin = wanted->start};
    if (loop->period > 0) return open_loop(self, loop);
    mote_player_options how = {.clip_start = wanted->start, .clip_fps = wanted->rate};
    return performance_open(&self->reels[0].playing, wanted->stage, wanted->stage->source.effect, how);
}

void film_close(film *self) {
    for (int i = 0; i < self->reel_count; i++) performance_close(&self->reels[i].playing);
    free(self->second_picture.pixels);
    free(self->empty.pixels);
}

bool film_advance(film *self, int frame) {
    self->frame = frame;
    for (struct reel *reel = self->reels; reel < self->reels + self->reel_count; reel++) {
        double time = self->origin + (double)(reel->lead + frame) / self->clip->rate;
        if (!performance_seek(&reel->playing, time)) return false;
    }
    return true;
}

static bool draw_frame(film *self, const mote_frame *frame, alpha_mode alpha, mote_image *picture) {
    return frame && render_picture(self->renderer, frame, &self->clip->stage->background, alpha, picture);
}

static bool draw_reel(film *self, int reel, alpha_mode alpha, mote_image *picture) {
    return draw_frame(self, performance_draw(&self->reels[reel].playing), alpha, picture);
}

static bool draw_reels(film *self, mote_image *picture) {
    if (self->reel_count == 1) return draw_reel(self, 0, self->clip->alpha, picture);
    if (!draw_reel(self, 0, ALPHA_PREMULTIPLIED, picture)) return false;
    if (!draw_reel(self, 1, ALPHA_PREMULTIPLIED, &self->second_picture)) return false;

    /* By the clip's end the second reel has come to where the first began. */
    enum { WHOLE = 1 << 16 };
    uint32_t share = (uint32_t)((int64_t)self->frame * WHOLE / self->clip->count);
    const uint8_t *second = self->second_picture.pixels;
    for (size_t i = 0, size = (size_t)picture->width * picture->height * 4; i < size; i++) {
        picture->pixels[i] = (uint8_t)((picture->pixels[i] * (WHOLE - share) + second[i] * share + WHOLE / 2) / WHOLE);
    }
    if (self->clip->alpha == ALPHA_STRAIGHT) straighten_alpha(picture);
    return true;
}

bool film_draw(film *self, mote_image *picture) {
    if (!draw_reels(self, picture)) return false;
    if (!self->clip->rim) return true;
    const mote_image *empty = film_empty_picture(self);
    if (empty) fade_toward_rim(self->clip, picture, empty);
    return empty != NULL;
}

const mote_image *film_empty_picture(film *self) {
    if (self->empty.pixels) return &self->empty;
    const mote_frame *frame = performance_draw(&self->reels[0].playing);
    bool drawn = frame && allocate_picture(&self->empty, self->clip->width, self->clip->height) &&
                 draw_frame(self, &(mote_frame){.view = frame->view}, self->clip->alpha, &self->empty);
    return drawn ? &self->empty : NULL;
}
