#include "window.h"

#include "messages.h"
#include "offscreen/soften.h"
#include "output.h"
#include "png_file.h"
#include "renderer.h"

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

static void load_functions(window *self) {
#define LOAD(name) *(void **)&self->name = SDL_GL_GetProcAddress("gl" #name)
    LOAD(Viewport);
    LOAD(Clear);
    LOAD(GenTextures);
    LOAD(BindTexture);
    LOAD(CopyTexImage2D);
    LOAD(ReadPixels);
#undef LOAD
}

bool window_open(window *self, int width, int height) {
    *self = (window){0};
    if (!find_display()) return false;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    self->handle = SDL_CreateWindow("Mote", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                    SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (self->handle) self->context = SDL_GL_CreateContext(self->handle);
    if (!self->context) return complain("cannot open a window with OpenGL 3.3: %s; " INSTEAD, SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    SDL_StopTextInput(); /* keys are commands: no input method should take them */

    load_functions(self);
    self->GenTextures(1, &self->depth_copy);
    mote_error error;
    mote_gl_options any_scale = {.log_depth_far = 1e9f};
    self->renderer = mote_gl_create(SDL_GL_GetProcAddress, &any_scale, &error);
    if (!self->renderer) return complain("%s; " INSTEAD, error.message);
    window_begin(self);
    return true;
}

void window_close(window *self) {
    mote_gl_destroy(self->renderer);
    if (self->context) SDL_GL_DeleteContext(self->context);
    if (self->handle) SDL_DestroyWindow(self->handle);
    SDL_Quit();
}

void window_begin(window *self) {
    int width;
    SDL_GetWindowSize(self->handle, &width, NULL);
    SDL_GL_GetDrawableSize(self->handle, &self->target.width, &self->target.height);
    self->density = (float)self->target.width / (float)width;
    self->Viewport(0, 0, self->target.width, self->target.height);
    self->Clear(GL_DEPTH_BUFFER_BIT);
}

static unsigned copy_depth(void *user, const mote_gl_target *target) {
    const window *self = user;
    self->BindTexture(GL_TEXTURE_2D, self->depth_copy);
    self->CopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, 0, 0, target->width, target->height, 0);
    return self->depth_copy;
}

mote_status window_draw(window *self, const mote_frame *frame, mote_error *error) {
    return draw_softened(self->renderer, frame, self->target, false, copy_depth, self, error);
}

bool window_save(const window *self, const char *path) {
    mote_image picture;
    if (!allocate_picture(&picture, self->target.width, self->target.height)) return false;
    for (int y = 0; y < picture.height; y++) {
        uint8_t *row = picture.pixels + (size_t)4 * picture.width * y;
        self->ReadPixels(0, picture.height - 1 - y, picture.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
    }
    output *file = output_open(path, OUTPUT_NEW);
    bool written = file && write_png(file, &picture);
    free(picture.pixels);
    if (written) return output_commit(file);
    output_discard(file);
    return false;
}
