#include "playback.h"

#include "messages.h"

#include <SDL.h>
#include <math.h>
#include <stdlib.h>

enum { PATIENCE_MS = 250 };

#define HISTORY_BYTES ((size_t)256 << 20)

static bool send_cues(playback *self) {
    mote_error error;
    return flips_merge(&self->flips, self->loaded) && (mote_player_set_cues(self->performance.player, self->flips.cues,
                                                                            self->flips.cue_count, &error) == MOTE_OK ||
                                                       complain_of(&error));
}

static bool start_afresh(playback *self) {
    performance_close(&self->performance);
    self->length = fmax(self->loaded->preview.duration, 0.1);
    self->loaded->play.simulate = self->simulate;
    self->loaded->window_loader = SDL_GL_GetProcAddress;
    mote_player_options how = {.history_bytes = HISTORY_BYTES};
    return performance_open(&self->performance, self->loaded, self->loaded->source.effect, how) && send_cues(self);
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

/* Swaps the fresh effect in under the particles that are playing. */
static bool carry_on(playback *self, stage *fresh) {
    stage *old = self->loaded;
    /* The world goes on using the threads that it was made with. */
    mote_pool *unused = fresh->pool;
    fresh->pool = old->pool, fresh->jobs = old->jobs;
    old->pool = unused;
    mote_error error;
    mote_status status = mote_player_reload(self->performance.player, fresh->source.effect, &error);
    discard(old);
    self->performance.stage = self->loaded = fresh;
    self->length = fmax(fresh->preview.duration, 0.1);
    return (status == MOTE_OK || complain_of(&error)) && send_cues(self);
}

bool playback_load(playback *self, const options *given, bool keep_place) {
    discard(self->failed);
    self->failed = NULL;
    stage *fresh = allocate(1, sizeof *fresh);
    if (!fresh || !stage_open(fresh, given)) {
        self->failed = fresh;
        return false;
    }
    if (!keep_place || camera_was_edited(self->loaded, fresh)) self->camera = fresh->preview.camera;
    self->is_new = true;
    if (keep_place && self->is_running && self->performance.player) return carry_on(self, fresh);
    performance_close(&self->performance);
    if (!keep_place) {
        flips_free(&self->flips);
        playback_seek(self, given->time);
    }
    discard(self->loaded);
    self->loaded = fresh;
    if (start_afresh(self)) return true;
    performance_close(&self->performance);
    return false;
}

void playback_close(playback *self) {
    performance_close(&self->performance);
    flips_free(&self->flips);
    discard(self->loaded);
    discard(self->failed);
}

void playback_seek(playback *self, double time) {
    self->clock = self->wanted = time;
}

bool playback_is_behind(const playback *self) {
    return mote_player_time(self->performance.player) != self->wanted;
}

double playback_time(const playback *self) {
    return fmax(mote_player_time(self->performance.player), 0);
}

bool playback_catch_up(playback *self, bool running) {
    mote_player *player = self->performance.player;
    if (!player) return false;
    self->is_running = running;
    while (self->length < self->wanted) self->length *= 2;

    mote_error error;
    mote_status status = mote_player_set_camera(player, &self->camera, !running, &error);
    Uint64 deadline = SDL_GetTicks64() + PATIENCE_MS;
    while (status == MOTE_OK && playback_is_behind(self) && SDL_GetTicks64() < deadline) {
        status = mote_player_step_toward(player, self->wanted, &error);
    }
    return status == MOTE_OK || complain_of(&error);
}

bool playback_run(playback *self, double seconds, int slowness) {
    if (playback_is_behind(self)) return true;
    const mote_preview *preview = &self->loaded->preview;
    bool over = !mote_player_instance(self->performance.player, 0) || preview->path_count > 1;
    double end = fmax(preview->duration, preview->path_count ? preview->path[preview->path_count - 1].time : 0);
    self->clock += seconds / slowness;
    if (over && self->clock > end) return playback_restart(self);

    /* A moment between two steps costs a snapshot, which is worth it only in slow motion, and the GPU has none. */
    double fps = self->loaded->fps;
    self->wanted = slowness > 1 && playback_why_on_cpu(self) ? self->clock : round(self->clock * fps) / fps;
    return true;
}

bool playback_restart(playback *self) {
    flips_rewind(&self->flips, playback_time(self));
    playback_seek(self, 0);
    return start_afresh(self);
}

bool playback_simulate(playback *self, mote_simulate simulate) {
    self->simulate = simulate;
    return start_afresh(self);
}

const char *playback_why_on_cpu(const playback *self) {
    const performance *playing = &self->performance;
    if (playing->gpu_failure.status != MOTE_OK) return playing->gpu_failure.message;
    mote_instance first = mote_player_instance(playing->player, 0);
    return first                                 ? mote_why_on_cpu(playing->world, first)
           : self->simulate == MOTE_SIMULATE_GPU ? NULL
                                                 : "nothing is playing";
}

bool playback_flip(playback *self, int parameter) {
    const mote_parameter_info *info = mote_effect_parameter(self->loaded->source.effect, parameter);
    return !info || (flips_add(&self->flips, self->loaded, info, playback_time(self)) && send_cues(self));
}
