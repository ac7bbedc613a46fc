/* mote view: the loop that reads input, plays, and draws. */
#include "command.h"
#include "controls.h"
#include "messages.h"
#include "overlay.h"
#include "progress.h"
#include "scenery.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { FONT_SIZE = 13, POLL_MS = 100, SHORTEST_FRAME_MS = 4 };

/* A machine that cannot keep up plays more slowly, rather than falling ever further behind. */
#define LONGEST_FRAME 0.1

static void smooth(double *average, double latest) {
    *average = *average > 0 ? *average + 0.1 * (latest - *average) : latest;
}

static void save_screenshot(viewer *self) {
    const char *name = playlist_name(&self->playback);
    char path[256];
    int number = 1;
    do snprintf(path, sizeof path, "%.*s-%d.png", (int)SDL_min(strcspn(name, "."), 200), name, number++);
    while (access(path, F_OK) == 0);

    bool saved = window_save(&self->window, path);
    announce(self, saved ? "saved %s" : "could not save %s", path);
    if (saved) puts(path);
    fflush(stdout);
    self->screenshot_wanted = false;
}

static bool draw_effect(viewer *self) {
    playback *playing = &self->playback;
    const backdrop *background = &playing->loaded->background;
    draw_background(&self->window, background);

    double start = seconds_now();
    const mote_frame *frame = performance_draw(&playing->performance);
    if (!frame) return false;
    if (self->shows_grid) {
        double before = seconds_now();
        self->grid_spacing = draw_grid(&self->window, &frame->view, &playing->camera, background);
        start += seconds_now() - before;
    }
    mote_error error;
    if (surface_draw(&self->window.surface, frame, false, &error) != MOTE_OK) {
        announce(self, "%s", error.message);
    }
    window_end(&self->window);
    smooth(&self->times.draw, seconds_now() - start);
    return true;
}

static bool is_running(const viewer *self) {
    return !self->paused && self->drag != DRAG_TIMELINE;
}

static void update_title(const viewer *self) {
    char title[300];
    snprintf(title, sizeof title, "%s - Mote", playlist_name(&self->playback));
    if (strcmp(title, SDL_GetWindowTitle(self->window.handle)) != 0) SDL_SetWindowTitle(self->window.handle, title);
}

static bool show_frame(viewer *self, double elapsed) {
    playback *playing = &self->playback;
    mote_error error;
    if (playing->is_new && window_prepare(&self->window, playing->loaded->source.effect, &error) != MOTE_OK)
        return complain_of(&error);
    playing->is_new = false;
    window_begin(&self->window, playing->loaded->preview.finish);
    playing->camera.aspect = (float)self->window.target.width / (float)self->window.target.height;

    double start = seconds_now();
    if (is_running(self) && !playback_run(playing, fmin(elapsed, LONGEST_FRAME), self->slowness)) return false;
    if (!playback_catch_up(playing, is_running(self))) return false;
    if (is_running(self)) {
        smooth(&self->times.step, seconds_now() - start);
        smooth(&self->times.frame, elapsed);
    }

    if (!draw_effect(self) || !font_prepare(&self->canvas.font, (int)lroundf(FONT_SIZE * self->window.density)))
        return false;
    if (self->screenshot_wanted && !playback_is_behind(playing)) save_screenshot(self);
    overlay_draw(self);
    update_title(self);
    SDL_GL_SwapWindow(self->window.handle);
    return true;
}

/* Both return whether the picture may have changed. */
static bool poll_files(viewer *self) {
    bool notice_ended = *self->notice && SDL_GetTicks64() > self->notice_until;
    if (notice_ended) *self->notice = '\0';
    if (!playlist_was_saved(&self->playlist, &self->playback)) return notice_ended;
    playlist_reload(&self->playlist, &self->playback);
    if (!self->playback.failed) announce(self, "loaded again");
    return true;
}

static bool poll_events(viewer *self) {
    bool any = false;
    SDL_Event event;
    /* A screenshot is of the moment when its key was pressed, so later keys wait for it. */
    while (!self->screenshot_wanted && self->playback.performance.player && SDL_PollEvent(&event)) {
        handle_event(self, &event);
        any |= event.type != SDL_MOUSEMOTION || self->drag != DRAG_NONE;
    }
    return any;
}

static bool run(viewer *self) {
    double last_frame = seconds_now();
    Uint64 next_poll = 0;
    if (!show_frame(self, 0)) return false;
    while (!self->quitting) {
        Uint64 ticks = SDL_GetTicks64();
        bool changed = poll_events(self);
        if (ticks >= next_poll) {
            changed |= poll_files(self);
            next_poll = ticks + POLL_MS;
        }
        if (self->failed || !self->playback.performance.player) return false;

        double elapsed = seconds_now() - last_frame;
        last_frame += elapsed;
        bool visible = !(SDL_GetWindowFlags(self->window.handle) & SDL_WINDOW_MINIMIZED);
        if (visible &&
            (changed || is_running(self) || self->screenshot_wanted || playback_is_behind(&self->playback))) {
            if (!show_frame(self, elapsed)) return false;
            if (SDL_GetTicks64() - ticks < SHORTEST_FRAME_MS) SDL_Delay(SHORTEST_FRAME_MS); /* where vsync is off */
        } else {
            SDL_WaitEventTimeout(NULL, POLL_MS);
            last_frame = seconds_now();
        }
    }
    return true;
}

exit_status run_view(const options *given) {
    viewer *self = allocate(1, sizeof *self);
    if (!self) return EXIT_FAILED;
    self->shows_grid = self->shows_overlay = true;
    self->shows_keys =
        given->size[0] >= 800 && given->size[1] >= 450; /* in a smaller window they would hide the effect */
    self->slowness = 1;
    bool done = playlist_open(&self->playlist, given, &self->playback) &&
                window_open(&self->window, given->size[0], given->size[1]) &&
                playback_simulate(&self->playback, (mote_simulate)given->simulate) && run(self);
    playback_close(&self->playback);
    window_close(&self->window);
    font_free(&self->canvas.font);
    free(self);
    return done ? EXIT_DONE : EXIT_FAILED;
}
