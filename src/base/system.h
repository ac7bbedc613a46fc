/* The machine's own files, named in UTF-8. base/system has one implementation for each kind of platform. */
#ifndef MOTE_BASE_SYSTEM_H
#define MOTE_BASE_SYSTEM_H

#include "base/error.h"

enum { PATH_SIZE = 4096 };

/* What stands between the steps of a resolved path. */
#ifdef _WIN32
#define SYSTEM_SEPARATOR '\\'
#else
#define SYSTEM_SEPARATOR '/'
#endif

/* A mote_file_reader, for regular files only: a pipe or a device might never end. */
bool mote_system_read(void *user, const char *path, void *bytes, size_t *size, mote_error *error);

/* The absolute path with every link followed, where the file is or would be: it need not exist.
 * False if the links run in a circle, or the result is too long. */
bool mote_system_resolve(const char *path, char resolved[PATH_SIZE]);

/* For the implementations, which all give the same reasons. */

#define FILE_IS_MISSING "no such file"
#define FILE_IS_FORBIDDEN "permission denied"
#define FILE_IS_A_FOLDER "it is a folder, not a file"
#define FILE_IS_IRREGULAR "it is not a regular file"
#define FILE_DID_NOT_OPEN "the system could not open it"
#define FILE_CHANGED "it changed or failed while it was being read"

static inline bool refuse_file(mote_error *error, const char *reason) {
    mote_fail(error, MOTE_ERROR_FILE, "%s", reason);
    return false;
}

#endif
