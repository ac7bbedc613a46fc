/* Large libraries that few effects need. Each is loaded when a file first needs it, so that no program starts slower.
 */
#ifndef MOTE_MEDIA_LIBRARIES_H
#define MOTE_MEDIA_LIBRARIES_H

#include "mote/base.h"

#define QUOTE(text) #text
#if defined(_WIN32)
#define LIBRARY_FILE(name, version) name "-" QUOTE(version) ".dll"
#elif defined(__APPLE__)
#define LIBRARY_FILE(name, version) "lib" name "." QUOTE(version) ".dylib"
#else
#define LIBRARY_FILE(name, version) "lib" name ".so." QUOTE(version)
#endif

/* For a list of a library's functions, X(name): a pointer to each, and a row for each in its table of imports. */
#define IMPORT_POINTER(name) static __typeof__(&(name)) loaded_##name;
#define IMPORT_ROW(name) {#name, &loaded_##name},

typedef struct {
    const char *name; /* NULL after the last */
    void *pointer;    /* to the function's pointer */
} mote_library_import;

typedef struct {
    const char *file;
    const mote_library_import *imports;
    bool is_loaded;
} mote_library;

/* Hold this to load a library, and to call libavcodec, whose log level is a global. */
void mote_libraries_lock(void);
void mote_libraries_unlock(void);

/* Fills in the pointers. `format` names the kind of file that needs it, for the message. It is never unloaded. */
bool mote_library_load(mote_library *library, const char *format, mote_error *error);

#endif
