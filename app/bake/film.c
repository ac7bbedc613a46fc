#include "bake/film.h"

#include "bake/faint.h"

#include <math.h>

static mote_effect *compile_for(const clip *wanted, const mote_document *document) {
    return source_compile(&wanted->stage->source, document, wanted->style.pass, wanted->style.pass_scale);
}

static bool open_loop(film *self, const loop_plan *loop, mote_effect *effect) {
    const clip *wanted = self->clip;
    /* Every period is cut into the same steps, the unseen ones too, so that it plays alike to the last bit or so. */
    int64_t skipped = (int64_t)floor(wanted->start * wanted->rate);
    self->origin = fmax(0, wanted->start - (double)skipped / wanted->rate);
    int64_t lead = (int64_t)loop->settling_periods * wanted->count;
    lead += loop->cross_fades ? skipped : skipped % wanted->count;
    self->reel_count = loop->cross_fades ? 2 : 1;
    self->reels[0].lead = loop->cross_fades ? lead + wanted->count : lead;
    self->reels[1].lead = lead;

    if (loop->repeated) self->repeated = compile_for(wanted, loop->repeated);
    if (loop->repeated && !self->repeated) return false;
    mote_effect *first = loop->cross_fades ? effect : self->repeated;
    mote_player_options how = {.clip_start = self->origin,
                               .clip_fps = wanted->rate,
                               .period = loop->repeated ? loop->period : 0,
                               .repeated = self->repeated};
    for (int i = 0; i < self->reel_count; i++) {
        if (!performance_open(&self->reels[i].playing, wanted->stage, first, how)) return false;
    }
    return true;
}

bool film_open(film *self, const clip *wanted, const loop_plan *loop, renderer *drawing) {
    *self = (film){.clip = wanted, .reel_count = 1, .origin = wanted->start};
    const source *text = &wanted->stage->source;
    mote_effect *effect = text->effect;
    if (wanted->style.pass != MOTE_PASS_COLOR) effect = self->for_pass = compile_for(wanted, text->document);
    if (!effect || !stage_open_darkroom(wanted->stage, &self->darkroom, &wanted->style, drawing) ||
        !darkroom_prepare(&self->darkroom, effect)) {
        return false;
    }
    if (loop->period > 0) return open_loop(self, loop, effect);
    mote_player_options how = {.clip_start = wanted->start, .clip_fps = wanted->rate};
    return performance_open(&self->reels[0].playing, wanted->stage, effect, how);
}

void film_close(film *self) {
    for (int i = 0; i < self->reel_count; i++) performance_close(&self->reels[i].playing);
    mote_effect_release(self->for_pass);
    mote_effect_release(self->repeated);
    darkroom_close(&self->darkroom);
    free_bitmap(&self->empty);
}

bool film_advance(film *self, int frame) {
    self->frame = frame;
    for (struct reel *reel = self->reels; reel < self->reels + self->reel_count; reel++) {
        double time = self->origin + (double)(reel->lead + frame) / self->clip->rate;
        if (!performance_seek(&reel->playing, time)) return false;
    }
    return true;
}

static bool draw_reel(film *self, int reel, mote_frame *frame) {
    const mote_frame *drawn = performance_draw(&self->reels[reel].playing);
    if (!drawn) return false;
    *frame = *drawn;
    while (self->clip->hides_scene && frame->batch_count && frame->batches->layer == MOTE_PREVIEW_SCENE_LAYER) {
        frame->batches++;
        frame->batch_count--;
    }
    return true;
}

bool film_draw(film *self, bitmap *picture) {
    mote_frame first, second;
    bool cross_fades = self->reel_count == 2;
    if (!draw_reel(self, 0, &first) || (cross_fades && !draw_reel(self, 1, &second))) return false;

    /* By the clip's end the second reel has come to where the first began. */
    float share = (float)self->frame / (float)self->clip->count;
    if (!darkroom_develop(&self->darkroom, &first, cross_fades ? &second : NULL, share, picture)) return false;
    if (!self->clip->rim) return true;
    const mote_image *empty = film_empty_picture(self);
    if (empty) fade_toward_rim(self->clip, &picture->bytes, empty);
    return empty != NULL;
}

const mote_image *film_empty_picture(film *self) {
    if (self->empty.bytes.pixels) return &self->empty.bytes;
    mote_frame frame;
    if (!draw_reel(self, 0, &frame)) return NULL;
    frame.batch_count = 0;
    return darkroom_develop(&self->darkroom, &frame, NULL, 0, &self->empty) ? &self->empty.bytes : NULL;
}
