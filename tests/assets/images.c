#include "fixture.h"

static const mote_texture *texture_of(fixture *f, const mote_image *const *images, int count, int columns, int rows,
                                      int frames) {
    const mote_texture *texture = mote_assets_texture(&f->assets, images, count, columns, rows, frames, &f->error);
    if (!texture) fail_with("%s", f->error.message);
    assert_int_equal(texture->image.width % texture->columns, 0);
    assert_int_equal(texture->image.height % texture->rows, 0);
    assert_true(texture->columns * texture->rows >= count * frames);
    return texture;
}

/* The top left pixel of a cell, or its bottom right. */
static const uint8_t *corner_of(const mote_texture *texture, int cell, int last) {
    int width = texture->image.width / texture->columns, height = texture->image.height / texture->rows;
    return pixel_of(&texture->image, cell % texture->columns * width + last * (width - 1),
                    cell / texture->columns * height + last * (height - 1));
}

TEST(data_uris_are_decoded) {
    static const char *const spellings[] = {"data:,12x3", "data:image/png;base64,MTJ4Mw==", "DATA:;BASE64,MTJ4\n Mw",
                                            "data:,%31%32x3", "data:;base64,MTJ4Mw%3D%3d"};
    fixture f;
    begin(&f, "");
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        assert_int_equal(image_of(&f, spellings[i])->width, 12);
        assert_int_equal(image_of(&f, spellings[i])->height, 3);
    }
    assert_image_refused(&f, "data:image/png;base64", "no comma");
    assert_image_refused(&f, "data:;base64,MT*4", "character 3");
    assert_image_refused(&f, "data:;base64,MQ==MQ==", "character 5");
    assert_image_refused(&f, "data:;base64,MTJ4M", "cut short");
    assert_image_refused(&f, "data:,", "cannot decode the data: URI: no size");
    end(&f);
}

TEST(each_file_is_read_once) {
    enum { FILES = 3000 };
    fixture f;
    begin(&f, "1x1");
    for (int i = 0; i < FILES; i++) {
        char name[32], other_name[32];
        (void)snprintf(name, sizeof name, "%d.png", i);
        (void)snprintf(other_name, sizeof other_name, ".\\x/../%d.png", i / 2);
        const mote_image *image = image_of(&f, name);
        assert_int_equal(image == image_of(&f, other_name), i == 0);
    }
    assert_int_equal(f.reads, FILES);
    assert_int_equal(f.assets.files.count, FILES);
    assert_string_equal(f.assets.files.items[7], "game/effects/7.png");
    end(&f);
}

TEST(limits_are_allowed_and_more_is_refused_before_allocating) {
    fixture f;
    begin(&f, "");
    assert_int_equal(image_of(&f, "data:,16384x1")->width, 16384);
    assert_image_refused(&f, "data:,1x16385", "from 1 to 16384");
    assert_image_refused(&f, "data:,0x4", "from 1 to 16384");
    assert_image_refused(&f, "data:,16384x16384", "1 GiB");
    f.size = (size_t)MAX_ASSET_BYTES + 1;
    assert_image_refused(&f, "huge.png", "1024 MiB");
    assert_true(f.heap.live_bytes < 1 << 20);
    f.assets.bytes = MAX_ASSET_BYTES - 16;
    image_of(&f, "data:,2x2");
    assert_image_refused(&f, "data:,1x1", "1 GiB");
    end(&f);
}

TEST(a_missing_decoder_is_named) {
    fixture f;
    begin(&f, "1x1");
    f.options.decode_image = NULL;
    assert_image_refused(&f, "a.png", "decode_image");
    assert_int_equal(f.error.status, MOTE_ERROR_UNSUPPORTED);
    end(&f);
}

TEST(a_sheet_that_divides_is_not_copied) {
    fixture f;
    begin(&f, "");
    const mote_image *image = image_of(&f, "data:,8x4");
    const mote_texture *texture = texture_of(&f, &image, 1, 4, 2, 7);
    assert_ptr_equal(texture->image.pixels, image->pixels);
    assert_ptr_equal(texture, texture_of(&f, &image, 1, 4, 2, 7));
    assert_true(texture->id != texture_of(&f, &image, 1, 2, 4, 7)->id);
    end(&f);
}

TEST(sheets_of_any_size_keep_their_cells_in_order) {
    fixture f;
    begin(&f, "");
    const mote_image *images[] = {image_of(&f, "data:,12x8"), image_of(&f, "data:,7x5"), image_of(&f, "data:,30x2")};
    const mote_texture *texture = texture_of(&f, images, 3, 3, 2, 5);
    for (int cell = 0; cell < 15; cell++) {
        const mote_image *image = images[cell / 5];
        int column = cell % 5 % 3, row = cell % 5 / 3;
        for (int last = 0; last < 2; last++) {
            int x = last ? (column + 1) * image->width / 3 - 1 : (column * image->width + 2) / 3;
            int y = last ? (row + 1) * image->height / 2 - 1 : (row * image->height + 1) / 2;
            assert_memory_equal(corner_of(texture, cell, last), pixel_of(image, x, y), 4);
        }
    }
    const mote_image *speck = image_of(&f, "data:,1x1");
    assert_memory_equal(corner_of(texture_of(&f, &speck, 1, 4, 4, 16), 15, 1), speck->pixels, 4);
    end(&f);
}

/* A pixel's red is its x, so it tells which column of the sheet it came from. */
TEST(an_uneven_sheet_has_pure_cells) {
    fixture f;
    begin(&f, "");
    const mote_image *image = image_of(&f, "data:,256x1");
    for (int columns = 2; columns <= 128; columns++) {
        const mote_texture *texture = texture_of(&f, &image, 1, columns, 1, columns);
        int width = texture->image.width / texture->columns;
        for (int cell = 0; cell < columns; cell++) {
            for (int x = 0; x < width; x++) {
                int from = pixel_of(&texture->image, cell % texture->columns * width + x, cell / texture->columns)[0];
                assert_true(from * columns >= cell * 256 && (from + 1) * columns <= (cell + 1) * 256);
            }
        }
    }
    end(&f);
}

TEST(clear_pixels_do_not_bleed_when_an_image_is_stretched) {
    fixture f;
    begin(&f, "");
    const mote_image *images[] = {image_of(&f, "data:,2x1"), image_of(&f, "data:,4x1")};
    memcpy(images[0]->pixels, "\xff\0\0\xff\0\xff\0\0", 8);
    const mote_image *packed = &texture_of(&f, images, 2, 1, 1, 1)->image;
    assert_memory_equal(pixel_of(packed, 1, 0), "\xff\0\0\xbf", 4);
    end(&f);
}

TEST(a_grid_keeps_within_the_limits) {
    fixture f;
    begin(&f, "");
    const mote_image *images[] = {image_of(&f, "data:,16384x1"), image_of(&f, "data:,1x16384")};
    assert_in_range(texture_of(&f, images, 1, 3, 1, 3)->image.width, 1, MAX_IMAGE_SIDE);
    assert_null(mote_assets_texture(&f.assets, images, 2, 1, 1, 1, &f.error));
    assert_contains(f.error.message, "16384");
    assert_null(mote_assets_texture(&f.assets, images, 2, 256, 256, MAX_CELLS, &f.error));
    assert_contains(f.error.message, "65536");
    end(&f);
}

TEST(any_allocation_may_fail) {
    bool loaded = false;
    for (size_t call = 1; !loaded; call++) {
        fixture f;
        begin(&f, "40x40");
        f.heap.fail_at = call;
        const mote_image *images[3] = {mote_assets_image(&f.assets, "a.png", &f.error)};
        if (images[0]) images[1] = mote_assets_image(&f.assets, "data:,50x50", &f.error);
        if (images[1]) images[2] = mote_assets_image(&f.assets, "builtin:soft", &f.error);
        loaded = images[2] && mote_assets_texture(&f.assets, images, 3, 2, 2, 4, &f.error) &&
                 mote_assets_mesh(&f.assets, "builtin:sphere", &f.error) &&
                 mote_assets_mesh(&f.assets, "data:,v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1 2 3", &f.error);
        assert_int_equal(f.error.status, f.heap.calls >= call ? MOTE_ERROR_MEMORY : MOTE_OK);
        end(&f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(data_uris_are_decoded),
        cmocka_unit_test(each_file_is_read_once),
        cmocka_unit_test(limits_are_allowed_and_more_is_refused_before_allocating),
        cmocka_unit_test(a_missing_decoder_is_named),
        cmocka_unit_test(a_sheet_that_divides_is_not_copied),
        cmocka_unit_test(sheets_of_any_size_keep_their_cells_in_order),
        cmocka_unit_test(an_uneven_sheet_has_pure_cells),
        cmocka_unit_test(clear_pixels_do_not_bleed_when_an_image_is_stretched),
        cmocka_unit_test(a_grid_keeps_within_the_limits),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
