/* Files on Linux, macOS, Android and their like. */
#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 /* NOLINT: the name by which POSIX is asked for readlink */
#endif

#include "base/system.h"

#if !defined(_WIN32) && !defined(__wasm__)

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 }; /* as in Linux */

/* Not strerror, which speaks the locale's language and need not be safe in threads. */
static const char *last_failure(void) {
    switch (errno) {
    case ENOENT:
    case ENOTDIR: return FILE_IS_MISSING;
    case EACCES: return FILE_IS_FORBIDDEN;
    case ENAMETOOLONG: return "the name is too long";
    case ELOOP: return "its symbolic links run in a circle";
    case EMFILE: return "too many files are open";
    default: return FILE_DID_NOT_OPEN;
    }
}

static bool measure(const char *path, size_t *size, mote_error *error) {
    struct stat status;
    if (stat(path, &status) != 0) return refuse_file(error, last_failure());
    if (S_ISDIR(status.st_mode)) return refuse_file(error, FILE_IS_A_FOLDER);
    if (!S_ISREG(status.st_mode)) return refuse_file(error, FILE_IS_IRREGULAR);
    *size = (uint64_t)status.st_size < SIZE_MAX ? (size_t)status.st_size : SIZE_MAX;
    return true;
}

bool mote_system_read(void *user, const char *path, void *bytes, size_t *size, mote_error *error) {
    (void)user;
    if (!bytes) return measure(path, size, error);
    FILE *file = fopen(path, "rb");
    if (!file) return refuse_file(error, last_failure());
    bool whole = fread(bytes, 1, *size, file) == *size && fgetc(file) == EOF;
    (void)fclose(file);
    return whole || refuse_file(error, FILE_CHANGED);
}

static void drop_last_step(char *path) {
    char *slash = strrchr(path, '/');
    slash[slash == path] = 0;
}

/* Moves an absolute path by one step, which may be empty, "." or "..". */
static bool take_step(char path[PATH_SIZE], const char *step, size_t length) {
    if (length <= 2 && strncmp(step, "..", length) == 0) {
        if (length == 2) drop_last_step(path);
        return true;
    }
    size_t end = path[1] ? strlen(path) : 0;
    return (size_t)snprintf(path + end, PATH_SIZE - end, "/%.*s", (int)length, step) < PATH_SIZE - end;
}

/* Not realpath, which fails on a missing step: its answer would tell what exists along the way. */
static bool walk(char resolved[PATH_SIZE], char rest[PATH_SIZE]) {
    int links = 0;
    for (const char *step = rest; *step;) {
        size_t length = strcspn(step, "/");
        if (!take_step(resolved, step, length)) return false;
        step += length + (step[length] == '/');

        char target[PATH_SIZE];
        ssize_t size = readlink(resolved, target, sizeof target);
        if (size <= 0) continue;
        size_t room = sizeof target - (size_t)size;
        if (++links > MOST_LINKS || (size_t)snprintf(target + size, room, "/%s", step) >= room) return false;
        if (target[0] == '/') resolved[1] = 0;
        drop_last_step(resolved);
        step = memcpy(rest, target, strlen(target) + 1);
    }
    return true;
}

bool mote_system_resolve(const char *path, char resolved[PATH_SIZE]) {
    char rest[PATH_SIZE];
    memcpy(resolved, "/", sizeof "/");
    if (path[0] != '/' && !getcwd(resolved, PATH_SIZE)) return false;
    return snprintf(rest, sizeof rest, "%s", path) < PATH_SIZE && walk(resolved, rest);
}

#endif
