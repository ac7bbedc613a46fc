/* A window with an OpenGL context and Mote's renderer. */
#ifndef MOTE_APP_VIEW_WINDOW_H
#define MOTE_APP_VIEW_WINDOW_H

#include "gl/finisher.h"
#include "gl/surface.h"

#include <SDL.h>

/* A picture is drawn on the surface, and then shown in the window, where the overlay goes over it. */
typedef struct {
    SDL_Window *handle;
    SDL_GLContext context;
    surface surface;
    gl_finisher finisher;
    const mote_finish *finish; /* of the picture in hand, or NULL */
    mote_gl_target target;     /* its size, in pixels */
    float density;             /* pixels for each of the mouse's units */
} window;

/* Close it even if this fails. */
bool window_open(window *self, int width, int height);
void window_close(window *self);

/* Compiles all that the effect and its preview will need. */
mote_status window_prepare(window *self, const mote_effect *effect, mote_error *error);

/* Starts a picture at the window's present size, in linear light unless `finish` is NULL. It must have been prepared.
 */
void window_begin(window *self, const mote_finish *finish);

/* Finishes the picture, and puts it in the window. What is drawn next goes straight there. */
void window_end(window *self);

/* Writes what has been drawn so far as a new PNG file. */
bool window_save(const window *self, const char *path);

#endif
