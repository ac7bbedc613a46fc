#include "bake/frame_names.h"

#include "messages.h"
#include "output.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>

const char *find_frame_number(const char *path) {
    for (const char *at = strchr(without_folder(path), '%'); at; at = strchr(at + 1, '%')) {
        size_t digits = strspn(at + 1, "0123456789");
        if (digits <= 3 && at[1 + digits] == 'd') return at;
    }
    return NULL;
}

char *frame_path(const char *pattern, int frame) {
    const char *number = find_frame_number(pattern);
    char *rest;
    int digits = (int)strtol(number + 1, &rest, 10);
    return format_text("%.*s%0*d%s", (int)(number - pattern), pattern, digits, frame, rest + 1);
}

/* The only frame that a file of this name could be, or -1. */
static int guess_frame(const char *pattern, const char *name) {
    const char *number = find_frame_number(pattern);
    size_t before = (size_t)(number - without_folder(pattern)), after = strlen(strchr(number, 'd') + 1);
    size_t length = strlen(name);
    int frame = length > before + after ? 0 : -1;
    for (size_t i = before; i + after < length; i++) {
        if (name[i] < '0' || name[i] > '9' || frame >= INT_MAX / 10) return -1;
        frame = 10 * frame + (name[i] - '0');
    }
    return frame;
}

bool visit_frames(const char *pattern, frame_visitor *visit, void *user) {
    char *folder = format_text("%.*s.", (int)(without_folder(pattern) - pattern), pattern);
    DIR *listing = folder ? opendir(folder) : NULL;
    bool going = listing || (folder && complain("cannot list the folder of %s: %s", pattern, strerror(errno)));
    for (const struct dirent *entry; listing && going && (entry = readdir(listing));) {
        int frame = guess_frame(pattern, entry->d_name);
        if (frame < 0) continue;
        char *path = frame_path(pattern, frame);
        going = path && (strcmp(without_folder(path), entry->d_name) != 0 || visit(user, path, frame));
        free(path);
    }
    if (listing) closedir(listing);
    free(folder);
    return going;
}
