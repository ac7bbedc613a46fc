#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 /* NOLINT: the name by which POSIX is asked for realpath */
#endif

#include "base/system.h"

#include "base/error.h"

#ifdef __wasm__

bool mote_system_read(void *user, const char *path, void *bytes, size_t *size, mote_error *error) {
    (void)user, (void)path, (void)bytes, (void)size;
    mote_fail(error, MOTE_ERROR_UNSUPPORTED, "this build has no files; set read_file in the effect's options");
    return false;
}

bool mote_system_resolve(const char *path, char resolved[PATH_SIZE]) {
    (void)path, (void)resolved;
    return false;
}

#else

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool refuse(mote_error *error, const char *reason) {
    mote_fail(error, MOTE_ERROR_FILE, "%s", reason);
    return false;
}

/* Not strerror, which speaks the locale's language and need not be safe in threads. */
static const char *last_failure(void) {
    switch (errno) {
    case ENOENT:
    case ENOTDIR: return "no such file";
    case EACCES: return "permission denied";
    case ENAMETOOLONG: return "the name is too long";
    case ELOOP: return "its symbolic links run in a circle";
    case EMFILE: return "too many files are open";
    default: return "the system could not open it";
    }
}

static bool measure(const char *path, size_t *size, mote_error *error) {
    struct stat status;
    if (stat(path, &status) != 0) return refuse(error, last_failure());
    if ((status.st_mode & S_IFMT) == S_IFDIR) return refuse(error, "it is a folder, not a file");
    /* A pipe or a device might never end. */
    if ((status.st_mode & S_IFMT) != S_IFREG) return refuse(error, "it is not a regular file");
    *size = (uint64_t)status.st_size < SIZE_MAX ? (size_t)status.st_size : SIZE_MAX;
    return true;
}

bool mote_system_read(void *user, const char *path, void *bytes, size_t *size, mote_error *error) {
    (void)user;
    if (!bytes) return measure(path, size, error);
    FILE *file = fopen(path, "rb");
    if (!file) return refuse(error, last_failure());
    bool whole = fread(bytes, 1, *size, file) == *size && fgetc(file) == EOF;
    (void)fclose(file);
    return whole || refuse(error, "it changed or failed while it was being read");
}

bool mote_system_resolve(const char *path, char resolved[PATH_SIZE]) {
#ifdef _WIN32
    return _fullpath(resolved, path, PATH_SIZE) != NULL;
#else
    return realpath(path, resolved) != NULL;
#endif
}

#endif
