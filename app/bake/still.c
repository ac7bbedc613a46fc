/* One PNG or EXR. */
#include "bake/encoder.h"

#include "bake/picture_file.h"
#include "messages.h"

#include <stdlib.h>

typedef struct {
    encoder base;
    output *file;
} still_encoder;

static bool add(encoder *base, int frame, const bitmap *picture) {
    (void)frame;
    still_encoder *self = (still_encoder *)base;
    return write_picture(self->file, picture, NOT_A_FRAME) && output_commit_owned(&self->file);
}

static void close_encoder(encoder *base) {
    output_discard(((still_encoder *)base)->file);
    free(base);
}

encoder *still_encoder_open(const clip *wanted) {
    still_encoder *self = allocate(1, sizeof *self);
    if (!self) return NULL;
    *self = (still_encoder){{false, add, NULL, close_encoder}, stage_open_output(wanted->stage, wanted->path)};
    if (self->file) return &self->base;
    free(self);
    return NULL;
}
