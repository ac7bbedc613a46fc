/* Choosing a decoder by a file's first bytes. */
#include "base/error.h"
#include "media/formats.h"

static const struct {
    const char *name, *magic;
    size_t offset, length;
    bool (*decode)(mote_decoding *decoding); /* NULL for one that is only named */
} formats[] = {
    {"PNG", "\x89PNG", 0, 4, mote_png_decode},
    {"JPEG", "\xff\xd8\xff", 0, 3, mote_jpeg_decode},
    {"TIFF", "II*\0", 0, 4, mote_tiff_decode},
    {"TIFF", "MM\0*", 0, 4, mote_tiff_decode},
    {"TIFF", "II+\0", 0, 4, mote_tiff_decode},
    {"TIFF", "MM\0+", 0, 4, mote_tiff_decode},
    {"GIF", "GIF8", 0, 4, NULL},
    {"WebP", "WEBP", 8, 4, NULL},
    {"BMP", "BM", 0, 2, NULL},
    {"DDS", "DDS ", 0, 4, NULL},
    {"Photoshop", "8BPS", 0, 4, NULL},
};

bool mote_decoding_accept_size(mote_decoding *decoding, uint32_t width, uint32_t height) {
    mote_image *image = decoding->image;
    if (!width || !height || width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE) {
        mote_fail(decoding->error, MOTE_ERROR_INPUT,
                  "the image is %lu by %lu pixels, and each side must be from 1 to %d", (unsigned long)width,
                  (unsigned long)height, MAX_IMAGE_SIDE);
        return false;
    }
    if ((image->pixels || decoding->heights) && (image->width != (int)width || image->height != (int)height)) {
        mote_fail(decoding->error, MOTE_ERROR_ARGUMENT, "the image is %d by %d pixels, but room was given for %d by %d",
                  (int)width, (int)height, image->width, image->height);
        return false;
    }
    image->width = (int)width;
    image->height = (int)height;
    return true;
}

size_t mote_decoding_read(mote_decoding *decoding, void *bytes, size_t size) {
    if (decoding->position >= decoding->size) return 0;
    if (size > decoding->size - decoding->position) size = decoding->size - decoding->position;
    memcpy(bytes, decoding->bytes + decoding->position, size);
    decoding->position += size;
    return size;
}

void mote_decoding_damaged(mote_decoding *decoding, const char *reason) {
    mote_fail(decoding->error, MOTE_ERROR_INPUT, "the %s image cannot be read (%s); save it again", decoding->format,
              reason);
}

static bool decode(mote_decoding *decoding) {
    size_t size = decoding->size;
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (!decoding->bytes || size < formats[i].offset + formats[i].length) continue;
        if (memcmp(decoding->bytes + formats[i].offset, formats[i].magic, formats[i].length) != 0) continue;
        decoding->format = formats[i].name;
        if (formats[i].decode) return formats[i].decode(decoding);
        mote_fail(decoding->error, MOTE_ERROR_INPUT, "it is a %s image; save it as PNG, JPEG or TIFF",
                  decoding->format);
        return false;
    }
    mote_fail(decoding->error, MOTE_ERROR_INPUT, "it is %s a PNG, JPEG or TIFF image",
              size ? "not" : "empty, and should be");
    return false;
}

bool mote_image_decode(void *user, const void *bytes, size_t size, mote_image *image, mote_error *error) {
    (void)user;
    if (!image || (!bytes && size)) {
        mote_fail(error, MOTE_ERROR_ARGUMENT, "mote_image_decode needs bytes and an image");
        return false;
    }
    return decode(&(mote_decoding){.bytes = bytes, .size = size, .image = image, .error = error});
}

bool mote_heights_decode(void *user, const void *bytes, size_t size, float *heights, int width, int height,
                         mote_error *error) {
    if (!heights || (!bytes && size)) {
        mote_fail(error, MOTE_ERROR_ARGUMENT, "mote_heights_decode needs bytes and room for the heights");
        return false;
    }
    mote_image image = {width, height};
    mote_decoding deep = {.bytes = bytes, .size = size, .image = &image, .error = error, .heights = heights};
    if (!decode(&deep)) return false;
    if (deep.has_heights) return true;

    /* A pixel is as large as a height, so each is converted where it lies. */
    image.pixels = (uint8_t *)heights;
    if (!mote_image_decode(user, bytes, size, &image, error)) return false;
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++) heights[i] = (float)image.pixels[4 * i] / 255;
    return true;
}
