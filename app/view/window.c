#include "window.h"

#include "bitmap.h"
#include "messages.h"
#include "mote/preview.h"
#include "output.h"
#include "png_file.h"

#include <stdlib.h>

#define INSTEAD "\"mote render EFFECT -o picture.png\" needs no window"

static bool find_display(void) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    /* With no display SDL settles for one of these, whose windows nobody can see. */
    if (driver && strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0) return true;
    return complain("there is no display to open a window on; " INSTEAD);
}

static void measure(window *self) {
    int width;
    SDL_GetWindowSize(self->handle, &width, NULL);
    SDL_GL_GetDrawableSize(self->handle, &self->target.width, &self->target.height);
    self->density = (float)self->target.width / (float)width;
}

bool window_open(window *self, int width, int height) {
    *self = (window){0};
    if (!find_display()) return false;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    self->handle = SDL_CreateWindow("Mote", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                    SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    for (int major = 4; major >= 3 && self->handle && !self->context; major--) { /* 4.3 has compute shaders */
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
        self->context = SDL_GL_CreateContext(self->handle);
    }
    if (!self->context) return complain("cannot open a window with OpenGL 3.3: %s; " INSTEAD, SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    SDL_StopTextInput(); /* keys are commands: no input method should take them */

    measure(self);
    mote_error error;
    return surface_open(&self->surface, SDL_GL_GetProcAddress, &error) == MOTE_OK ||
           complain("%s; " INSTEAD, error.message);
}

void window_close(window *self) {
    surface_close(&self->surface);
    if (self->context) SDL_GL_DeleteContext(self->context);
    if (self->handle) SDL_DestroyWindow(self->handle);
    SDL_Quit();
}

mote_status window_prepare(window *self, const mote_effect *effect, mote_error *error) {
    bool linear = mote_effect_preview(effect)->finish != NULL;
    mote_status status =
        linear && !self->finisher.gl ? gl_finisher_open(&self->finisher, &self->surface.gl, error) : MOTE_OK;
    return status == MOTE_OK ? surface_prepare(&self->surface, linear, effect, error) : status;
}

void window_begin(window *self, const mote_finish *finish) {
    measure(self);
    self->finish = finish;
    self->surface.renderer = self->surface.renderers[finish != NULL];
    surface_begin(&self->surface, finish ? GL_RGBA16F : GL_RGBA16, self->target.width, self->target.height, NULL, NULL);
}

void window_end(window *self) {
    const gl_functions *gl = &self->surface.gl;
    int width = self->target.width, height = self->target.height;
    if (self->finish) {
        gl_finisher_run(&self->finisher, &self->surface.picture.color, self->finish, 0);
    } else {
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    }
    self->surface.renderer = self->surface.renderers[0];
}

bool window_save(const window *self, const char *path) {
    mote_image picture;
    if (!allocate_picture(&picture, self->target.width, self->target.height)) return false;
    for (int y = 0; y < picture.height; y++) {
        uint8_t *row = picture.pixels + (size_t)4 * picture.width * y;
        self->surface.gl.ReadPixels(0, picture.height - 1 - y, picture.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
    }
    output *file = output_open(path, OUTPUT_NEW);
    bool written = file && write_png(file, &picture);
    free(picture.pixels);
    if (written) return output_commit(file);
    output_discard(file);
    return false;
}
