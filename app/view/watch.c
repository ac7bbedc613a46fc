#include "watch.h"

#include "messages.h"

#include "base/hash.h"

#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

static uint64_t stamp_file(uint64_t stamp, const char *path) {
    struct stat file = {0};
    if (path) stat(path, &file); /* a file that is missing is all zero */
    uint64_t facts[] = {file.st_ino, (uint64_t)file.st_size, (uint64_t)file.st_ctim.tv_sec,
                        (uint64_t)file.st_ctim.tv_nsec};
    return hash_bytes(stamp, facts, sizeof facts);
}

file_stamp watch_stamp(const source *watched, bool folder) {
    file_stamp stamp = {stamp_file(0, watched->path)};
    const char *path;
    for (int i = 0; (path = mote_effect_file(watched->effect, i)); i++) stamp.assets = stamp_file(stamp.assets, path);
    char *copy = folder && watched->path ? format_text("%s", watched->path) : NULL;
    if (copy) stamp.assets = stamp_file(stamp.assets, dirname(copy));
    free(copy);
    return stamp;
}
