/* Decoding files that each format's own library wrote, and encoding PNG. */
#include "mote/media.h"
#include "mote/mote.h"
#include "support/test.h"

#include <png.h>
#include <stdio.h>
#include <tiffio.h>
#include <unistd.h>
#include <webp/encode.h>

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
        {16, PNG_COLOR_TYPE_RGB_ALPHA, 0, {9, 255, 70, 70, 250, 0, 128, 128}, {9, 70, 250, 128}},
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

/* A JPEG of 16 by 8 pixels that is white but for its top left corner, with an EXIF block. */
static file make_turned_jpeg(int orientation) {
    FILE *stream = tmpfile();
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, stream);
    jpeg.image_width = 16, jpeg.image_height = 8, jpeg.input_components = 1, jpeg.in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    uint8_t exif[32] = "Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1", row[16];
    exif[25] = (uint8_t)orientation;
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif, sizeof exif);
    for (int y = 0; y < 8; y++) {
        for (int x = 0; x < 16; x++) row[x] = x < 4 && y < 4 ? 0 : 255;
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    file made;
    read_back(stream, &made);
    return made;
}

TEST(a_jpeg_is_the_way_up_that_it_says) {
    static const int dark_corners[] = {0, 0, 1, 3, 2, 0, 1, 3, 2, 0}; /* across, and then down */
    for (int orientation = 0; orientation <= 9; orientation++) {
        file made = make_turned_jpeg(orientation);
        const result *got = decode(&made);
        int width = got->image.width, height = got->image.height;
        assert_int_equal(width, orientation >= 5 && orientation <= 8 ? 8 : 16);
        for (int corner = 0; corner < 4; corner++) {
            int at = corner / 2 * (height - 1) * width + corner % 2 * (width - 1);
            assert_near(got->pixels[4 * at], corner == dark_corners[orientation] ? 0 : 255, 30);
        }
    }
}

#define FILE_OF(text)                                                                                                  \
    { text, sizeof(text) - 1 }
#define ZEROS_4 "\0\0\0\0"
#define ZEROS_12 ZEROS_4 ZEROS_4 ZEROS_4
#define ONE_4 "\1\0\0\0"
#define DDS(format)                                                                                                    \
    "DDS |\0\0\0\7\20\0\0\2\0\0\0" ONE_4 ZEROS_12 ZEROS_12 ZEROS_12 ZEROS_12 ZEROS_4 ZEROS_4                           \
    " \0\0\0" format ZEROS_12 ZEROS_4 ZEROS_4
#define PSD(layers) "8BPS\0\1\0\0" ZEROS_4 "\0\4\0\0\0\2\0\0\0\1\0\10\0\3" ZEROS_4 ZEROS_4 layers "\0\0"
#define EXR_CHANNEL(name) name "\0" ONE_4 ZEROS_4 ONE_4 ONE_4
#define EXR_WINDOW(name) name "\0box2i\0\20\0\0\0" ZEROS_12 ONE_4

/* Each is one pixel wide and two high. */
static const struct {
    const char *name;
    file saved;
    uint8_t pixels[8];
} samples[] = {
    {"TGA",
     FILE_OF("\0\0\2\0" ZEROS_4 ZEROS_4 "\1\0\2\0 \10"
             "\3\2\1\4\7\6\5\10"),
     {5, 6, 7, 8, 1, 2, 3, 4}},
    {"TGA",
     FILE_OF("\0\0\13\0" ZEROS_4 ZEROS_4 "\1\0\2\0\10 "
             "\201\11"),
     {9, 9, 9, 255, 9, 9, 9, 255}},
    {"BMP",
     FILE_OF("BM>\0\0\0" ZEROS_4 "6\0\0\0(\0\0\0" ONE_4 "\376\377\377\377\1\0\30\0" ZEROS_12 ZEROS_12
             "\3\2\1\0\6\5\4\0"),
     {1, 2, 3, 255, 4, 5, 6, 255}},
    {"GIF",
     FILE_OF("GIF89a\1\0\2\0\200\0\0\1\2\3\0\0\0!\371\4\1\0\0\1\0," ZEROS_4 "\1\0\2\0\0\2\2\104\12\0;"),
     {1, 2, 3, 255, 0, 0, 0, 0}},
    {"HDR",
     FILE_OF("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 1\n\200\100\0\200\200\0\0\210"),
     {188, 137, 0, 255, 255, 0, 0, 255}},
    {"Photoshop", FILE_OF(PSD(ZEROS_4) "\1\5\2\6\3\7\4\10"), {1, 2, 3, 4, 5, 6, 7, 8}},
    {"Photoshop",
     FILE_OF(PSD("\0\0\0\6\0\0\0\2\377\377") "\377\5\314\6\340\7\63\377"),
     {255, 0, 100, 51, 5, 6, 7, 255}},
    {"DDS",
     FILE_OF(DDS("A\0\0\0" ZEROS_4 " \0\0\0\0\0\377\0\0\377\0\0\377\0\0\0\0\0\0\377") "\3\2\1\4\7\6\5\10"),
     {1, 2, 3, 4, 5, 6, 7, 8}},
    {"DDS",
     FILE_OF(DDS("\4\0\0\0DXT1" ZEROS_12 ZEROS_4 ZEROS_4) "\0\370\37\0\0\1\0\0"),
     {255, 0, 0, 255, 0, 0, 255, 255}},
    {"OpenEXR",
     FILE_OF("v/1\1\2\0\0\0channels\0chlist\0I\0\0\0" EXR_CHANNEL("A") EXR_CHANNEL("B") EXR_CHANNEL("G") EXR_CHANNEL(
         "R") "\0"
              "compression\0compression\0" ONE_4 "\0" EXR_WINDOW("dataWindow")
                  EXR_WINDOW("displayWindow") "\0"
                                              "\340\0\0\0" ZEROS_4 "\360\0\0\0" ZEROS_4 ZEROS_4
                                              "\10\0\0\0\0\70\0\0\0\64\0\70" ONE_4 "\10\0\0\0\0\74\0\104\0\0\0\0"),
     {255, 188, 0, 128, 0, 0, 255, 255}},
    {"OpenEXR",
     FILE_OF("v/1\1\2\0\0\0channels\0chlist\0\23\0\0\0" EXR_CHANNEL(
         "R") "\0"
              "compression\0compression\0" ONE_4 "\0" EXR_WINDOW("dataWindow")
                  EXR_WINDOW("displayWindow") "\0"
                                              "\252\0\0\0" ZEROS_4 "\264\0\0\0" ZEROS_4 ZEROS_4 "\2\0\0\0\0\70" ONE_4
                                              "\2\0\0\0\0\74"),
     {188, 188, 188, 255, 255, 255, 255, 255}},
};

TEST(the_formats_of_game_art_stand_upright_with_straight_alpha) {
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        assert_pixels(&samples[i].saved, samples[i].pixels, 8, 0);
        assert_int_equal(decode(&samples[i].saved)->image.height, 2);
        file cut = samples[i].saved;
        cut.size -= samples[i].name[0] == 'G' ? 3 : 2;
        if (decode(&cut)->decoded) fail_with("a %s that is cut short was read", samples[i].name);
        assert_contains(decode(&cut)->error.message, samples[i].name);
    }
}

static const file *sample_of(const char *name) {
    size_t i = 0;
    while (strcmp(samples[i].name, name) != 0) i++;
    return &samples[i].saved;
}

TEST(heights_keep_their_floats) {
    float heights[2];
    const file *radiance = sample_of("HDR"), *exr = sample_of("OpenEXR");
    assert_true(mote_heights_decode(NULL, radiance->bytes, radiance->size, heights, 1, 2, NULL));
    assert_near(heights[0], 0.5, 0);
    assert_near(heights[1], 128, 0);
    assert_true(mote_heights_decode(NULL, exr->bytes, exr->size, heights, 1, 2, NULL));
    assert_near(heights[0], 0.5, 0);
    assert_near(heights[1], 0, 0);
}

static bool read_sample(void *user, const char *path, void *bytes, size_t *size, mote_error *error) {
    (void)user, (void)error;
    *size = sample_of(path)->size;
    if (bytes) memcpy(bytes, sample_of(path)->bytes, *size);
    return true;
}

static void keep_warning(void *kept, const mote_error *problem) {
    *(mote_error *)kept = *problem;
}

TEST(an_effect_warns_of_light_that_is_lost) {
    static const char *const cases[][2] = {
        {"texture: 'HDR'", "up to 128 are clipped"},
        {"texture: 'OpenEXR'", "up to 4 are clipped"},
        {"maps: {m: 'HDR'}, shade: [{type: 'formula', code: 'color = sample(m, uv);'}]", "8-bit sRGB"},
        {"texture: 'TGA'", ""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[200];
        (void)snprintf(text, sizeof text, "{mote: 1, emitters: [{emit: {bursts: [{count: 1}]}, draw: {%s}}]}",
                       cases[i][0]);
        mote_error heard = {0};
        mote_effect_options options = {
            .read_file = read_sample, .decode_image = mote_image_decode, .report = keep_warning, .user = &heard};
        mote_effect *effect = mote_effect_parse(text, &options, NULL);
        if (!effect || !*cases[i][1]) assert_string_equal(heard.message, "");
        assert_contains(heard.message, cases[i][1]);
        mote_effect_release(effect);
    }
}

static file make_webp(const uint8_t pixels[8]) {
    uint8_t *bytes;
    file made = {0};
    size_t size = WebPEncodeLosslessRGBA(pixels, 1, 2, 4, &bytes);
    append(&made, bytes, size);
    WebPFree(bytes);
    return made;
}

TEST(a_webp_keeps_its_straight_alpha) {
    const uint8_t pixels[] = {200, 100, 50, 2, 10, 20, 30, 255};
    file made = make_webp(pixels);
    assert_pixels(&made, pixels, 8, 0);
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
    assert_contains(decode(&(file){"....ftypavif", 12})->error.message, "the AVIF format");
    assert_contains(decode(&(file){"\xabKTX 20", 7})->error.message, "the KTX format");
    assert_contains(decode(&(file){"hello", 5})->error.message, "not an image in PNG, JPEG");
    assert_contains(decode(&(file){"", 0})->error.message, "empty");
}

TEST(damage_is_refused_without_a_word_printed) {
    const uint8_t pixels[] = {200, 100, 50, 2, 10, 20, 30, 255};
    enum { MADE = 4, KINDS = MADE + sizeof samples / sizeof *samples };
    file whole[KINDS] = {make_png(2, 8, PNG_COLOR_TYPE_RGB_ALPHA, 0, pixels), make_jpeg(JCS_RGB, 3, pixels, false),
                         make_tiff("w", EXTRASAMPLE_UNASSALPHA, pixels), make_webp(pixels)};
    for (int i = MADE; i < KINDS; i++) whole[i] = samples[i - MADE].saved;
    FILE *heard = tmpfile();
    int standard_error = dup(STDERR_FILENO), unexplained = 0, accepted = 0;
    dup2(fileno(heard), STDERR_FILENO);
    for (const file *each = whole; each < whole + KINDS; each++) {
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
        cmocka_unit_test(a_jpeg_is_the_way_up_that_it_says),
        cmocka_unit_test(the_formats_of_game_art_stand_upright_with_straight_alpha),
        cmocka_unit_test(heights_keep_their_floats),
        cmocka_unit_test(an_effect_warns_of_light_that_is_lost),
        cmocka_unit_test(a_webp_keeps_its_straight_alpha),
        cmocka_unit_test(a_tiff_stands_upright_with_straight_alpha),
        cmocka_unit_test(a_side_may_be_16384_and_no_more),
        cmocka_unit_test(other_files_are_named),
        cmocka_unit_test(damage_is_refused_without_a_word_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
