/* A still, or a clip of one PNG a frame. */
#include "bake/encoder.h"

#include "messages.h"
#include "mote/media.h"

#include <stdlib.h>

typedef struct {
    encoder base;
    const clip *clip;
    output *first; /* opened at once, so that a wrong path is told before any long work */
} png_encoder;

const char *find_frame_number(const char *path) {
    const char *name = strrchr(path, '/');
    for (const char *at = strchr(name ? name : path, '%'); at; at = strchr(at + 1, '%')) {
        size_t digits = strspn(at + 1, "0123456789");
        if (digits <= 3 && at[1 + digits] == 'd') return at;
    }
    return NULL;
}

output *open_clip_output(const clip *wanted, const char *path) {
    if (!source_reads(&wanted->stage->source, path)) return output_open(path, OUTPUT_REPLACE);
    complain("%s is part of the effect, and would be overwritten; choose another name for the output", path);
    return NULL;
}

bool write_png(output *file, const mote_image *picture) {
    mote_error error;
    mote_status status = mote_png_encode(picture, output_write, file, &error);
    if (status == MOTE_OK || status == MOTE_ERROR_FILE) return output_flush(file); /* which knows the reason */
    print_problem(NULL, &error);
    return false;
}

static output *open_frame(const clip *wanted, int frame) {
    const char *number = find_frame_number(wanted->path);
    if (!number) return open_clip_output(wanted, wanted->path);
    char *rest;
    int digits = (int)strtol(number + 1, &rest, 10);
    char *path = format_text("%.*s%0*d%s", (int)(number - wanted->path), wanted->path, digits, frame, rest + 1);
    output *file = path ? open_clip_output(wanted, path) : NULL;
    free(path);
    return file;
}

static bool add(encoder *base, int frame, const mote_image *picture) {
    png_encoder *self = (png_encoder *)base;
    bool first = frame == self->clip->first;
    output *file = first ? self->first : open_frame(self->clip, frame);
    if (first) self->first = NULL;
    if (file && write_png(file, picture)) return output_commit(file);
    output_discard(file);
    return false;
}

static void close_encoder(encoder *base) {
    output_discard(((png_encoder *)base)->first);
    free(base);
}

encoder *png_encoder_open(const clip *wanted) {
    png_encoder *self = allocate(1, sizeof *self);
    if (!self) return NULL;
    *self = (png_encoder){{true, add, NULL, close_encoder}, wanted, open_frame(wanted, wanted->first)};
    if (self->first) return &self->base;
    free(self);
    return NULL;
}
