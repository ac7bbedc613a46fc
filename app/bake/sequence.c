/* A clip of one PNG or EXR a frame. What is left of a longer clip under the same name is removed, since a program that
 * joins the frames would take it in. */
#include "bake/encoder.h"

#include "bake/frame_names.h"
#include "bake/picture_file.h"
#include "messages.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    encoder base;
    const clip *clip;
    output *first; /* opened at once, so that a wrong path is told before any long work */
} sequence_encoder;

static output *open_frame(const clip *wanted, int frame) {
    char *path = frame_path(wanted->path, frame);
    output *file = path ? stage_open_output(wanted->stage, path) : NULL;
    free(path);
    return file;
}

static bool add(encoder *base, int frame, const bitmap *picture) {
    sequence_encoder *self = (sequence_encoder *)base;
    bool first = frame == self->clip->first;
    output *file = first ? self->first : open_frame(self->clip, frame);
    if (first) self->first = NULL;
    if (file && write_picture(file, picture, frame)) return output_commit(file);
    output_discard(file);
    return false;
}

/* Of the jobs that share a clip through --frames, only the one with the last frame looks beyond it. */
static bool writes_last_frame(const clip *wanted) {
    return wanted->end == wanted->count;
}

static bool is_stale(const clip *wanted, const char *path, int frame) {
    return frame >= wanted->count && is_written_frame(path, frame) && !source_reads(&wanted->stage->source, path);
}

static bool check_existing(void *user, const char *path, int frame) {
    const clip *wanted = ((const sequence_encoder *)user)->clip;
    if (frame >= wanted->first && frame < wanted->end) return stage_allows_output(wanted->stage, path);
    if (frame != wanted->count || !writes_last_frame(wanted) || is_stale(wanted, path, frame)) return true;
    return complain("%s would be taken for the frame after this clip's last, and is not one that mote may remove; "
                    "move it and those after it away, or choose another name",
                    path);
}

static bool remove_if_stale(void *user, const char *path, int frame) {
    const clip *wanted = ((const sequence_encoder *)user)->clip;
    return !is_stale(wanted, path, frame) || unlink(path) == 0 || errno == ENOENT ||
           complain("cannot remove %s, which is left from a longer clip: %s", path, strerror(errno));
}

static bool finish(encoder *base) {
    const clip *wanted = ((sequence_encoder *)base)->clip;
    return !writes_last_frame(wanted) || visit_frames(wanted->path, remove_if_stale, base);
}

static void close_encoder(encoder *base) {
    output_discard(((sequence_encoder *)base)->first);
    free(base);
}

encoder *sequence_encoder_open(const clip *wanted) {
    sequence_encoder *self = allocate(1, sizeof *self);
    if (!self) return NULL;
    *self = (sequence_encoder){{true, add, finish, close_encoder}, wanted, open_frame(wanted, wanted->first)};
    if (self->first && visit_frames(wanted->path, check_existing, self)) return &self->base;
    close_encoder(&self->base);
    return NULL;
}
