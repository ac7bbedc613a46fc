/* Filters, mip levels and sheets. */
#include "picture.h"

/* The same square by the two ways of painting: as a sprite, and as a mesh's triangles. */
static mote_material *add_square(test_frame *frame, int as_mesh, float size, uint16_t cell) {
    if (!as_mesh) return add_sprite(frame, {0, 0, 0}, size, size, WHITE, 0, cell);
    return add_model(frame, {0, 0, 0}, {{size, 0, 0}, {0, size, 0}, {0, 0, size}}, 0, WHITE, 0, cell);
}

TEST(a_texture_stands_upright) {
    for (int way = 0; way < 2; way++) {
        test_frame *frame = flat_frame();
        add_square(frame, way, 40, 0)->texture = quarters_texture(1);
        const mote_image *picture = draw(frame);
        assert_pixel(picture, 12, 12, 255, 0, 0, 255);
        assert_pixel(picture, 51, 12, 0, 255, 0, 255);
        assert_pixel(picture, 12, 51, 0, 0, 255, 255);
    }
}

TEST(clear_texels_are_filtered_without_their_colour) {
    for (int way = 0; way < 4; way++) {
        uint8_t green = way / 2 ? 0 : 255, pixels[] = {255, green, 255, 255, 0, 99, 0, 0};
        mote_texture texture = texture_of(pixels, 2, 1, 1, 1);
        test_frame *frame = flat_frame();
        mote_material *material = add_square(frame, way % 2, 40, 0);
        material->texture = &texture;
        const mote_image *picture = draw(frame);
        for (int x = 12; x < 52; x++) {
            double share = fmin(fmax((41.5 - x) / 20, 0), 1);
            assert_pixel(picture, x, 32, 255 * share, green * share, 255 * share, 255);
        }
        material->nearest = true;
        assert_lit_box(draw(frame), 12, 12, 32, 52);
        assert_near(light_of(draw(frame)), 20 * 40, 0);
    }
}

TEST(a_fine_pattern_shrinks_to_its_average) {
    static uint8_t pixels[64][64][4];
    for (int y = 0; y < 64; y++) {
        for (int x = 0; x < 64; x++) memset(pixels[y][x], (x + y) % 2 ? 255 : 0, 4);
    }
    mote_texture texture = texture_of((uint8_t *)pixels, 64, 64, 1, 1);
    for (int way = 0; way < 2; way++) {
        for (int size = 5; size <= 45; size += 8) {
            test_frame *frame = flat_frame();
            add_square(frame, way, (float)size, 0)->texture = &texture;
            const mote_image *picture = draw(frame);
            for (int x = 30; x < 34; x++) assert_pixel(picture, x, 32, 127.5, 127.5, 127.5, 255);
        }
        test_frame *frame = flat_frame();
        add_square(frame, way, 64, 0)->texture = &texture;
        assert_pixel(draw(frame), 32, 32, 0, 0, 0, 255);
        assert_pixel(draw(frame), 33, 32, 255, 255, 255, 255);
    }
}

TEST(mip_levels_of_odd_sizes_keep_their_light) {
    uint8_t pixels[7][11][4] = {0};
    for (int y = 0; y < 7; y++) memset(pixels[y][10], 255, 4);
    mote_texture texture = texture_of((uint8_t *)pixels, 11, 7, 1, 1);
    test_frame *frame = flat_frame();
    add_sprite(frame, {0.5F, 0.5F, 0}, 1, 1, WHITE)->texture = &texture;
    assert_near(light_of(draw(frame)), 1.0 / 11, 0.005);
}

TEST(cells_never_bleed_into_each_other) {
    const double colors[4][3] = {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 255}};
    for (int i = 0; i < 16; i++) {
        int cell = i % 4, half = i / 8 ? 2 : 20;
        test_frame *frame = flat_frame();
        add_square(frame, i / 4 % 2, (float)(2 * half), (uint16_t)cell)->texture = quarters_texture(2);
        const mote_image *picture = draw(frame);
        assert_pixel(picture, 32 - half, 32 - half, colors[cell][0], colors[cell][1], colors[cell][2], 255);
        assert_pixel(picture, 31 + half, 31 + half, colors[cell][0], colors[cell][1], colors[cell][2], 255);
    }
}

TEST(a_cross_fade_wraps_within_its_run_of_frames) {
    for (int way = 0; way < 2; way++) {
        test_frame *frame = flat_frame();
        mote_material *material = add_square(frame, way, 40, 3 * 256 + 64);
        material->texture = quarters_texture(2);
        material->cell_scale = 1.0F / 256;
        material->frames = 4;
        assert_pixel(draw(frame), 32, 32, 255, 191, 191, 255);
        material->frames = 2;
        assert_pixel(draw(frame), 32, 32, 191, 191, 255, 255);
    }
}

/* A sprite visits only its texture's hull, and a mesh visits every pixel. */
TEST(skipping_the_clear_border_changes_nothing) {
    static uint8_t wanted[SIDE * SIDE * 4];
    uint32_t seed = 3;
    for (int round = 0; round < 60; round++) {
        uint8_t pixels[12][24][4] = {0};
        for (int i = 0; i < 4; i++) {
            int x = (int)random_between(&seed, 1, 11) + i % 2 * 12, y = (int)random_between(&seed, 1, 11);
            memcpy(pixels[y][x], (uint8_t[]){255, round % 2 ? 255 : 90, 255, 255}, 4);
        }
        mote_texture texture = texture_of((uint8_t *)pixels, 24, 12, 2, 1);
        uint16_t angle = (uint16_t)random_between(&seed, 0, 65535), cell = (uint16_t)(round % 4);
        float size = random_between(&seed, 9, 60), turn = (float)angle * 6.2831853F / 65536;
        float c = size * cosf(turn), s = size * sinf(turn);
        for (int way = 0; way < 2; way++) {
            test_frame *frame = flat_frame();
            mote_material *material = way ? add_sprite(frame, {0, 0, 0}, size, size, WHITE, angle, cell)
                                          : add_model(frame, {0, 0, 0}, {{c, s, 0}, {-s, c, 0}}, 0, WHITE, 0, cell);
            material->texture = &texture, material->cell_scale = 0.5F, material->frames = 2;
            const mote_image *picture = draw(frame);
            assert_true(light_of(picture) > 0.3);
            if (!way) memcpy(wanted, picture->pixels, sizeof wanted);
            for (size_t i = 0; i < sizeof wanted; i++) assert_near(picture->pixels[i], wanted[i], 1);
        }
    }
}

TEST(a_texture_repeats_within_its_cell) {
    mote_mesh_vertex vertices[4];
    mote_mesh tiled = *grid_mesh(1);
    tiled.vertices = memcpy(vertices, tiled.vertices, sizeof vertices);
    for (int i = 0; i < 8; i++) vertices[i / 2].uv[i % 2] = vertices[i / 2].uv[i % 2] * 2 - 1;
    for (int nearest = 0; nearest < 2; nearest++) {
        test_frame *frame = flat_frame();
        mote_material *material = add_model(frame, {0, 0, 0}, {{64, 0, 0}, {0, 64, 0}}, 0, WHITE);
        material->mesh = &tiled, material->texture = quarters_texture(1);
        material->repeats = true, material->nearest = nearest;
        const mote_image *picture = draw(frame);
        assert_pixel(picture, 8, 8, 255, 0, 0, 255);
        assert_pixel(picture, 24, 8, 0, 255, 0, 255);
        assert_pixel(picture, 40, 56, 0, 0, 255, 255);
        /* The filter reaches across the join. */
        assert_pixel(picture, 31, 8, nearest ? 0 : 63.75, nearest ? 255 : 191.25, 0, 255);
        assert_pixel(picture, 8, 32, nearest ? 255 : 191.25, 0, nearest ? 0 : 63.75, 255);
        material->texture = quarters_texture(2);
        assert_pixel(draw(frame), 31, 31, 255, 0, 0, 255);
    }
}

TEST(a_white_or_grey_texture_repeats_too) {
    uint8_t pixels[2][2][4] = {{{255, 255, 255, 200}, {0}}, {{200, 200, 200, 255}, {0, 0, 0, 255}}};
    for (int i = 0; i < 2; i++) {
        mote_texture texture = texture_of((uint8_t *)pixels[i], 2, 1, 1, 1);
        test_frame *frame = flat_frame();
        mote_material *material = add_sprite(frame, {0, 0, 0}, 20, 20, WHITE);
        material->texture = &texture;
        assert_pixel(draw(frame), 41, 32, 0, 0, 0, 255);
        assert_pixel(draw(frame), 22, 32, 200, 200, 200, 255);
        material->repeats = true;
        assert_pixel(draw(frame), 41, 32, 90, 90, 90, 255);
    }
}

TEST(a_stored_texture_is_not_multiplied_by_its_alpha) {
    uint8_t pixels[2][4] = {{255, 128, 0, 0}, {255, 255, 255, 128}};
    const double colors[2][3] = {{255, 128, 102}, {255, 255, 255}};
    for (int i = 0; i < 2; i++) {
        mote_texture texture = texture_of(pixels[i], 1, 1, 1, 1);
        texture.as_stored = true;
        test_frame *frame = flat_frame();
        add_sprite(frame, {0, 0, 0}, 20, 20, WHITE)->texture = &texture;
        const mote_image *picture = draw_over(frame, (mote_raster_scene){.background = {{0, 0, 0.4F}, {0, 0, 0.4F}}});
        assert_pixel(picture, 32, 32, colors[i][0], colors[i][1], colors[i][2], 255);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_stands_upright),
        cmocka_unit_test(clear_texels_are_filtered_without_their_colour),
        cmocka_unit_test(a_fine_pattern_shrinks_to_its_average),
        cmocka_unit_test(mip_levels_of_odd_sizes_keep_their_light),
        cmocka_unit_test(cells_never_bleed_into_each_other),
        cmocka_unit_test(a_cross_fade_wraps_within_its_run_of_frames),
        cmocka_unit_test(skipping_the_clear_border_changes_nothing),
        cmocka_unit_test(a_texture_repeats_within_its_cell),
        cmocka_unit_test(a_white_or_grey_texture_repeats_too),
        cmocka_unit_test(a_stored_texture_is_not_multiplied_by_its_alpha),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
