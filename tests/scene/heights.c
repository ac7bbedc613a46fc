/* Height maps keep 16 bits, from the file to the collision. */
#include "core/scene.h"
#include "mote/media.h"

#include <png.h>
#include <stdio.h>
#include <string.h>
#include <tiffio.h>

enum { WIDTH = 19, HEIGHT = 18, TILE = 16 };

static char file[16384];
static size_t file_size;

static uint16_t level_at(int x, int y) {
    return (uint16_t)(30000 + x + 1001 * y);
}

static void load_file(void) {
    FILE *from = fopen("heights.image", "rb");
    assert_non_null(from);
    file_size = fread(file, 1, sizeof file, from);
    assert_int_equal(fclose(from), 0);
}

static void make_png(int color, int channels, int interlace) {
    static png_byte pixels[HEIGHT][WIDTH * 8];
    png_bytep rows[HEIGHT];
    memset(pixels, 0x55, sizeof pixels);
    for (int y = 0; y < HEIGHT; y++) {
        rows[y] = pixels[y];
        for (int x = 0; x < WIDTH; x++) png_save_uint_16(&pixels[y][(size_t)(2 * x * channels)], level_at(x, y));
    }
    FILE *to = fopen("heights.image", "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, to);
    png_set_IHDR(png, info, WIDTH, HEIGHT, 16, color, interlace, 0, 0);
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(to), 0);
    load_file();
}

/* Big-endian strips of whole numbers, or tiles of floats. */
static void make_tiff(bool is_tiled) {
    TIFF *tiff = TIFFOpen("heights.image", "wb");
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, WIDTH);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, HEIGHT);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, is_tiled ? 32 : 16);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, is_tiled ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    TIFFSetField(tiff, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, TILE);
    if (is_tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, TILE);
    for (int y = 0; !is_tiled && y < HEIGHT; y++) {
        uint16_t row[WIDTH];
        for (int x = 0; x < WIDTH; x++) row[x] = level_at(x, y);
        TIFFWriteScanline(tiff, row, (uint32_t)y, 0);
    }
    for (int k = 0; is_tiled && k < 4; k++) {
        float tile[TILE * TILE];
        int left = k % 2 * TILE, top = k / 2 * TILE;
        for (int i = 0; i < TILE * TILE; i++) tile[i] = (float)level_at(left + i % TILE, top + i / TILE) / 65535;
        TIFFWriteTile(tiff, tile, (uint32_t)left, (uint32_t)top, 0, 0);
    }
    TIFFClose(tiff);
    load_file();
}

static void assert_levels(void) {
    float heights[HEIGHT][WIDTH];
    mote_error error;
    if (!mote_heights_decode(NULL, file, file_size, *heights, WIDTH, HEIGHT, &error)) fail_with("%s", error.message);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        assert_near(heights[i / WIDTH][i % WIDTH] * 65535, level_at(i % WIDTH, i / WIDTH), 0.01);
    assert_false(mote_heights_decode(NULL, file, file_size / 2, *heights, WIDTH, HEIGHT, &error));
    assert_false(mote_heights_decode(NULL, file, file_size, *heights, WIDTH - 1, HEIGHT, &error));
}

static void every_deep_format_keeps_its_bits(void **state) {
    (void)state;
    for (int other = 0; other < 2; other++) {
        make_png(PNG_COLOR_TYPE_GRAY, 1, other);
        assert_levels();
        make_png(PNG_COLOR_TYPE_RGBA, 4, other);
        assert_levels();
        make_tiff(other);
        assert_levels();
    }
}

static void a_collision_sees_all_of_them_or_the_file_is_refused(void **state) {
    (void)state;
    const char *keys = "init: [{type: 'position', zone: {type: 'point', center: [-9, 60, -8.5]}},"
                       "{type: 'velocity', value: [0, -60, 0]}], update: [{type: 'collide', bounce: 0, friction: 1,"
                       "shape: {type: 'heightfield', image: 'heights.image', size: [18, 65.535, 17]}}]";
    scene.effect_options = (mote_effect_options){".", .decode_image = mote_image_decode};
    make_tiff(false);
    assert_non_null(strstr(emitter_refusal(keys), "set decode_heights"));
    make_png(PNG_COLOR_TYPE_GRAY, 1, 0);
    assert_non_null(strstr(emitter_refusal(keys), "set decode_heights"));
    scene.effect_options.decode_heights = mote_heights_decode;
    assert_near(one_after(1, 60, keys).position[1], 30, 5e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_deep_format_keeps_its_bits),
        CASE(a_collision_sees_all_of_them_or_the_file_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
