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

static bool read_image(TIFF *tiff, mote_decoding *decoding, char reason[REASON_SIZE]) {
    uint32_t width = 0, height = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    if (!mote_decoding_accept_size(decoding, width, height)) return false;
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
