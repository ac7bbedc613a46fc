/* Decoding files that each format's own library wrote, and encoding PNG. */
#include "mote/media.h"
#include "support/test.h"

#include <png.h>
#include <stdio.h>
#include <tiffio.h>
#include <unistd.h>

#include <jpeglib.h>

typedef struct {
    uint8_t bytes[1 << 14];
    size_t size;
} file;

static bool append(void *user, const void *bytes, size_t size) {
    file *to = user;
    if (size > sizeof to->bytes - to->size) return false;
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
    return true;
}

static void read_back(FILE *stream, file *to) {
    rewind(stream);
    to->size = fread(to->bytes, 1, sizeof to->bytes, stream);
    fclose(stream);
}

typedef struct {
    bool decoded;
    mote_image image;
    mote_error error;
    uint8_t pixels[64 * 64 * 4];
} result;

static const result *decode(const file *from) {
    static result got;
    got = (result){0};
    if (!mote_image_decode(NULL, from->bytes, from->size, &got.image, &got.error)) return &got;
    if ((size_t)got.image.width * got.image.height * 4 > sizeof got.pixels) return &got;
    got.image.pixels = got.pixels;
    got.decoded = mote_image_decode(NULL, from->bytes, from->size, &got.image, &got.error);
    return &got;
}

static void assert_pixels(const file *from, const uint8_t *wanted, size_t size, int tolerance) {
    const result *got = decode(from);
    if (!got->decoded) fail_with("%s", got->error.message);
    for (size_t i = 0; i < size; i++) assert_near(got->pixels[i], wanted[i], tolerance);
}

/* Two rows. A palette has orange, half clear, and then blue. */
static file make_png(int width, int depth, int type, int interlace, const uint8_t *row) {
    FILE *stream = tmpfile();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_set_IHDR(png, info, (png_uint_32)width, 2, depth, type, interlace, 0, 0);
    png_set_gAMA(png, info, 1.0);
    if (type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, (png_color[]){{255, 128, 0}, {0, 0, 255}}, 2);
        png_set_tRNS(png, info, (png_byte[]){128}, 1, NULL);
    }
    png_write_info(png, info);
    png_write_image(png, (png_bytep[]){(png_bytep)row, (png_bytep)row});
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    file made;
    read_back(stream, &made);
    return made;
}

/* 32 by 32 pixels of one colour. */
static file make_jpeg(J_COLOR_SPACE space, int components, const uint8_t *color, bool progressive) {
    FILE *stream = tmpfile();
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, stream);
    jpeg.image_width = jpeg.image_height = 32;
    jpeg.input_components = components;
    jpeg.in_color_space = space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (progressive) jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    uint8_t row[32 * 4];
    for (int i = 0; i < 32 * components; i++) row[i] = color[i % components];
    for (int y = 0; y < 32; y++) jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    file made;
    read_back(stream, &made);
    return made;
}

/* One pixel wide and two high. */
static file make_tiff(const char *mode, uint16_t alpha, const uint8_t pixels[8]) {
    FILE *stream = tmpfile();
    TIFF *tiff = TIFFFdOpen(dup(fileno(stream)), "made", mode);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 1);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 2);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 4);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha);
    uint8_t copy[8];
    TIFFWriteEncodedStrip(tiff, 0, memcpy(copy, pixels, 8), 8);
    TIFFClose(tiff);
    file made;
    read_back(stream, &made);
    return made;
}

TEST(an_encoded_png_holds_exactly_its_pixels) {
    uint8_t pixels[7 * 5 * 4];
    for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = i % 8 == 3 ? 0 : (uint8_t)(i * 37);
    file made = {0};
    assert_int_equal(mote_png_encode(&(mote_image){7, 5, pixels}, append, &made, NULL), MOTE_OK);
    assert_pixels(&made, pixels, sizeof pixels, 0);
    assert_int_equal(decode(&made)->image.width, 7);

    made.size = sizeof made.bytes - 40;
    assert_int_equal(mote_png_encode(&(mote_image){7, 5, pixels}, append, &made, NULL), MOTE_ERROR_FILE);
    assert_int_equal(mote_png_encode(&(mote_image){0, 5, pixels}, append, &made, NULL), MOTE_ERROR_ARGUMENT);
}

TEST(every_kind_of_png_becomes_rgba_as_stored) {
    static const struct {
        int depth, type, interlace;
        uint8_t row[16], wanted[8];
    } kinds[] = {
        {1, PNG_COLOR_TYPE_GRAY, 0, {0x80}, {255, 255, 255, 255, 0, 0, 0, 255}},
        {8, PNG_COLOR_TYPE_GRAY_ALPHA, 0, {60, 10, 200, 0}, {60, 60, 60, 10, 200, 200, 200, 0}},
        {4, PNG_COLOR_TYPE_PALETTE, 0, {0x01}, {255, 128, 0, 128, 0, 0, 255, 255}},
        {8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_ADAM7, {1, 2, 3, 4, 5, 6}, {1, 2, 3, 255, 4, 5, 6, 255}},
        {16, PNG_COLOR_TYPE_RGB_ALPHA, 0, {9, 9, 70, 70, 99, 99, 128, 128}, {9, 70, 99, 128}},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        file made = make_png(2, kinds[i].depth, kinds[i].type, kinds[i].interlace, kinds[i].row);
        assert_pixels(&made, kinds[i].wanted, 8, 0);
    }
}

TEST(every_kind_of_jpeg_becomes_rgba) {
    const uint8_t orange[] = {250, 120, 10, 255, 250, 120, 10, 255};
    file color = make_jpeg(JCS_RGB, 3, orange, false), progressive = make_jpeg(JCS_RGB, 3, orange, true);
    file inks = make_jpeg(JCS_CMYK, 4, orange, false), grey = make_jpeg(JCS_GRAYSCALE, 1, orange + 1, false);
    assert_pixels(&color, orange, 8, 2);
    assert_pixels(&progressive, orange, 8, 2);
    assert_pixels(&inks, orange, 8, 2);
    assert_pixels(&grey, (uint8_t[]){120, 120, 120, 255}, 4, 1);
}

TEST(a_tiff_stands_upright_with_straight_alpha) {
    const uint8_t straight[] = {200, 100, 50, 2, 10, 20, 30, 255};
    file little = make_tiff("wl", EXTRASAMPLE_UNASSALPHA, straight);
    file big = make_tiff("wb8", EXTRASAMPLE_UNASSALPHA, straight);
    file premultiplied = make_tiff("w", EXTRASAMPLE_ASSOCALPHA, (uint8_t[]){51, 20, 0, 51, 0, 0, 0, 0});
    assert_pixels(&little, straight, 8, 0);
    assert_pixels(&big, straight, 8, 0);
    assert_pixels(&premultiplied, (uint8_t[]){255, 100, 0, 51, 0, 0, 0, 0}, 8, 0);
}

TEST(a_side_may_be_16384_and_no_more) {
    static const uint8_t row[16385];
    file largest = make_png(16384, 8, PNG_COLOR_TYPE_GRAY, 0, row);
    file beyond = make_png(16385, 8, PNG_COLOR_TYPE_GRAY, 0, row);
    assert_int_equal(decode(&largest)->image.width, 16384);
    assert_contains(decode(&beyond)->error.message, "16385 by 2");

    mote_error error;
    uint8_t room[4];
    assert_false(mote_image_decode(NULL, largest.bytes, largest.size, &(mote_image){1, 1, room}, &error));
    assert_int_equal(error.status, MOTE_ERROR_ARGUMENT);
}

TEST(other_files_are_named) {
    assert_contains(decode(&(file){"GIF89a", 6})->error.message, "a GIF image");
    assert_contains(decode(&(file){"RIFF....WEBP", 12})->error.message, "a WebP image");
    assert_contains(decode(&(file){"hello", 5})->error.message, "not a PNG, JPEG or TIFF");
    assert_contains(decode(&(file){"", 0})->error.message, "empty");
}

TEST(damage_is_refused_without_a_word_printed) {
    const uint8_t pixels[] = {200, 100, 50, 2, 10, 20, 30, 255};
    const file whole[] = {make_png(2, 8, PNG_COLOR_TYPE_RGB_ALPHA, 0, pixels), make_jpeg(JCS_RGB, 3, pixels, false),
                          make_tiff("w", EXTRASAMPLE_UNASSALPHA, pixels)};
    FILE *heard = tmpfile();
    int standard_error = dup(STDERR_FILENO), unexplained = 0, accepted = 0;
    dup2(fileno(heard), STDERR_FILENO);
    for (const file *each = whole; each < whole + 3; each++) {
        for (size_t at = 0; at < each->size; at++) {
            file damaged = *each;
            damaged.bytes[at] ^= 0x5a;
            const result *got = decode(&damaged);
            unexplained += !got->decoded && !got->image.width && !got->error.message[0];
            damaged.size = at;
            accepted += at + 40 < each->size && decode(&damaged)->decoded;
        }
    }
    dup2(standard_error, STDERR_FILENO);
    close(standard_error);
    file printed;
    read_back(heard, &printed);
    assert_int_equal(printed.size, 0);
    assert_int_equal(unexplained, 0);
    assert_int_equal(accepted, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_encoded_png_holds_exactly_its_pixels),
        cmocka_unit_test(every_kind_of_png_becomes_rgba_as_stored),
        cmocka_unit_test(every_kind_of_jpeg_becomes_rgba),
        cmocka_unit_test(a_tiff_stands_upright_with_straight_alpha),
        cmocka_unit_test(a_side_may_be_16384_and_no_more),
        cmocka_unit_test(other_files_are_named),
        cmocka_unit_test(damage_is_refused_without_a_word_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
