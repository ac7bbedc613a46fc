#include "watch.h"

#include "base/hash.h"

#include <math.h>
#include <sys/stat.h>
#include <time.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

static double seconds_of(struct timespec time) {
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void stamp_file(file_stamp *stamp, const char *path) {
    struct stat file = {0};
    if (path) stat(path, &file); /* a file that is missing is all zero */
    uint64_t facts[] = {file.st_ino, (uint64_t)file.st_size, (uint64_t)file.st_ctim.tv_sec,
                        (uint64_t)file.st_ctim.tv_nsec};
    stamp->hash = hash_bytes(stamp->hash, facts, sizeof facts);
    stamp->latest_change = fmax(stamp->latest_change, seconds_of(file.st_ctim));
}

file_stamp watch_stamp(const source *watched) {
    file_stamp stamp = {0};
    stamp_file(&stamp, watched->path);
    for (int i = 0; i < watched->assets.count; i++) stamp_file(&stamp, watched->assets.items[i]);
    return stamp;
}

double wall_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return seconds_of(now);
}
