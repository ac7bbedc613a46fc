/* An OpenGL context with no window, through EGL. The library is loaded on first use, so that a program starts on a
 * machine that lacks it. */
#ifndef MOTE_APP_OFFSCREEN_CONTEXT_H
#define MOTE_APP_OFFSCREEN_CONTEXT_H

#include "mote/gl.h"

typedef enum { OFFSCREEN_GL, OFFSCREEN_ES } offscreen_api;

typedef struct {
    mote_gl_loader *loader;
    void *display, *context;
} offscreen_context;

/* Makes a context current on this thread. It has no framebuffer of its own. */
mote_status offscreen_context_open(offscreen_context *self, offscreen_api api, mote_error *error);

/* Uses the context that one of those has made current on this thread, and makes one only if there is none. */
mote_status offscreen_context_borrow(offscreen_context *self, mote_error *error);

/* One that is all zero, or failed to open, is ignored. */
void offscreen_context_close(offscreen_context *self);

/* Sets a function pointer of any type from the context's loader. */
#define offscreen_load(context, pointer, name) (*(void **)&(pointer) = (context)->loader(name))

#endif
