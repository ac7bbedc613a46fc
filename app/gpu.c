#include "gpu.h"

#include "base/error.h"

#ifdef MOTE_WITH_GL

#include "offscreen/context.h"

#include <stdlib.h>

struct own_context {
    offscreen_context context;
};

mote_status give_gpu(mote_world *world, void *(*loader)(const char *name), own_context **made, mote_error *error) {
    if (loader) return mote_gl_simulate(world, loader, NULL, error);
    *made = calloc(1, sizeof **made);
    if (!*made) return mote_fail_memory(error);
    mote_status status = offscreen_context_borrow(&(*made)->context, error);
    return status == MOTE_OK ? mote_gl_simulate(world, (*made)->context.loader, NULL, error) : status;
}

void close_own_context(own_context *context) {
    if (context) offscreen_context_close(&context->context);
    free(context);
}

#else

mote_status give_gpu(mote_world *world, void *(*loader)(const char *name), own_context **made, mote_error *error) {
    (void)world, (void)loader, (void)made;
    return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "this mote was built without OpenGL, so it has no compute shaders");
}

void close_own_context(own_context *context) {
    (void)context;
}

#endif
