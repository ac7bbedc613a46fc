/* TIFF, through libtiff. Particle Designer embeds its textures in this form. */
#include "base/error.h"
#include "media/formats.h"

#include <stdlib.h>
#include <tiffio.h>

enum { REASON_SIZE = 256 };

static tmsize_t read_bytes(thandle_t decoding, void *bytes, tmsize_t size) {
    return (tmsize_t)mote_decoding_read(decoding, bytes, (size_t)size);
}

static tmsize_t write_nothing(thandle_t decoding, void *bytes, tmsize_t size) {
    (void)decoding, (void)bytes, (void)size;
    return -1;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    mote_decoding *decoding = handle;
    if (whence == SEEK_CUR) offset += decoding->position;
    if (whence == SEEK_END) offset += decoding->size;
    decoding->position = offset < decoding->size ? (size_t)offset : decoding->size;
    return decoding->position;
}

static int close_nothing(thandle_t decoding) {
    (void)decoding;
    return 0;
}

static toff_t file_size(thandle_t decoding) {
    return ((mote_decoding *)decoding)->size;
}

/* Returning 1 keeps libtiff's own handler from printing. Warnings come with no `reason` to fill. */
static int keep_reason(TIFF *tiff, void *reason, const char *module, const char *format, va_list arguments) {
    (void)tiff, (void)module;
    if (reason) (void)vsnprintf(reason, REASON_SIZE, format, arguments);
    return 1;
}

/* libtiff would premultiply a straight alpha, and lose the colour of faint pixels. Calling every alpha premultiplied
 * makes it leave them alone. Returns whether this one really is. */
static bool keep_samples_as_stored(TIFF *tiff) {
    uint16_t count = 0, *kinds = NULL, associated = EXTRASAMPLE_ASSOCALPHA;
    if (!TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) || count < 1) return false;
    if (kinds[0] == associated) return true;
    return !(count == 1 && TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &associated)) &&
           kinds[0] == EXTRASAMPLE_UNASSALPHA;
}

static void unpack(const uint32_t *packed, bool premultiplied, const mote_image *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint32_t alpha = TIFFGetA(packed[i]);
        for (int channel = 0; channel < 3; channel++) {
            uint32_t value = (packed[i] >> (8 * channel)) & 0xff;
            if (premultiplied && alpha) value = (value * 255 + alpha / 2) / alpha;
            image->pixels[4 * i + channel] = (uint8_t)(value < 255 ? value : 255);
        }
        image->pixels[4 * i + 3] = (uint8_t)alpha;
    }
}

/* How a file with more than 8 bits is cut up: into tiles, or into strips, which are tiles as wide as the image. */
typedef struct {
    uint32_t width, height;
    uint16_t bits, format, samples, planes, photometric, orientation;
} deep_layout;

static deep_layout read_layout(TIFF *tiff, const mote_image *image) {
    deep_layout made = {(uint32_t)image->width, .photometric = PHOTOMETRIC_MINISBLACK};
    TIFFGetFieldDefaulted(tiff, TIFFIsTiled(tiff) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &made.height);
    if (TIFFIsTiled(tiff)) TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &made.width);
    if (made.height > (uint32_t)image->height) made.height = (uint32_t)image->height;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &made.bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &made.format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &made.samples);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &made.planes);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &made.orientation);
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &made.photometric);
    if (made.planes == PLANARCONFIG_SEPARATE) made.samples = 1;
    return made;
}

/* Returns false if the tile has fewer than the `size` bytes that it should. */
static bool take_tile(const deep_layout *of, const void *tile, tmsize_t size, uint32_t left, uint32_t top,
                      const mote_decoding *decoding) {
    size_t width = (size_t)decoding->image->width, height = (size_t)decoding->image->height;
    for (size_t y = top; y < height && y - top < of->height; y++) {
        float *row = decoding->heights + (of->orientation == ORIENTATION_BOTLEFT ? height - 1 - y : y) * width;
        for (size_t x = left; x < width && x - left < of->width; x++) {
            size_t at = ((y - top) * of->width + x - left) * of->samples;
            if (size < 0 || at >= (size_t)size / (of->bits / 8)) return false;
            float level = of->bits == 16 ? (float)((const uint16_t *)tile)[at] / 65535 : ((const float *)tile)[at];
            row[x] = of->photometric == PHOTOMETRIC_MINISWHITE ? 1 - level : level;
        }
    }
    return true;
}

static bool read_heights(TIFF *tiff, mote_decoding *decoding, const char *reason) {
    const deep_layout of = read_layout(tiff, decoding->image);
    if (of.bits <= 8) return true;
    bool is_known = of.bits == 16 ? of.format == SAMPLEFORMAT_UINT : of.bits == 32 && of.format == SAMPLEFORMAT_IEEEFP;
    if (!is_known || of.photometric > PHOTOMETRIC_RGB ||
        (of.orientation != ORIENTATION_TOPLEFT && of.orientation != ORIENTATION_BOTLEFT)) {
        mote_fail(decoding->error, MOTE_ERROR_INPUT,
                  "a TIFF height map must be upright, grey or RGB, and hold unsigned 8 or 16 bits, or 32-bit floats");
        return false;
    }
    tmsize_t room = TIFFIsTiled(tiff) ? TIFFTileSize(tiff) : TIFFStripSize(tiff);
    void *tile = room > 0 && room <= (tmsize_t)1 << 30 ? malloc((size_t)room) : NULL;
    bool done = tile && of.width && of.height;
    for (uint32_t top = 0; done && top < (uint32_t)decoding->image->height; top += of.height) {
        for (uint32_t left = 0; done && left < (uint32_t)decoding->image->width; left += of.width) {
            tmsize_t size = TIFFIsTiled(tiff) ? TIFFReadTile(tiff, tile, left, top, 0, 0)
                                              : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, 0), tile, room);
            done = take_tile(&of, tile, size, left, top, decoding);
        }
    }
    free(tile);
    if (!done) mote_decoding_damaged(decoding, reason);
    return decoding->has_heights = done;
}

static bool read_image(TIFF *tiff, mote_decoding *decoding, char reason[REASON_SIZE]) {
    uint32_t width = 0, height = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    if (!mote_decoding_accept_size(decoding, width, height)) return false;
    if (decoding->heights) return read_heights(tiff, decoding, reason);
    if (!decoding->image->pixels) return true;

    uint32_t *packed = calloc((size_t)width * height, sizeof *packed);
    if (!packed) {
        mote_fail_memory(decoding->error);
        return false;
    }
    bool premultiplied = keep_samples_as_stored(tiff);
    bool done = TIFFReadRGBAImageOriented(tiff, width, height, packed, ORIENTATION_TOPLEFT, 1);
    if (done) {
        unpack(packed, premultiplied, decoding->image);
    } else {
        mote_decoding_damaged(decoding, reason);
    }
    free(packed);
    return done;
}

bool mote_tiff_decode(mote_decoding *decoding) {
    char reason[REASON_SIZE] = "it is damaged";
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) {
        mote_fail_memory(decoding->error);
        return false;
    }
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_reason, reason);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep_reason, NULL);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, (tmsize_t)1 << 30);
    TIFF *tiff = TIFFClientOpenExt("image", "rm", decoding, read_bytes, write_nothing, seek, close_nothing, file_size,
                                   NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    if (!tiff) {
        mote_decoding_damaged(decoding, reason);
        return false;
    }
    bool done = read_image(tiff, decoding, reason);
    TIFFClose(tiff);
    return done;
}
