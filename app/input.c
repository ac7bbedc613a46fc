#include "input.h"

#include "messages.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_FILE_SIZE = 64 << 20, FIRST_ROOM = 1 << 16 };

/* Reads one byte past the limit, if there is one. It cannot ask for the size first, since a pipe has none. */
static char *read_stream(FILE *stream, size_t *size) {
    char *bytes = NULL;
    *size = 0;
    for (size_t room = FIRST_ROOM;; room *= 2) {
        char *larger = realloc(bytes, room + 2);
        if (!larger) break;
        bytes = larger;
        *size += fread(bytes + *size, 1, room + 1 - *size, stream);
        if (ferror(stream)) break;
        if (*size <= room || room >= MAX_FILE_SIZE) {
            bytes[*size] = '\0';
            return bytes;
        }
    }
    free(bytes);
    return NULL;
}

char *read_file(const char *path, size_t *size, mote_error *error) {
    FILE *stream = fopen(path, "rb");
    char *bytes = stream ? read_stream(stream, size) : NULL;
    if (!bytes) mote_fail_at(error, MOTE_ERROR_FILE, (mote_place){path}, "cannot be read: %s", strerror(errno));
    if (stream) fclose(stream);
    if (!bytes || *size <= MAX_FILE_SIZE) return bytes;
    free(bytes);
    mote_fail_at(error, MOTE_ERROR_INPUT, (mote_place){path, 1, 1}, "the file is larger than the limit of 64 MiB");
    return NULL;
}

char *split_effect_name(const char *text, const char **effect) {
    const char *mark = access(text, F_OK) == 0 ? NULL : strrchr(text, '#');
    *effect = mark ? mark + 1 : NULL;
    return format_text("%.*s", (int)(mark ? (size_t)(mark - text) : strlen(text)), text);
}
