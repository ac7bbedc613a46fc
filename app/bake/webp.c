/* A lossless animated WebP. Frames are encoded one by one and then joined: libwebp's animation encoder would merge
 * equal frames and wipe the colour under clear pixels, which is where premultiplied alpha keeps added light. */
#include "bake/encoder.h"

#include "messages.h"

#include <math.h>
#include <stdlib.h>
#include <webp/encode.h>
#include <webp/mux.h>

typedef struct {
    encoder base;
    const clip *clip;
    output *file;
    WebPMemoryWriter *frames; /* from the clip's first */
} webp_encoder;

static bool add(encoder *base, int frame, const bitmap *finished) {
    enum { EFFORT = 1 }; /* of 9; more costs much time and saves little */
    const mote_image *picture = &finished->bytes;
    webp_encoder *self = (webp_encoder *)base;
    WebPConfig config;
    WebPPicture input;
    if (!WebPConfigInit(&config) || !WebPConfigLosslessPreset(&config, EFFORT) || !WebPPictureInit(&input)) {
        return complain("libwebp is not the version that this was built with");
    }
    config.exact = 1;
    input.use_argb = 1;
    input.width = picture->width;
    input.height = picture->height;
    input.writer = WebPMemoryWrite;
    input.custom_ptr = &self->frames[frame - self->clip->first];
    WebPMemoryWriterInit(input.custom_ptr);
    bool done = WebPPictureImportRGBA(&input, picture->pixels, 4 * picture->width) && WebPEncode(&config, &input);
    WebPPictureFree(&input);
    return done || complain("out of memory for frame %d of %s", frame, self->clip->path);
}

/* Durations are whole milliseconds, so each ends on the one nearest to its true end, and the clip does not drift. */
static int milliseconds(const clip *wanted, int frame) {
    return (int)(round((frame + 1) * 1000.0 / wanted->rate) - round(frame * 1000.0 / wanted->rate));
}

static bool join(const webp_encoder *self, WebPMux *mux, WebPData *joined) {
    const clip *wanted = self->clip;
    for (int frame = wanted->first; frame < wanted->end; frame++) {
        const WebPMemoryWriter *bytes = &self->frames[frame - wanted->first];
        WebPMuxFrameInfo info = {.bitstream = {bytes->mem, bytes->size},
                                 .duration = milliseconds(wanted, frame),
                                 .id = WEBP_CHUNK_ANMF,
                                 .dispose_method = WEBP_MUX_DISPOSE_NONE,
                                 .blend_method = WEBP_MUX_NO_BLEND};
        if (WebPMuxPushFrame(mux, &info, 0) != WEBP_MUX_OK) return false;
    }
    WebPMuxAnimParams for_ever = {.loop_count = 0};
    return WebPMuxSetAnimationParams(mux, &for_ever) == WEBP_MUX_OK && WebPMuxAssemble(mux, joined) == WEBP_MUX_OK;
}

static bool finish(encoder *base) {
    webp_encoder *self = (webp_encoder *)base;
    WebPMux *mux = WebPMuxNew();
    WebPData joined = {0};
    bool done = mux && join(self, mux, &joined);
    if (done) output_write(self->file, joined.bytes, joined.size);
    WebPDataClear(&joined);
    WebPMuxDelete(mux);
    if (done) return output_commit_owned(&self->file);
    return complain("%s is too large to put together; make it shorter or smaller, or a video", self->clip->path);
}

static void close_encoder(encoder *base) {
    webp_encoder *self = (webp_encoder *)base;
    for (int i = 0; self->frames && i < self->clip->end - self->clip->first; i++)
        WebPMemoryWriterClear(&self->frames[i]);
    free(self->frames);
    output_discard(self->file);
    free(self);
}

encoder *webp_encoder_open(const clip *wanted) {
    webp_encoder *self = allocate(1, sizeof *self);
    if (!self) return NULL;
    *self = (webp_encoder){{true, add, finish, close_encoder}, wanted, stage_open_output(wanted->stage, wanted->path)};
    if (self->file) self->frames = allocate((size_t)(wanted->end - wanted->first), sizeof *self->frames);
    if (self->frames) return &self->base;
    close_encoder(&self->base);
    return NULL;
}
