#include "playback.h"

#include "messages.h"

#include <SDL.h>
#include <math.h>
#include <stdlib.h>

enum { PATIENCE_MS = 250 };

static bool start_over(playback *self) {
    player_close(&self->player);
    return player_open(&self->player, &self->cues.cued);
}

static bool start_afresh(playback *self) {
    history_forget_after(&self->history, -1);
    self->length = fmax(self->loaded->preview.duration, 0.1);
    return cues_apply(&self->cues, self->loaded) && start_over(self);
}

static void discard(stage *old) {
    if (old) stage_close(old);
    free(old);
}

/* A camera that the file gives is followed when it is edited; any other stays where the mouse left it. */
static bool camera_was_edited(const stage *before, const stage *after) {
    const mote_preview *old = mote_effect_preview(before->source.effect);
    const mote_preview *new = mote_effect_preview(after->source.effect);
    return memcmp(&old->camera, &new->camera, sizeof old->camera) != 0;
}

bool playback_load(playback *self, const options *given, bool again, mote_error *error) {
    stage *fresh = allocate(1, sizeof *fresh);
    mote_fail_memory(error);
    if (!fresh || !stage_open(fresh, given)) {
        if (fresh) *error = fresh->source.error;
        discard(fresh);
        return false;
    }
    if (!again || camera_was_edited(self->loaded, fresh)) self->camera = fresh->preview.camera;
    player_close(&self->player);
    if (!again) {
        cues_free(&self->cues);
        self->wanted = has_option(given, TIME) ? given->time : 0;
    }
    discard(self->loaded);
    self->loaded = fresh;
    if (start_afresh(self)) return true;
    player_close(&self->player);
    return false;
}

void playback_close(playback *self) {
    player_close(&self->player);
    history_forget_after(&self->history, -1);
    cues_free(&self->cues);
    discard(self->loaded);
}

bool playback_is_behind(const playback *self) {
    return self->player.time != self->wanted;
}

/* Puts the player at the latest moment, up to the wanted one, that needs no stepping. */
static bool jump(playback *self) {
    const checkpoint *point = history_find(&self->history, self->wanted);
    bool back = self->wanted < self->player.time;
    if (point && (back || point->time > self->player.time)) return history_restore(point, &self->player);
    return !back || start_over(self);
}

bool playback_catch_up(playback *self) {
    player *playing = &self->player;
    if (!playing->world || !jump(self) || mote_world_set_camera(playing->world, &self->camera) != MOTE_OK) return false;
    while (self->length < self->wanted) self->length *= 2;

    Uint64 deadline = SDL_GetTicks64() + PATIENCE_MS;
    double step = 1 / self->loaded->fps;
    while (playback_is_behind(self) && SDL_GetTicks64() < deadline) {
        bool last = playing->time + 1.001 * step > self->wanted;
        if (!player_advance(playing, last ? self->wanted : playing->time + step)) return false;
        history_record(&self->history, playing);
    }
    return true;
}

bool playback_run(playback *self, double seconds) {
    if (playback_is_behind(self)) return true;
    const mote_preview *preview = &self->loaded->preview;
    bool over = !mote_is_playing(self->player.world, self->player.instance) || preview->path_count > 1;
    double end = fmax(preview->duration, preview->path_count ? preview->path[preview->path_count - 1].time : 0);
    if (over && self->wanted + seconds > end) return playback_restart(self);
    self->wanted += seconds;
    return true;
}

bool playback_restart(playback *self) {
    cues_rewind(&self->cues, self->player.time);
    self->wanted = 0;
    return start_afresh(self);
}

bool playback_flip(playback *self, int parameter) {
    const mote_parameter_info *info = mote_effect_parameter(self->loaded->source.effect, parameter);
    double now = self->player.time;
    if (!info) return true;
    history_forget_after(&self->history, now);
    if (!cues_flip(&self->cues, self->loaded, info, now)) return false;

    /* The player would wait for its next step, and a paused picture should change too. */
    const float *value = cues_value(&self->cues.cued, info, now);
    if (info->components == 1) {
        mote_set_number(self->player.world, self->player.instance, info->name, value[0]);
    } else {
        mote_set_vector(self->player.world, self->player.instance, info->name, value[0], value[1], value[2]);
    }
    return true;
}
