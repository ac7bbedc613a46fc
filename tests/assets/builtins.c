#include "fixture.h"

static const mote_image *builtin(fixture *f, const char *name) {
    char source[64];
    (void)snprintf(source, sizeof source, "builtin:%s", name);
    return image_of(f, source);
}

TEST(textures_are_white_and_clear_along_their_edges) {
    fixture f;
    begin(&f, "");
    for (int index = 0; mote_builtin_texture_name(index); index++) {
        const char *name = mote_builtin_texture_name(index);
        if (strstr("mist streaks noise cells", name) || strstr(name, "billow_")) continue;
        const mote_image *image = builtin(&f, name);
        bool square = strcmp(name, "square") == 0, strip = strcmp(name, "trail") == 0 || strcmp(name, "beam") == 0;
        int brightest = 0;
        for (int i = 0; i < image->width * image->height; i++) {
            int x = i % image->width, y = i / image->width;
            const uint8_t *pixel = pixel_of(image, x, y);
            assert_memory_equal(pixel, "\xff\xff\xff", 3);
            bool edge = y == 0 || y == image->height - 1 || (!strip && (x == 0 || x == image->width - 1));
            if (square ? pixel[3] != 255 : edge && pixel[3] > 8) fail_with("%s is %d at %d, %d", name, pixel[3], x, y);
            if (pixel[3] > brightest) brightest = pixel[3];
        }
        assert_in_range(brightest, 230, 255);
    }
    end(&f);
}

/* The mean difference between two lines of pixels, across the picture or down it. */
static double step_between(const mote_image *image, int first, int second, bool down) {
    double sum = 0;
    for (int i = 0; i < 4 * image->width; i++) {
        const uint8_t *a = down ? pixel_of(image, i / 4, first) : pixel_of(image, first, i / 4);
        const uint8_t *b = down ? pixel_of(image, i / 4, second) : pixel_of(image, second, i / 4);
        sum += abs(a[i % 4] - b[i % 4]);
    }
    return sum / image->width;
}

TEST(noises_tile_without_a_seam) {
    static const char *const names[] = {"mist", "streaks", "noise", "cells"};
    fixture f;
    begin(&f, "");
    for (int i = 0; i < 2 * COUNT_OF(names); i++) {
        const mote_image *image = builtin(&f, names[i / 2]);
        double steepest = 0;
        for (int line = 1; line < image->width; line++)
            steepest = fmax(steepest, step_between(image, line - 1, line, i % 2));
        assert_true(step_between(image, image->width - 1, 0, i % 2) <= steepest);
        assert_true(step_between(image, image->width / 3, 0, i % 2) > steepest);
    }
    end(&f);
}

TEST(the_channels_of_noise_are_even_and_independent) {
    fixture f;
    begin(&f, "");
    const mote_image *image = builtin(&f, "noise");
    int count = image->width * image->height;
    for (int channel = 0; channel < 3; channel++) {
        double quarters[4] = {0}, agreeing = 0;
        for (const uint8_t *pixel = image->pixels; pixel < image->pixels + 4 * count; pixel += 4) {
            quarters[pixel[channel] / 64] += 1.0 / count;
            agreeing += (pixel[channel] < 128) == (pixel[(channel + 1) % 3] < 128);
            assert_int_equal(pixel[3], 255);
        }
        for (int k = 0; k < 4; k++) assert_near(quarters[k], 0.25, 0.09);
        assert_near(agreeing / count, 0.5, 0.1);
    }
    end(&f);
}

/* The mean of a channel over a square, some way right of the middle and above it. */
static double patch_of(const mote_image *image, int right, int up, int channel) {
    double sum = 0;
    for (int y = 0; y < 16; y++) {
        for (int x = 0; x < 16; x++) sum += pixel_of(image, 56 + right + x, 56 - up + y)[channel];
    }
    return sum / 256;
}

TEST(the_billow_is_lit_from_the_sides_that_its_maps_name) {
    fixture f;
    begin(&f, "");
    const mote_image *normal = builtin(&f, "billow_normal"), *positive = builtin(&f, "billow_positive"),
                     *negative = builtin(&f, "billow_negative");
    for (int axis = 0; axis < 2; axis++) {
        int right = axis ? 0 : 32, up = axis ? 32 : 0;
        assert_true(patch_of(normal, right, up, axis) > 150 && patch_of(normal, -right, -up, axis) < 105);
        assert_true(patch_of(positive, right, up, axis) > 2 * patch_of(positive, -right, -up, axis));
        assert_true(patch_of(negative, -right, -up, axis) > 2 * patch_of(negative, right, up, axis));
    }
    assert_true(patch_of(normal, 0, 0, 2) > 200);
    assert_true(patch_of(negative, 0, 0, 2) > 2 * patch_of(positive, 0, 0, 2));
    assert_true(patch_of(positive, 44, 0, 2) > 2 * patch_of(positive, 0, 0, 2));
    end(&f);
}

TEST(snowflakes_have_six_arms) {
    static const char *const names[] = {"snowflake", "snowflake2", "snowflake3"};
    fixture f;
    begin(&f, "");
    for (int i = 0; i < COUNT_OF(names); i++) {
        const mote_image *image = builtin(&f, names[i]);
        for (int twelfth = 0; twelfth < 12; twelfth++) {
            double angle = twelfth * acos(-1) / 6, half = image->width / 2.0;
            int alpha =
                pixel_of(image, (int)(half + 0.9 * half * sin(angle)), (int)(half - 0.9 * half * cos(angle)))[3];
            assert_near(alpha, twelfth % 2 ? 0 : 255, 30);
        }
    }
    end(&f);
}

TEST(names_take_any_letter_case_and_a_misspelling_gets_advice) {
    fixture f;
    begin(&f, "");
    assert_ptr_equal(image_of(&f, "Builtin:SOFT"), image_of(&f, "builtin:soft"));
    assert_image_refused(&f, "builtin:smoek", "did you mean \"smoke\"?");
    assert_null(mote_assets_mesh(&f.assets, "builtin:teapot", &f.error));
    assert_contains(f.error.message, "cube, sphere, quad");
    assert_int_equal(f.assets.files.count, 0);
    end(&f);
}

TEST(meshes_are_one_unit_across_and_face_outward) {
    static const struct {
        const char *source;
        double area, tolerance;
    } cases[] = {{"builtin:cube", 6, 0},
                 {"builtin:quad", 1, 0},
                 {"builtin:sphere", 3.14159, 0.15},
                 {"builtin:globe", 3.14159, 0.02},
                 {"builtin:hemisphere", 1.5708, 0.02},
                 {"builtin:cylinder", 3.14159, 0.01},
                 {"builtin:cone", 1.7562, 0.01},
                 {"builtin:disc", 0.7854, 0.005},
                 {"builtin:ring", 0.589, 0.005},
                 {"builtin:arc", 0.2945, 0.002},
                 {"builtin:crescent", 0.1669, 0.002}};
    fixture f;
    begin(&f, "");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const mote_mesh *mesh = mesh_of(&f, cases[i].source);
        double total = 0, reach = 0;
        for (int corner = 0; corner < mesh->index_count; corner++) {
            const mote_mesh_vertex *vertex = &mesh->vertices[mesh->indices[corner]];
            double area[3], along = 0, outward = 0;
            triangle_area(mesh, corner / 3, area);
            for (int k = 0; k < 3; k++) {
                along += area[k] * vertex->normal[k];
                outward += area[k] * vertex->position[k];
                reach = fmax(reach, fabsf(vertex->position[k]));
            }
            assert_true(along > 0 && outward >= 0);
            total += hypot(hypot(area[0], area[1]), area[2]) / 3;
        }
        assert_near(total, cases[i].area, cases[i].tolerance + 1e-6);
        assert_near(reach, 0.5, 1e-6);
    }
    end(&f);
}

TEST(the_quad_holds_its_texture_upright) {
    fixture f;
    begin(&f, "");
    const mote_mesh *quad = mesh_of(&f, "builtin:quad");
    assert_int_equal(quad->vertex_count, 4);
    for (int i = 0; i < 4; i++) {
        assert_near(quad->vertices[i].uv[0], 0.5 + quad->vertices[i].position[0], 0);
        assert_near(quad->vertices[i].uv[1], 0.5 - quad->vertices[i].position[1], 0);
    }
    end(&f);
}

TEST(round_meshes_have_the_coordinates_that_the_manual_gives) {
    static const struct {
        const char *source;
        float uv[2], position[3];
    } cases[] = {
        {"builtin:hemisphere", {0.5F, 1}, {0, 0, 0.5F}},   {"builtin:hemisphere", {0.5F, 0}, {0, 0.5F, 0}},
        {"builtin:cylinder", {0.75F, 0}, {0.5F, 0.5F, 0}}, {"builtin:cone", {0.5F, 1}, {0, -0.5F, 0.5F}},
        {"builtin:disc", {0.25F, 0.5F}, {0, 0.25F, 0}},    {"builtin:ring", {0.5F, 1}, {0.25F, 0, 0}},
        {"builtin:arc", {0, 1}, {-0.25F, 0, 0}},           {"builtin:arc", {0.5F, 0}, {0, 0.5F, 0}},
        {"builtin:crescent", {0.5F, 1}, {0, 0.3125F, 0}},
    };
    fixture f;
    begin(&f, "");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const mote_mesh *mesh = mesh_of(&f, cases[i].source);
        const mote_mesh_vertex *vertex = mesh->vertices;
        while (vertex->uv[0] != cases[i].uv[0] || vertex->uv[1] != cases[i].uv[1])
            assert_true(++vertex < mesh->vertices + mesh->vertex_count);
        for (int k = 0; k < 3; k++) assert_near(vertex->position[k], cases[i].position[k], 1e-6);
    }
    end(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_are_white_and_clear_along_their_edges),
        cmocka_unit_test(noises_tile_without_a_seam),
        cmocka_unit_test(the_channels_of_noise_are_even_and_independent),
        cmocka_unit_test(the_billow_is_lit_from_the_sides_that_its_maps_name),
        cmocka_unit_test(round_meshes_have_the_coordinates_that_the_manual_gives),
        cmocka_unit_test(snowflakes_have_six_arms),
        cmocka_unit_test(names_take_any_letter_case_and_a_misspelling_gets_advice),
        cmocka_unit_test(meshes_are_one_unit_across_and_face_outward),
        cmocka_unit_test(the_quad_holds_its_texture_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
