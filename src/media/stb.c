/* TGA, BMP, GIF and Radiance HDR, through stb_image. This copy of it is private, so a host's own cannot disturb it. */
#include "base/error.h"
#include "media/formats.h"
#include "media/light.h"

#include <stdlib.h>

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function" /* it declares functions for the formats that are left out */
#endif
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_HDR
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC(size) calloc(1, size) /* a damaged file may leave pixels unwritten */
#define STBI_REALLOC realloc
#define STBI_FREE free
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

/* stb_image takes the end of a file for black pixels, so the end is watched for here. */
typedef struct {
    mote_decoding *decoding;
    int filler; /* what it gets beyond the end, which must stop it: 255 for the HDR reader, and 0 for the others */
    const char *read_ahead; /* stb_image's own buffer, which it fills first. Only one byte of that is surely needed */
    bool is_cut_short;
} stream;

static int read_bytes(void *user, char *bytes, int size) {
    stream *self = user;
    if (!self->read_ahead) self->read_ahead = bytes;
    int count = (int)mote_decoding_read(self->decoding, bytes, (size_t)size);
    if (count == size || (count && bytes == self->read_ahead)) return count;
    self->is_cut_short = true;
    memset(bytes + count, self->filler, (size_t)(size - count));
    return size;
}

static void skip(void *user, int count) {
    ((stream *)user)->decoding->position += (size_t)count;
}

static int is_at_end(void *user) {
    return ((stream *)user)->is_cut_short;
}

static const stbi_io_callbacks callbacks = {read_bytes, skip, is_at_end};

static bool refuse(mote_decoding *decoding, const stream *from) {
    if (strcmp(stbi_failure_reason() ? stbi_failure_reason() : "", "outofmem") == 0 && !from->is_cut_short) {
        mote_fail_memory(decoding->error);
        return false;
    }
    mote_decoding_damaged(decoding, from->is_cut_short ? "it is cut short" : "it is damaged, or of a rare kind");
    return false;
}

static bool decode(mote_decoding *decoding, bool is_light) {
    enum { MOST_PIXELS_A_BYTE = 4096 }; /* no format here packs tighter */
    int width = 0, height = 0, channels = 0;
    stream from = {decoding, is_light ? 255 : 0};
    if (decoding->size > INT32_MAX ||
        !stbi_info_from_memory(decoding->bytes, (int)decoding->size, &width, &height, NULL))
        return refuse(decoding, &from);
    if (!mote_decoding_accept_size(decoding, (uint32_t)width, (uint32_t)llabs(height))) return false;
    mote_image *image = decoding->image;
    size_t count = (size_t)image->width * (size_t)image->height;
    from.is_cut_short = count / MOST_PIXELS_A_BYTE > decoding->size;
    if (from.is_cut_short) return refuse(decoding, &from);
    decoding->has_heights = is_light && decoding->heights;
    if (!image->pixels && !decoding->has_heights) return true;

    void *pixels = is_light ? (void *)stbi_loadf_from_callbacks(&callbacks, &from, &width, &height, &channels, 4)
                            : stbi_load_from_callbacks(&callbacks, &from, &width, &height, &channels, 4);
    bool done = pixels && !from.is_cut_short && width == image->width && height == image->height;
    if (done && !is_light && image->pixels) memcpy(image->pixels, pixels, 4 * count);
    const float *light = done && is_light ? pixels : NULL;
    for (size_t i = 0; light && decoding->heights && i < count; i++) decoding->heights[i] = light[4 * i];
    for (size_t i = 0; light && image->pixels && i < 4 * count; i++)
        image->pixels[i] = srgb_byte_of(decoding, light[i]);
    free(pixels);
    return done || refuse(decoding, &from);
}

bool mote_stb_decode(mote_decoding *decoding) {
    return decode(decoding, false);
}

bool mote_radiance_decode(mote_decoding *decoding) {
    return decode(decoding, true);
}
