/* Expanding batches to plain triangles. */
#include "mote/triangles.h"

#include "frames.h"
#include "geometry/layouts.h"

static const mote_triangle_options in_pixels = {SIDE, SIDE, .projected = true};
static mote_vertex vertices[1 << 14];

static size_t expand(const test_frame *frame, int batch, mote_triangle_options options) {
    size_t count = mote_frame_triangles(&frame->frame, batch, &options, vertices, 1 << 14);
    assert_true(count <= 1 << 14 && count % 3 == 0);
    return count;
}

static double area_of(size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i += 3) {
        const float *a = vertices[i].position, *b = vertices[i + 1].position, *c = vertices[i + 2].position;
        sum += fabsf((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
    }
    return sum;
}

static void assert_vertex(int index, const double wanted[5]) {
    for (int i = 0; i < 3; i++) assert_near(vertices[index].position[i], wanted[i], 1e-4);
    for (int i = 0; i < 2; i++) assert_near(vertices[index].uv[i], wanted[3 + i], 1e-6);
}

TEST(a_sprite_is_two_triangles_in_the_scene_or_in_pixels) {
    test_frame *frame = perspective_frame();
    add_sprite(frame, {4, 2, 50}, 10, 6, WHITE);
    assert_int_equal(expand(frame, 0, (mote_triangle_options){0}), 6);
    assert_vertex(0, (double[]){-1, 5, 50, 0, 0});
    assert_vertex(5, (double[]){9, -1, 50, 1, 1});
    assert_int_equal(expand(frame, 0, in_pixels), 6);
    assert_vertex(0, (double[]){30, 22, 50, 0, 0});
    assert_vertex(5, (double[]){50, 34, 50, 1, 1});
}

TEST(a_quad_keeps_its_place_whichever_way_the_camera_looks) {
    test_frame *frame = perspective_frame();
    frame->frame.view =
        (mote_view){{60, 0, 80}, {0.8F, 0, -0.6F}, {0, 1, 0}, {-0.6F, 0, -0.8F}, false, 0.4F, 2, 1, 500};
    add_quad(frame, {1, 2, 3}, {8, 0, 2}, {0, 6, 0}, WHITE)->pivot[1] = 0;
    assert_int_equal(expand(frame, 0, (mote_triangle_options){0}), 6);
    assert_vertex(0, (double[]){-3, 8, 2, 0, 0});
    assert_vertex(5, (double[]){5, 2, 4, 1, 1});
}

TEST(colours_are_premultiplied_or_straight) {
    test_frame *frame = flat_frame();
    add_sprite(frame, {0, 0, 0}, 8, 8, {26214, 6554, 0, 26214})->intensity = 2;
    expand(frame, 0, (mote_triangle_options){0});
    assert_memory_equal(vertices[0].color, ((uint8_t[]){204, 51, 0, 102}), 4);
    expand(frame, 0, (mote_triangle_options){.straight = true});
    assert_memory_equal(vertices[0].color, ((uint8_t[]){255, 128, 0, 102}), 4);
}

TEST(a_quad_that_adds_light_keeps_it_when_straight) {
    test_frame *frame = flat_frame();
    add_quad(frame, {0, 0, 0}, {8, 0, 0}, {0, 8, 0}, {13107, 6554, 0, 0}, .weight = 13107)->intensity = 2;
    expand(frame, 0, (mote_triangle_options){0});
    assert_memory_equal(vertices[0].color, ((uint8_t[]){102, 51, 0, 0}), 4);
    expand(frame, 0, (mote_triangle_options){.straight = true});
    assert_memory_equal(vertices[0].color, ((uint8_t[]){255, 128, 0, 102}), 4);
}

TEST(a_meshs_far_side_comes_first) {
    static const mote_mesh_vertex corners[] = {{{0, 0, 1}},  {{1, 0, 1}},  {{0, 1, 1}},
                                               {{0, 0, -1}}, {{0, 1, -1}}, {{1, 0, -1}}};
    const mote_mesh slab = {1, 6, 6, corners, (uint32_t[]){0, 1, 2, 3, 4, 5}};
    for (int turned = 0; turned < 2; turned++) {
        float side = turned ? -5 : 5;
        test_frame *frame = perspective_frame();
        add_model(frame, {0, 0, 0}, {{side, 0, 0}, {0, 5, 0}, {0, 0, side}}, 0, WHITE)->mesh = &slab;
        assert_int_equal(expand(frame, 0, in_pixels), 6);
        assert_near(vertices[0].position[2], 105, 1e-4);
        assert_near(vertices[3].position[2], 95, 1e-4);
    }
}

TEST(a_speck_grows_to_a_pixel_and_dims) {
    test_frame *frame = flat_frame();
    add_point(frame, {0, 0, 0}, 0.5F, 0.5F, WHITE, 9000);
    assert_near(area_of(expand(frame, 0, in_pixels)), 1, 1e-4);
    assert_int_equal(vertices[0].color[3], 64);
}

TEST(cells_are_placed_in_the_whole_image) {
    test_frame *frame = flat_frame();
    mote_material *material = add_sprite(frame, {0, 0, 0}, 8, 8, WHITE, 0, 5);
    material->texture = quarters_texture(2), material->cell_scale = 0.25F, material->frames = 4;
    expand(frame, 0, in_pixels);
    assert_vertex(0, (double[]){28, 28, 100, 8.5 / 16, 0.5 / 16});
    assert_vertex(5, (double[]){36, 36, 100, 15.5 / 16, 7.5 / 16});
    assert_near(vertices[0].next_uv[0], 0.5 / 16, 1e-6);
    assert_near(vertices[0].next_uv[1], 8.5 / 16, 1e-6);
    assert_near(vertices[0].fade, 0.25, 0);
}

TEST(lines_meshes_and_strips_have_their_areas) {
    test_frame *frame = perspective_frame();
    add_line(frame, {0, 0, 0}, {0}, {10, 0, -200}, WHITE)->line_width = 3;
    add_model(frame, {0, 0, 0}, {{20, 0, 0}, {0, 10, 0}}, 0, WHITE)->mesh = grid_mesh(4);
    add_strip(frame, {{0, 0, 0}, 0, 4, WHITE, MOTE_STRIP_DRAWN}, {{10, 0, 0}, 1, 8, WHITE});
    const double areas[] = {32 * 3, 200, 60};
    for (int i = 0; i < 3; i++) assert_near(area_of(expand(frame, i, in_pixels)), areas[i], 1e-2);
}

TEST(a_strip_keeps_its_width_through_any_bend) {
    for (int degrees = -180; degrees <= 180; degrees += 5) {
        float c = cosf((float)(degrees * M_PI / 180)), s = sinf((float)(degrees * M_PI / 180));
        test_frame *frame = flat_frame();
        add_strip(frame, {{-20, 0, 0}, 0, 6, WHITE, MOTE_STRIP_DRAWN}, {{0, 0, 0}, 0.5F, 6, WHITE, MOTE_STRIP_DRAWN},
                  {{20 * c, 20 * s, 0}, 1, 6, WHITE});
        assert_int_equal(expand(frame, 0, (mote_triangle_options){0}), 12);
        for (int i = 0; i < 12; i++) {
            const float *p = vertices[i].position;
            assert_near(fabsf(i < 6 ? p[1] : p[1] * c - p[0] * s), 3, 1e-3);
            if (vertices[i].uv[0] == 0.5F) assert_true(hypotf(p[0], p[1]) < 6.001);
        }
        if (abs(degrees) >= 120) continue;
        assert_memory_equal(&vertices[2], &vertices[6], sizeof *vertices);
        assert_memory_equal(&vertices[5], &vertices[7], sizeof *vertices);
    }
}

TEST(a_piece_of_a_strip_looks_the_same_on_its_own) {
    mote_strip_point points[7], alone[PIECE_POINTS];
    uint32_t seed = 2;
    for (int i = 0; i < 7; i++) {
        points[i] = (mote_strip_point){.u = (float)i / 6, 5, WHITE, i % 4 == 2 ? MOTE_STRIP_END : MOTE_STRIP_DRAWN};
        for (int axis = 0; axis < 3; axis++) points[i].position[axis] = random_between(&seed, -20, 20);
    }
    test_frame *frame = perspective_frame();
    add_batch(frame, MOTE_BATCH_STRIPS, points, 7);
    mote_vertex together[5][6], (*piece)[6] = together;
    assert_int_equal(mote_frame_triangles(&frame->frame, 0, NULL, (mote_vertex *)together, 30), 30);
    for (size_t i = 0; i < 7; i++) {
        if (points[i].link != MOTE_STRIP_DRAWN) continue;
        copy_strip_piece(alone, points, i, sizeof *points);
        add_batch(perspective_frame(), MOTE_BATCH_STRIPS, alone, PIECE_POINTS);
        assert_int_equal(expand(frame, 0, (mote_triangle_options){0}), 6);
        assert_memory_equal(vertices, *piece++, sizeof *piece);
    }
}

TEST(projected_triangles_stay_inside_the_view) {
    test_frame *frame = perspective_frame();
    add_random_batches(frame, 4);
    size_t total = 0;
    for (int batch = 0; batch < frame->frame.batch_count; batch++) {
        for (size_t i = expand(frame, batch, in_pixels); i--; total++) {
            const float *position = vertices[i].position;
            for (int axis = 0; axis < 2; axis++) assert_near(position[axis], SIDE / 2.0, SIDE / 2.0);
            assert_true(position[2] >= frame->frame.view.near_plane);
        }
    }
    assert_true(total > 10000);
}

TEST(only_whole_triangles_that_fit_are_written) {
    test_frame *frame = flat_frame();
    add_sprite(frame, {0, 0, 0}, 8, 8, WHITE);
    assert_int_equal(mote_frame_triangles(&frame->frame, 0, NULL, NULL, 0), 6);
    mote_vertex few[5] = {0};
    assert_int_equal(mote_frame_triangles(&frame->frame, 0, NULL, few, 5), 6);
    assert_int_equal(few[2].color[0], 255);
    assert_int_equal(few[3].color[0], 0);
    assert_int_equal(mote_frame_triangles(&frame->frame, 1, NULL, few, 5), 0);
    assert_int_equal(mote_frame_triangles(NULL, 0, NULL, few, 5), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_is_two_triangles_in_the_scene_or_in_pixels),
        cmocka_unit_test(a_quad_keeps_its_place_whichever_way_the_camera_looks),
        cmocka_unit_test(colours_are_premultiplied_or_straight),
        cmocka_unit_test(a_quad_that_adds_light_keeps_it_when_straight),
        cmocka_unit_test(a_meshs_far_side_comes_first),
        cmocka_unit_test(a_speck_grows_to_a_pixel_and_dims),
        cmocka_unit_test(cells_are_placed_in_the_whole_image),
        cmocka_unit_test(lines_meshes_and_strips_have_their_areas),
        cmocka_unit_test(a_strip_keeps_its_width_through_any_bend),
        cmocka_unit_test(a_piece_of_a_strip_looks_the_same_on_its_own),
        cmocka_unit_test(projected_triangles_stay_inside_the_view),
        cmocka_unit_test(only_whole_triangles_that_fit_are_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
