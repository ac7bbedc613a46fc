/* Choosing a decoder by a file's first bytes. */
#include "base/error.h"
#include "base/numbers.h"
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
    {"WebP", "WEBP", 8, 4, mote_webp_decode},
    {"GIF", "GIF8", 0, 4, mote_stb_decode},
    {"BMP", "BM", 0, 2, mote_stb_decode},
    {"Radiance HDR", "#?R", 0, 3, mote_radiance_decode},
    {"Photoshop", "8BPS\0\1", 0, 6, mote_photoshop_decode},
    {"DDS", "DDS ", 0, 4, mote_dds_decode},
    {"OpenEXR", "v/1\1", 0, 4, mote_exr_decode},
    {"large Photoshop (PSB)", "8BPS", 0, 4},
    {"AVIF", "ftypavi", 4, 7},
    {"HEIC", "ftyphei", 4, 7},
    {"HEIF", "ftypmif", 4, 7},
    {"JPEG XL", "\xff\x0a", 0, 2},
    {"JPEG XL", "JXL ", 4, 4},
    {"JPEG 2000", "jP  ", 4, 4},
    {"KTX", "\xabKTX", 0, 4},
    {"Basis Universal", "sB\x13\0", 0, 4},
    {"ASTC", "\x13\xab\xa1\x5c", 0, 4},
    {"PVR", "PVR\3", 0, 4},
    {"QOI", "qoif", 0, 4},
    {"GIMP", "gimp xcf", 0, 8},
    {"Godot texture", "GST2", 0, 4},
    {"SVG", "<svg", 0, 4},
    {"SVG or other XML", "<?xml", 0, 5},
    {"PDF", "%PDF", 0, 4},
    {"Git LFS pointer", "version https://git-lfs", 0, 23},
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

/* TGA has no mark. These bytes say whether it has a palette, what kind of image it is, and its bits for a pixel. */
static bool is_tga(const uint8_t *header, size_t size) {
    if (size < 18) return false;
    int kind = header[2] & ~8, depth = header[16];
    return header[1] <= 1 && kind >= 1 && kind <= 3 && (depth == 15 || (depth && depth % 8 == 0 && depth <= 32));
}

static bool decode(mote_decoding *decoding) {
    size_t size = decoding->size;
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (!decoding->bytes || size < formats[i].offset + formats[i].length) continue;
        if (memcmp(decoding->bytes + formats[i].offset, formats[i].magic, formats[i].length) != 0) continue;
        decoding->format = formats[i].name;
        if (formats[i].decode) return formats[i].decode(decoding);
        mote_fail(decoding->error, MOTE_ERROR_INPUT, "it is in the %s format, which is not read; save it as PNG",
                  decoding->format);
        return false;
    }
    decoding->format = "TGA";
    if (is_tga(decoding->bytes, size)) return mote_stb_decode(decoding);
    mote_fail(decoding->error, MOTE_ERROR_INPUT,
              "it is %s an image in PNG, JPEG, TIFF, WebP, TGA, BMP, GIF, HDR, PSD, DDS or EXR format",
              size ? "not" : "empty, and should be");
    return false;
}

static void warn_of_light(const mote_decoding *decoding) {
    char clipping[64] = "";
    if (decoding->most_light > 1.01)
        (void)snprintf(clipping, sizeof clipping, ", and values of up to %d are clipped to 1",
                       (int)ceil(fmin(decoding->most_light, 1e9)));
    mote_fail(decoding->error, MOTE_OK,
              "the %s image's linear light becomes 8-bit sRGB%s; save it as PNG, and use `intensity` for brightness",
              decoding->format, clipping);
}

bool mote_image_decode(void *user, const void *bytes, size_t size, mote_image *image, mote_error *error) {
    (void)user;
    if (!image || (!bytes && size)) {
        mote_fail(error, MOTE_ERROR_ARGUMENT, "mote_image_decode needs bytes and an image");
        return false;
    }
    mote_decoding decoding = {.bytes = bytes, .size = size, .image = image, .error = error};
    if (!decode(&decoding)) return false;
    if (decoding.had_light) warn_of_light(&decoding);
    return true;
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
