#include "controls.h"

#include "orbit.h"
#include "overlay.h"

#include <math.h>

enum { NOTICE_MS = 2500, CLICK_SLACK = 4 /* how far the mouse may stray in a click */ };

void announce(viewer *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->notice, sizeof self->notice, format, arguments);
    va_end(arguments);
    self->notice_until = SDL_GetTicks64() + NOTICE_MS;
}

/* To the next frame, or the one before, of those that `mote render` would make. */
static void step(viewer *self, int direction) {
    double fps = self->playback.loaded->fps, frame = self->playback.wanted * fps;
    frame = direction > 0 ? floor(frame + 1e-6) + 1 : ceil(frame - 1e-6) - 1;
    playback_seek(&self->playback, fmax(frame, 0) / fps);
    self->paused = true;
}

static void flip(viewer *self, int parameter) {
    self->failed |= !playback_flip(&self->playback, parameter);
}

/* It stays on the CPU if the GPU cannot play this effect. */
static void switch_processor(viewer *self) {
    playback *playing = &self->playback;
    mote_error refusal = {MOTE_OK};
    bool wants_gpu = playing->simulate == MOTE_SIMULATE_CPU ||
                     (playing->simulate == MOTE_SIMULATE_AUTO && playback_why_on_cpu(playing));
    if (wants_gpu) {
        mote_world *world = playing->performance.world;
        if (mote_gl_simulate(world, SDL_GL_GetProcAddress, NULL, &refusal) == MOTE_OK &&
            mote_world_prepare_gpu(world, playing->loaded->source.effect) != MOTE_OK)
            refusal = *mote_world_error(world);
    }
    bool has_gpu = wants_gpu && refusal.status == MOTE_OK;
    self->failed |= !playback_simulate(playing, has_gpu ? MOTE_SIMULATE_GPU : MOTE_SIMULATE_CPU);
    announce(self, "%s", has_gpu ? "on the GPU" : wants_gpu ? refusal.message : "on the CPU");
}

static void press_key(viewer *self, SDL_Keysym key) {
    playback *playing = &self->playback;
    switch (key.sym) {
    case SDLK_SPACE: self->paused = !self->paused; break;
    case SDLK_r: self->failed |= !playback_restart(playing); break;
    case SDLK_m: self->slowness = self->slowness < 16 ? 4 * self->slowness : 1; break;
    case SDLK_n: playlist_move(&self->playlist, 1, playing); break;
    case SDLK_p: playlist_move(&self->playlist, -1, playing); break;
    case SDLK_l: playlist_reload(&self->playlist, playing); break;
    case SDLK_c: playing->camera = playing->loaded->preview.camera; break;
    case SDLK_g: self->shows_grid = !self->shows_grid; break;
    case SDLK_u: switch_processor(self); break;
    case SDLK_s: self->screenshot_wanted = true; break;
    case SDLK_h:
        self->shows_keys = !self->shows_keys || !self->shows_overlay;
        self->shows_overlay = true;
        break;
    case SDLK_o: self->shows_overlay = !self->shows_overlay; break;
    case SDLK_q:
    case SDLK_ESCAPE: self->quitting = true; break;
    default: /* by place, since some layouts need Shift for digits */
        if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_9)
            flip(self, (int)key.scancode - SDL_SCANCODE_1);
    }
}

static void handle_key(viewer *self, const SDL_KeyboardEvent *event) {
    SDL_Keycode key = event->keysym.sym;
    if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        step(self, key == SDLK_RIGHT ? 1 : -1);
    } else if (!event->repeat) {
        press_key(self, event->keysym);
    }
}

static SDL_Point in_pixels(const viewer *self, int x, int y) {
    return (SDL_Point){(int)(x * self->window.density), (int)(y * self->window.density)};
}

/* To a whole frame, so that one place on the timeline is always one picture. */
static void scrub(viewer *self, int x) {
    SDL_Rect bar = overlay_timeline(self);
    double share = fmin(fmax((double)(x - bar.x) / bar.w, 0), 1), fps = self->playback.loaded->fps;
    playback_seek(&self->playback, floor(share * self->playback.length * fps) / fps);
}

static void press_button(viewer *self, const SDL_MouseButtonEvent *event) {
    self->pressed = in_pixels(self, event->x, event->y);
    SDL_Rect bar = overlay_timeline(self);
    if (event->button != SDL_BUTTON_LEFT || (SDL_GetModState() & KMOD_SHIFT)) {
        self->drag = DRAG_PAN;
    } else if (self->shows_overlay && SDL_PointInRect(&self->pressed, &bar)) {
        self->drag = DRAG_TIMELINE;
        scrub(self, self->pressed.x);
    } else {
        self->drag = DRAG_CLICK;
    }
}

static void release_button(viewer *self) {
    if (self->drag == DRAG_CLICK) flip(self, overlay_parameter_at(self, self->pressed));
    self->drag = DRAG_NONE;
}

static void move_mouse(viewer *self, const SDL_MouseMotionEvent *event) {
    SDL_Point now = in_pixels(self, event->x, event->y);
    double height = self->window.target.height;
    double right = (now.x - self->pressed.x) / height, down = (now.y - self->pressed.y) / height;
    if (self->drag == DRAG_CLICK) {
        if (hypot(right, down) * height <= CLICK_SLACK * self->window.density) return;
        self->drag = DRAG_ORBIT;
    }
    if (self->drag == DRAG_ORBIT) orbit_turn(&self->playback.camera, right, down);
    if (self->drag == DRAG_PAN) orbit_pan(&self->playback.camera, right, down);
    if (self->drag == DRAG_TIMELINE) scrub(self, now.x);
    self->pressed = now;
}

void handle_event(viewer *self, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: self->quitting = true; break;
    case SDL_KEYDOWN: handle_key(self, &event->key); break;
    case SDL_MOUSEBUTTONDOWN: press_button(self, &event->button); break;
    case SDL_MOUSEBUTTONUP: release_button(self); break;
    case SDL_MOUSEMOTION: move_mouse(self, &event->motion); break;
    case SDL_MOUSEWHEEL: orbit_zoom(&self->playback.camera, pow(0.9, event->wheel.preciseY)); break;
    default: break;
    }
}
