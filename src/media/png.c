/* PNG, through libpng's full interface: the simplified one would convert gamma, and texels count as stored. */
#include "base/error.h"
#include "media/formats.h"

#include <png.h>
#include <stdlib.h>

static void ignore_warning(png_structp png, const char *message) {
    (void)png, (void)message;
}

static void fail_decoding(png_structp png, const char *message) {
    mote_decoding_damaged(png_get_error_ptr(png), message);
    png_longjmp(png, 1);
}

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
    if (mote_decoding_read(png_get_io_ptr(png), bytes, size) != size) png_error(png, "it is cut short");
}

/* Of a file with 16 bits. `row` has room for one of its rows. */
static void read_heights(png_structp png, png_infop info, mote_decoding *decoding, png_bytep row) {
    size_t width = (size_t)decoding->image->width, pixel_size = 2 * (size_t)png_get_channels(png, info);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < (size_t)decoding->image->height; y++) {
            png_read_row(png, row, NULL);
            for (size_t x = 0; x < width; x++) {
                if (passes == 1 || (PNG_ROW_IN_INTERLACE_PASS(y, pass) && PNG_COL_IN_INTERLACE_PASS(x, pass)))
                    decoding->heights[y * width + x] = (float)png_get_uint_16(row + x * pixel_size) / 65535;
            }
        }
    }
    decoding->has_heights = true;
}

static bool read_image(png_structp png, png_infop info, mote_decoding *decoding, png_bytep row) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_read_fn(png, decoding, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* text and profiles, which may be huge */
    png_read_info(png, info);
    if (!mote_decoding_accept_size(decoding, png_get_image_width(png, info), png_get_image_height(png, info))) {
        return false;
    }
    mote_image *image = decoding->image;
    if (row && png_get_bit_depth(png, info) == 16) read_heights(png, info, decoding, row);
    if (!image->pixels) return true;

    png_set_expand(png);
    png_set_strip_16(png); /* as browsers do */
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < image->height; y++) png_read_row(png, image->pixels + (size_t)y * image->width * 4, NULL);
    }
    return true;
}

bool mote_png_decode(mote_decoding *decoding) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, decoding, fail_decoding, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_bytep row = decoding->heights ? calloc(MAX_IMAGE_SIDE, 8) : NULL;
    bool has_memory = info && (row || !decoding->heights);
    if (!has_memory) mote_fail_memory(decoding->error);
    bool done = has_memory && read_image(png, info, decoding, row);
    free(row);
    png_destroy_read_struct(&png, &info, NULL);
    return done;
}

typedef struct {
    mote_byte_sink *sink;
    void *user;
    bool refused;
} destination;

static void fail_encoding(png_structp png, const char *message) {
    (void)message;
    png_longjmp(png, 1);
}

static void write_bytes(png_structp png, png_bytep bytes, size_t size) {
    destination *to = png_get_io_ptr(png);
    to->refused = !to->sink(to->user, bytes, size);
    if (to->refused) png_error(png, "refused");
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static bool write_image(png_structp png, png_infop info, const mote_image *image, destination *to) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_write_fn(png, to, write_bytes, flush_nothing);
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8, PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* libpng's defaults try five filters on each row, and take far longer than rendering it. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png, 3);
    png_write_info(png, info);
    for (int y = 0; y < image->height; y++) png_write_row(png, image->pixels + (size_t)y * image->width * 4);
    png_write_end(png, NULL);
    return true;
}

mote_status mote_png_encode(const mote_image *image, mote_byte_sink *sink, void *user, mote_error *error) {
    if (!sink || !image || !image->pixels || image->width < 1 || image->height < 1 ||
        image->width > PNG_USER_WIDTH_MAX || image->height > PNG_USER_HEIGHT_MAX) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "mote_png_encode needs a sink, and 1 to %d pixels each way",
                         PNG_USER_WIDTH_MAX);
    }
    destination to = {sink, user, false};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail_encoding, ignore_warning);
    png_infop info = png_create_info_struct(png);
    bool done = info && write_image(png, info, image, &to);
    png_destroy_write_struct(&png, &info);
    if (done) return MOTE_OK;
    return to.refused ? mote_fail(error, MOTE_ERROR_FILE, "the PNG could not be written") : mote_fail_memory(error);
}
