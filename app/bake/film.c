#include "bake/film.h"

#include "progress.h"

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
    for (int i = 0; i < self->reel_count; i++) {
        if (!player_open_repeating(&self->reels[i].player, wanted->stage, first, loop->repeated, loop->period)) {
            return false;
        }
    }
    return !loop->cross_fades || allocate_picture(&self->second_picture, wanted->width, wanted->height);
}

bool film_open(film *self, const clip *wanted, const loop_plan *loop, renderer *drawing) {
    *self = (film){.clip = wanted, .renderer = drawing, .reel_count = 1, .origin = wanted->start};
    return loop->repeated ? open_loop(self, loop) : player_open(&self->reels[0].player, wanted->stage);
}

void film_close(film *self) {
    for (int i = 0; i < self->reel_count; i++) player_close(&self->reels[i].player);
    free(self->second_picture.pixels);
}

bool film_advance(film *self, int frame) {
    bool playing = true;
    self->frame = frame;
    for (struct reel *reel = self->reels; reel < self->reels + self->reel_count; reel++) {
        int64_t from = reel->frame, last = reel->lead + frame;
        progress meter = progress_begin("step", (double)(last - from));
        for (; playing && reel->frame <= last; reel->frame++) {
            playing = player_advance(&reel->player, self->origin + (double)reel->frame / self->clip->rate);
            progress_update(&meter, (double)(reel->frame - from));
        }
        progress_end(&meter);
    }
    return playing;
}

static bool draw_frame(film *self, const mote_frame *frame, alpha_mode alpha, mote_image *picture) {
    return frame && self->renderer->draw(self->renderer, frame, &self->clip->stage->background, alpha, picture);
}

static bool draw_reel(film *self, int reel, alpha_mode alpha, mote_image *picture) {
    return draw_frame(self, mote_world_draw(self->reels[reel].player.world, NULL), alpha, picture);
}

bool film_draw(film *self, mote_image *picture) {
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

bool film_draw_empty(film *self, mote_image *picture) {
    const mote_frame *frame = mote_world_draw(self->reels[0].player.world, NULL);
    return frame && draw_frame(self, &(mote_frame){.view = frame->view}, self->clip->alpha, picture);
}
