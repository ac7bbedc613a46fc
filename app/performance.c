#include "performance.h"

#include "messages.h"
#include "progress.h"

#include <inttypes.h>
#include <math.h>

/* Room for the largest effects that a GPU can play. */
enum { GPU_BUDGET = 1 << 26 };

/* Only --simulate gpu fails without one. A window must not wait for it, and anything else should be exact. */
static bool find_gpu(performance *self) {
    const stage *shown = self->stage;
    if (shown->play.simulate == MOTE_SIMULATE_CPU) return true;
    mote_world_set_waiting(self->world, shown->window_loader ? MOTE_WAIT_FOR_READS : MOTE_WAIT_ALWAYS);
    return give_gpu(self->world, shown->window_loader, &self->context, &self->gpu_failure) == MOTE_OK ||
           shown->play.simulate == MOTE_SIMULATE_AUTO ||
           complain("%s; or use --simulate cpu", self->gpu_failure.message);
}

bool performance_open(performance *self, const stage *shown, mote_effect *effect, mote_player_options how) {
    *self = (performance){shown};
    how.seed = shown->given->seed;
    how.fps = shown->fps;
    how.simulate = shown->play.simulate;
    mote_error error;
    mote_world_options world = {.simd = shown->given->simd, .jobs = shown->jobs, .report = print_warning};
    if (how.simulate == MOTE_SIMULATE_GPU) world.budget = GPU_BUDGET;
    self->world = mote_world_create(&world, &error);
    if (self->world && !find_gpu(self)) return false;
    if (self->world) self->player = mote_player_create(self->world, effect, &how, &error);
    return (self->player && mote_player_set_camera(self->player, &shown->preview.camera, true, &error) == MOTE_OK &&
            mote_player_set_cues(self->player, shown->cues, shown->cue_count, &error) == MOTE_OK) ||
           complain_of(&error);
}

void performance_close(performance *self) {
    mote_player_destroy(self->player);
    mote_world_destroy(self->world);
    close_own_context(self->context);
    *self = (performance){0};
}

bool performance_seek(performance *self, double time) {
    double from = fmax(mote_player_time(self->player), 0), fps = self->stage->fps;
    progress meter = progress_begin("step", ceil((time - from) * fps));
    mote_error error;
    mote_status status = MOTE_OK;
    while (status == MOTE_OK && mote_player_time(self->player) != time) {
        progress_update(&meter, floor((fmax(mote_player_time(self->player), from) - from) * fps));
        status = mote_player_step_toward(self->player, time, &error);
    }
    progress_end(&meter);
    return status == MOTE_OK || complain_of(&error);
}

const mote_frame *performance_draw(performance *self) {
    const mote_frame *frame = mote_world_draw(self->world, NULL);
    if (!frame) complain_of(mote_world_error(self->world));
    return frame;
}

void warn_of_dropped_births(const performance *self) {
    mote_stats stats = mote_world_stats(self->world);
    if (!stats.dropped) return;
    warn("%" PRIu64 " of %" PRIu64
         " births were dropped, because an emitter's \"capacity\" or the world's budget was full",
         stats.dropped, stats.dropped + stats.born);
}
