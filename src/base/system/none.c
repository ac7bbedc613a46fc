/* WebAssembly, which has no files. */
#include "base/system.h"

#ifdef __wasm__

bool mote_system_read(void *user, const char *path, void *bytes, size_t *size, mote_error *error) {
    (void)user, (void)path, (void)bytes, (void)size;
    mote_fail(error, MOTE_ERROR_UNSUPPORTED, "this build has no files; set read_file in the effect's options");
    return false;
}

bool mote_system_resolve(const char *path, char resolved[PATH_SIZE]) {
    return snprintf(resolved, PATH_SIZE, "/%s", strcmp(path, ".") == 0 ? "" : path) < PATH_SIZE;
}

#endif
