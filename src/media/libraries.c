#include "media/libraries.h"

#include "base/error.h"

#ifdef _WIN32
#include <windows.h>
static SRWLOCK lock = SRWLOCK_INIT;
#define take(lock) AcquireSRWLockExclusive(lock)
#define release(lock) ReleaseSRWLockExclusive(lock)
#define open_library(file) ((void *)LoadLibraryA(file))
#define find_function(handle, name) ((void *)GetProcAddress(handle, name))
#else
#include <dlfcn.h>
#include <pthread.h>
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
#define take(lock) pthread_mutex_lock(lock)
#define release(lock) pthread_mutex_unlock(lock)
#define open_library(file) dlopen(file, RTLD_LAZY | RTLD_LOCAL)
#define find_function(handle, name) dlsym(handle, name)
#endif

void mote_libraries_lock(void) {
    take(&lock);
}

void mote_libraries_unlock(void) {
    release(&lock);
}

bool mote_library_load(mote_library *library, const char *format, mote_error *error) {
    if (library->is_loaded) return true;
    void *handle = open_library(library->file);
    for (const mote_library_import *import = library->imports; import->name; import++) {
        void *function = handle ? find_function(handle, import->name) : NULL;
        if (!function) {
            mote_fail(error, MOTE_ERROR_UNSUPPORTED, "%s files are read by the library %s, which is not installed",
                      format, library->file);
            return false;
        }
        memcpy(import->pointer, &function, sizeof function);
    }
    library->is_loaded = true;
    return true;
}
