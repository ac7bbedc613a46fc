#include "context.h"

#include "base/error.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

typedef struct {
    PFNEGLGETERRORPROC GetError;
    PFNEGLGETPLATFORMDISPLAYPROC GetPlatformDisplay;
    PFNEGLINITIALIZEPROC Initialize;
    PFNEGLBINDAPIPROC BindAPI;
    PFNEGLCREATECONTEXTPROC CreateContext;
    PFNEGLMAKECURRENTPROC MakeCurrent;
    PFNEGLDESTROYCONTEXTPROC DestroyContext;
    PFNEGLGETCURRENTCONTEXTPROC GetCurrentContext;
} egl_api;

static bool load_egl(const offscreen_context *self, egl_api *egl) {
#define LOAD(name) offscreen_load(self, egl->name, "egl" #name)
    return LOAD(GetError) && LOAD(GetPlatformDisplay) && LOAD(Initialize) && LOAD(BindAPI) && LOAD(CreateContext) &&
           LOAD(MakeCurrent) && LOAD(DestroyContext) && LOAD(GetCurrentContext);
#undef LOAD
}

static bool make_context(offscreen_context *self, const egl_api *egl, offscreen_api api) {
    /* Some drivers give no more than is asked for, so the version with compute shaders is tried first. */
    static const EGLint versions[][2][2] = {[OFFSCREEN_GL] = {{4, 3}, {3, 3}}, [OFFSCREEN_ES] = {{3, 1}, {3, 0}}};
    self->display = egl->GetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (!self->display || !egl->Initialize(self->display, NULL, NULL)) return false;
    if (!egl->BindAPI(api == OFFSCREEN_ES ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) return false;
    for (int i = 0; i < 2 && !self->context; i++) {
        const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, versions[api][i][0], EGL_CONTEXT_MINOR_VERSION,
                                 versions[api][i][1], EGL_NONE};
        self->context = egl->CreateContext(self->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    }
    return self->context && egl->MakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context);
}

static mote_status open_context(offscreen_context *self, offscreen_api api, bool borrows, mote_error *error) {
    static const char advice[] = "install EGL and a driver (on Debian: libegl1, libegl-mesa0 and libgl1-mesa-dri)";
    *self = (offscreen_context){0};
    /* The library and the display are the whole process's, and drivers do not survive being unloaded: both stay. */
    void *library = dlopen("libEGL.so.1", RTLD_NOW);
    if (!library) return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "%s; %s", dlerror(), advice);
    *(void **)&self->loader = dlsym(library, "eglGetProcAddress");

    egl_api egl;
    if (!self->loader || !load_egl(self, &egl)) {
        return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "this EGL is older than 1.5; %s", advice);
    }
    if ((borrows && egl.GetCurrentContext()) || make_context(self, &egl, api)) return MOTE_OK;
    unsigned code = (unsigned)egl.GetError();
    offscreen_context_close(self);
    return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "EGL gave no %s context without a window (error 0x%X); %s",
                     api == OFFSCREEN_ES ? "OpenGL ES 3.0" : "OpenGL 3.3", code, advice);
}

mote_status offscreen_context_open(offscreen_context *self, offscreen_api api, mote_error *error) {
    return open_context(self, api, false, error);
}

mote_status offscreen_context_borrow(offscreen_context *self, mote_error *error) {
    return open_context(self, OFFSCREEN_GL, true, error);
}

void offscreen_context_close(offscreen_context *self) {
    egl_api egl;
    if (!self->context || !load_egl(self, &egl)) return;
    egl.MakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    egl.DestroyContext(self->display, self->context);
    self->context = NULL;
}
