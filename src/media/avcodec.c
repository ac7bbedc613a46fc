/* Photoshop, DDS and OpenEXR, through FFmpeg's libavcodec. */
#include "base/error.h"
#include "media/formats.h"
#include "media/libraries.h"
#include "media/light.h"

#include <libavcodec/avcodec.h>
#include <libavutil/pixdesc.h>
#include <stdlib.h>

#define UTIL_FUNCTIONS(X)                                                                                              \
    X(av_frame_alloc)                                                                                                  \
    X(av_frame_free) X(av_log_get_level) X(av_log_set_level) X(av_pix_fmt_desc_get) X(av_read_image_line2)
#define CODEC_FUNCTIONS(X)                                                                                             \
    X(av_new_packet)                                                                                                   \
    X(av_packet_alloc)                                                                                                 \
    X(av_packet_free)                                                                                                  \
    X(avcodec_alloc_context3)                                                                                          \
    X(avcodec_default_get_buffer2)                                                                                     \
    X(avcodec_find_decoder) X(avcodec_free_context) X(avcodec_open2) X(avcodec_receive_frame) X(avcodec_send_packet)

UTIL_FUNCTIONS(IMPORT_POINTER)
CODEC_FUNCTIONS(IMPORT_POINTER)
static const mote_library_import util_imports[] = {UTIL_FUNCTIONS(IMPORT_ROW){0}};
static const mote_library_import codec_imports[] = {CODEC_FUNCTIONS(IMPORT_ROW){0}};
static mote_library util = {LIBRARY_FILE("avutil", LIBAVUTIL_VERSION_MAJOR), util_imports};
static mote_library codecs = {LIBRARY_FILE("avcodec", LIBAVCODEC_VERSION_MAJOR), codec_imports};

typedef struct {
    mote_decoding *decoding;
    bool has_size, size_is_good;
    int slice_error;
} attempt;

static bool wants_only_size(const mote_decoding *decoding) {
    return !decoding->image->pixels && !decoding->heights;
}

/* The decoder has read the header, and asks for room. If only the size is wanted, it is stopped here. */
static int give_room(AVCodecContext *context, AVFrame *frame, int flags) {
    attempt *self = context->opaque;
    self->has_size = true;
    self->size_is_good = mote_decoding_accept_size(self->decoding, (uint32_t)context->width, (uint32_t)context->height);
    if (!self->size_is_good || wants_only_size(self->decoding)) return AVERROR_EXIT;
    int result = loaded_avcodec_default_get_buffer2(context, frame, flags);
    for (int i = 0; result >= 0 && i < AV_NUM_DATA_POINTERS && frame->buf[i]; i++)
        memset(frame->buf[i]->data, 0, frame->buf[i]->size); /* a damaged file may leave pixels unwritten */
    return result;
}

/* The EXR decoder would leave black any slice that it cannot read, and report nothing. */
static int run_slices(AVCodecContext *context, int (*slice)(AVCodecContext *, void *, int, int), void *argument,
                      int *results, int count) {
    attempt *self = context->opaque;
    for (int i = 0; i < count; i++) {
        int result = slice(context, argument, i, 0);
        if (results) results[i] = result;
        self->slice_error = MIN(self->slice_error, result);
    }
    return 0;
}

/* `samples` has the row of each component in turn. Floats are linear light, premultiplied. */
static void convert_row(mote_decoding *decoding, const AVPixFmtDescriptor *layout, const uint32_t *samples, size_t y) {
    bool is_light = layout->flags & AV_PIX_FMT_FLAG_FLOAT;
    int count = layout->nb_components;
    for (size_t x = 0, width = (size_t)decoding->image->width; x < width; x++) {
        double values[4] = {0};
        for (int i = 0; i < count; i++) {
            uint32_t sample = samples[(size_t)i * width + x];
            values[i] = is_light ? bits_float(sample) : sample / (double)((1ULL << layout->comp[i].depth) - 1);
        }
        if (decoding->heights) {
            decoding->heights[y * width + x] = (float)values[0];
            continue;
        }
        uint8_t *pixel = decoding->image->pixels + 4 * (y * width + x);
        double alpha = count % 2 ? 1 : clamp(values[count - 1], 0, 1);
        for (int i = 0; i < 3; i++) {
            double value = values[count < 3 ? 0 : i];
            pixel[i] = is_light ? srgb_byte_of(decoding, alpha > 0 ? value / alpha : value) : byte_of(value);
        }
        pixel[3] = byte_of(alpha);
    }
}

static void look_up_row(const uint8_t *indices, const uint8_t *palette, size_t width, uint8_t *pixels) {
    for (size_t x = 0; x < width; x++) {
        uint32_t color;
        memcpy(&color, palette + sizeof color * indices[x], sizeof color);
        for (int i = 0; i < 4; i++) *pixels++ = (uint8_t)(color >> (i < 3 ? 16 - 8 * i : 24));
    }
}

static int convert(const AVFrame *frame, mote_decoding *decoding) {
    const mote_image *image = decoding->image;
    const AVPixFmtDescriptor *layout = loaded_av_pix_fmt_desc_get(frame->format);
    if (!layout || layout->flags & AV_PIX_FMT_FLAG_BITSTREAM ||
        (layout->nb_components > 2 && !(layout->flags & AV_PIX_FMT_FLAG_RGB)) ||
        (layout->flags & AV_PIX_FMT_FLAG_FLOAT && layout->comp[0].depth != 32)) {
        return AVERROR_PATCHWELCOME;
    }
    if (frame->width != image->width || frame->height != image->height) return AVERROR_INVALIDDATA;
    bool has_palette = layout->flags & AV_PIX_FMT_FLAG_PAL;
    if (decoding->heights && has_palette) return 0;
    decoding->has_heights = decoding->heights != NULL;
    size_t width = (size_t)image->width;
    uint32_t *samples = calloc(4 * width, sizeof *samples);
    if (!samples) return AVERROR(ENOMEM);
    const uint8_t *planes[] = {frame->data[0], frame->data[1], frame->data[2], frame->data[3]};
    for (int y = 0; y < image->height; y++) {
        if (has_palette) {
            uint8_t *row = image->pixels + (size_t)y * width * 4;
            look_up_row(planes[0] + (ptrdiff_t)y * frame->linesize[0], planes[1], width, row);
            continue;
        }
        for (int i = 0; i < layout->nb_components; i++) {
            loaded_av_read_image_line2(samples + (size_t)i * width, planes, frame->linesize, layout, 0, y, i,
                                       image->width, 0, sizeof *samples);
        }
        convert_row(decoding, layout, samples, (size_t)y);
    }
    free(samples);
    return 0;
}

/* FFmpeg reads an EXR of one channel only if that is Y. Masks and height maps, as Godot saves them, have only R. */
static void name_lone_channel(uint8_t *bytes, size_t size) {
    static const char list_of_one[] = "channels\0chlist\0\23\0\0\0";
    for (size_t at = 0, length = sizeof list_of_one - 1; at + length < MIN(size, 1 << 16); at++) {
        if (memcmp(bytes + at, list_of_one, length) != 0) continue;
        bytes[at + length] = 'Y';
        return;
    }
}

/* Returns one of FFmpeg's errors, which are negative. */
static int run(attempt *self, const AVCodec *codec) {
    const mote_decoding *decoding = self->decoding;
    if (!codec || decoding->size > INT32_MAX / 2) return AVERROR_PATCHWELCOME;
    AVCodecContext *context = loaded_avcodec_alloc_context3(codec);
    AVPacket *packet = loaded_av_packet_alloc();
    AVFrame *frame = loaded_av_frame_alloc();
    int result = context && packet && frame ? loaded_av_new_packet(packet, (int)decoding->size) : AVERROR(ENOMEM);
    if (result >= 0) {
        memcpy(packet->data, decoding->bytes, decoding->size);
        if (codec->id == AV_CODEC_ID_EXR) name_lone_channel(packet->data, decoding->size);
        context->opaque = self;
        context->get_buffer2 = give_room;
        context->execute2 = run_slices;
        context->err_recognition = AV_EF_EXPLODE;
        result = loaded_avcodec_open2(context, codec, NULL);
    }
    if (result >= 0) result = loaded_avcodec_send_packet(context, packet);
    if (result >= 0) result = loaded_avcodec_receive_frame(context, frame);
    if (result >= 0) result = self->slice_error ? self->slice_error : convert(frame, self->decoding);
    loaded_av_frame_free(&frame);
    loaded_av_packet_free(&packet);
    loaded_avcodec_free_context(&context);
    return result;
}

/* `usual_kinds` says what a file of a kind that is not read should be saved as. */
static bool decode(mote_decoding *decoding, enum AVCodecID id, const char *usual_kinds) {
    attempt self = {decoding};
    int result = 0;
    mote_libraries_lock();
    bool loaded = mote_library_load(&util, decoding->format, decoding->error) &&
                  mote_library_load(&codecs, decoding->format, decoding->error);
    if (loaded) {
        int level = loaded_av_log_get_level();
        loaded_av_log_set_level(AV_LOG_QUIET);
        result = run(&self, loaded_avcodec_find_decoder(id));
        loaded_av_log_set_level(level);
    }
    mote_libraries_unlock();
    if (!loaded || (self.has_size && !self.size_is_good)) return false;
    if (result >= 0 || (self.has_size && wants_only_size(decoding))) return true;
    if (result == AVERROR(ENOMEM)) {
        mote_fail_memory(decoding->error);
    } else {
        mote_fail(decoding->error, MOTE_ERROR_INPUT,
                  "the %s image is damaged, or of a kind that is not read; save it %s", decoding->format, usual_kinds);
    }
    return false;
}

bool mote_dds_decode(mote_decoding *decoding) {
    return decode(decoding, AV_CODEC_ID_DDS, "with BC1 to BC5 compression or none, or as PNG");
}

bool mote_exr_decode(mote_decoding *decoding) {
    return decode(decoding, AV_CODEC_ID_EXR, "with one channel or with R, G and B, or as PNG");
}

/* Whether the fourth channel is the layers' transparency, and not one that the artist added. Photoshop says so by a
 * negative count of layers, which follows the header, two sections, and two lengths. */
static bool has_transparency(const mote_decoding *decoding) {
    uint64_t at = 26;
    for (int section = 0; section < 4; section++) {
        if (at + 5 > decoding->size) return false;
        const uint8_t *bytes = decoding->bytes + at;
        uint32_t length = (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
        if (section >= 2 && !length) return false;
        at += 4 + (uint64_t)(section < 2 ? length : 0);
    }
    return decoding->bytes[at] & 0x80;
}

/* This reads the flattened copy of the layers, which Photoshop blends with white where they are transparent. */
bool mote_photoshop_decode(mote_decoding *decoding) {
    if (!decode(decoding, AV_CODEC_ID_PSD, "as RGB or grey of 8 or 16 bits with at most one alpha, or as PNG"))
        return false;
    const mote_image *image = decoding->image;
    size_t size = image->pixels && has_transparency(decoding) ? (size_t)image->width * (size_t)image->height * 4 : 0;
    for (size_t at = 0; at < size; at += 4) {
        uint8_t *pixel = image->pixels + at;
        for (int i = 0; pixel[3] && i < 3; i++) pixel[i] = byte_of(1 - (255.0 - pixel[i]) / pixel[3]);
    }
    return true;
}
