#include "media/mesh_damage.h"

typedef struct {
    const char *at, *end;
} cursor;

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

/* Moves to the first word of the next line that has one. False if there is none. */
static bool next_line(cursor *self) {
    while (self->at < self->end && !is_line_end(*self->at)) self->at++;
    while (self->at < self->end && (unsigned char)*self->at <= ' ') self->at++;
    return self->at < self->end;
}

static bool starts_with(cursor self, const char *word) {
    return (size_t)(self.end - self.at) >= strlen(word) && memcmp(self.at, word, strlen(word)) == 0;
}

/* The count in "element NAME COUNT". */
static double count_on(cursor line) {
    double count = 0;
    for (int word = 0; word < 2; word++) {
        while (line.at < line.end && (unsigned char)*line.at > ' ') line.at++;
        while (line.at < line.end && (*line.at == ' ' || *line.at == '\t')) line.at++;
    }
    while (line.at < line.end && *line.at >= '0' && *line.at <= '9') count = count * 10 + (*line.at++ - '0');
    return count;
}

/* Each element takes a line, or at least a byte. */
static bool is_short_ply(cursor file) {
    double elements = 0;
    bool is_text = false;
    do {
        if (!next_line(&file)) return true;
        if (starts_with(file, "element")) elements += count_on(file);
        is_text |= starts_with(file, "format ascii");
    } while (!starts_with(file, "end_header\n") && !starts_with(file, "end_header\r") &&
             !starts_with(file, "end_header "));
    if (!is_text) elements -= (double)(file.end - file.at);
    while (is_text && elements > 0 && next_line(&file)) elements--;
    return elements > 0;
}

static bool is_short_stl(cursor file) {
    bool has_ended = false;
    while (next_line(&file)) has_ended = starts_with(file, "endsolid") || (has_ended && !starts_with(file, "solid"));
    return !has_ended;
}

bool mote_mesh_is_cut_short(const mote_mesh_format *format, const char *bytes, size_t size) {
    cursor file = {bytes + mote_mesh_start(bytes, size), bytes + size};
    if (strcmp(format->name, "PLY") == 0) return is_short_ply(file);
    return strcmp(format->name, "STL") == 0 && !is_binary_stl((const unsigned char *)bytes, size) && is_short_stl(file);
}
