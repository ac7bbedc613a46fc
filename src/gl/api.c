#include "api.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>

static const struct {
    const char *name;
    size_t offset;
} functions[] = {
#define DESCRIBE(result, name, ...) {"gl" #name, offsetof(gl_api, name)},
    GL_FUNCTIONS(DESCRIBE) GL_COMPUTE_FUNCTIONS(DESCRIBE)
#undef DESCRIBE
};

/* A version reads "MAJOR.MINOR ...", after "OpenGL ES " if it is that. */
static mote_status check_version(gl_api *gl, mote_error *error) {
    static const char prefix[] = "OpenGL ES ";
    const char *version = gl->GetString ? (const char *)gl->GetString(GL_VERSION) : NULL;
    if (!version) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "no OpenGL context is current: make one current on this thread");
    }
    gl->embedded = strncmp(version, prefix, strlen(prefix)) == 0;
    char *rest;
    long major = strtol(version + (gl->embedded ? strlen(prefix) : 0), &rest, 10);
    long minor = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    gl->computes = 100 * major + minor >= (gl->embedded ? 301 : 403);
    if (major > 3 || (major == 3 && (gl->embedded || minor >= 3))) return MOTE_OK;
    return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "the context is \"%s\": ask for OpenGL 3.3 or OpenGL ES 3.0",
                     version);
}

mote_status mote_gl_load_api(gl_api *gl, mote_gl_loader *loader, mote_error *error) {
    const char *missing = NULL;
    bool has_all = true;
    for (int i = 0; i < COUNT_OF(functions); i++) {
        void *address = loader(functions[i].name);
        if (!address && functions[i].offset < offsetof(gl_api, BindBufferBase)) missing = functions[i].name;
        has_all = has_all && address;
        memcpy((char *)gl + functions[i].offset, &address, sizeof address); /* ISO C has no cast for this */
    }
    mote_status status = check_version(gl, error);
    if (status != MOTE_OK) return status;
    gl->computes = gl->computes && has_all;
    if (missing) return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "the OpenGL loader did not find %s", missing);
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &gl->largest_side);
    gl->GetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &gl->most_layers);
    return MOTE_OK;
}
