/* A window with an OpenGL context and Mote's renderer. */
#ifndef MOTE_APP_VIEW_WINDOW_H
#define MOTE_APP_VIEW_WINDOW_H

#include "mote/gl.h"

#include <SDL.h>
#include <SDL_opengl.h>

typedef struct {
    SDL_Window *handle;
    SDL_GLContext context;
    mote_gl *renderer;
    mote_gl_target target; /* its size, in pixels */
    float density;         /* pixels for each of the mouse's units */
    GLuint depth_copy;

    void(APIENTRY *Viewport)(GLint, GLint, GLsizei, GLsizei);
    void(APIENTRY *Clear)(GLbitfield);
    void(APIENTRY *GenTextures)(GLsizei, GLuint *);
    void(APIENTRY *BindTexture)(GLenum, GLuint);
    void(APIENTRY *CopyTexImage2D)(GLenum, GLint, GLenum, GLint, GLint, GLsizei, GLsizei, GLint);
    void(APIENTRY *ReadPixels)(GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *);
} window;

/* Close it even if this fails. */
bool window_open(window *self, int width, int height);
void window_close(window *self);

/* Starts a picture: takes the window's present size, and clears its depth. */
void window_begin(window *self);

mote_status window_draw(window *self, const mote_frame *frame, mote_error *error);

/* Writes what has been drawn so far as a new PNG file. */
bool window_save(const window *self, const char *path);

#endif
