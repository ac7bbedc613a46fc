/* The edges and faces of meshes. */
#include "picture.h"

static mote_material *add_square(test_frame *frame, float x, float z, float side, float turn, const uint16_t color[4]) {
    float c = side * cosf(turn), s = side * sinf(turn);
    mote_model model = {{x, 0, z}, {{c, s, 0}, {-s, c, 0}, {0, 0, side}}};
    memcpy(model.color, color, sizeof model.color);
    return add_batch(frame, MOTE_BATCH_MESHES, &model, 1);
}

TEST(an_edge_pixel_has_its_share_of_the_colour) {
    for (int opaque = 0; opaque < 2; opaque++) {
        for (int quarters = 0; quarters < 4; quarters++) {
            test_frame *frame = flat_frame();
            add_square(frame, (float)quarters / 4, 0, 20, 0, (uint16_t[])WHITE)->blend =
                opaque ? MOTE_BLEND_OPAQUE : MOTE_BLEND_ALPHA;
            const mote_image *picture = draw(frame);
            assert_near(pixel_at(picture, 22, 32)[0], 255 - 63.75 * quarters, 0.5);
            assert_near(pixel_at(picture, 42, 32)[0], 63.75 * quarters, 0.5);
            picture = draw_over(frame, (mote_raster_scene){MOTE_BACKDROP_TRANSPARENT});
            assert_near(pixel_at(picture, 42, 32)[3], 63.75 * quarters, 0.5);
            assert_near(light_of(draw_over(frame, (mote_raster_scene){.hard_edges = true})), 400, 0);
        }
    }
}

TEST(an_edge_reaches_into_the_next_tile) {
    test_frame *frame = flat_frame();
    add_square(frame, -10 + 0.3F / 4, 0, 20, 0, (uint16_t[])WHITE);
    assert_pixel(draw_sized(&frame->frame, (mote_raster_scene){0}, 256, 256), 128, 128, 63.75, 63.75, 63.75, 255);
}

TEST(there_are_no_seams_inside_a_mesh) {
    for (int blend = MOTE_BLEND_ALPHA; blend <= MOTE_BLEND_OPAQUE; blend++) {
        test_frame *frame = flat_frame();
        mote_material *material = add_square(frame, 0, 0, 60, 0.4F, (uint16_t[]){8000, 30000, 20000, 40000});
        material->blend = (mote_blend)blend, material->mesh = grid_mesh(16);
        mote_raster_scene grey = {.background = {{0.5F, 0.5F, 0.5F}, {0.5F, 0.5F, 0.5F}}, .hard_edges = true};
        uint8_t wanted[4];
        memcpy(wanted, pixel_at(draw_over(frame, grey), 32, 32), sizeof wanted);
        assert_int_not_equal(wanted[0], 128);
        grey.hard_edges = false;
        const mote_image *picture = draw_over(frame, grey);
        for (int i = 0; i < 40 * 40; i++) assert_memory_equal(pixel_at(picture, 12 + i % 40, 12 + i / 40), wanted, 4);
    }
}

TEST(what_is_drawn_later_behind_an_opaque_edge_leaves_it_smooth) {
    for (int is_mesh = 0; is_mesh < 2; is_mesh++) {
        test_frame *frame = flat_frame();
        add_square(frame, 0.25F, 0, 20, 0, (uint16_t[])RED)->blend = MOTE_BLEND_OPAQUE;
        is_mesh ? add_square(frame, 0, -10, 40, 0, (uint16_t[])GREEN) : add_sprite(frame, {0, 0, -10}, 40, 40, GREEN);
        const mote_image *picture = draw_over(frame, (mote_raster_scene){.background = {{0, 0, 1}, {0, 0, 1}}});
        assert_pixel(picture, 22, 32, 191.25, 63.75, 0, 255);
        assert_pixel(picture, 42, 32, 63.75, 191.25, 0, 255);
        assert_pixel(picture, 32, 32, 255, 0, 0, 255);
    }
}

TEST(faces_that_look_away_can_be_culled) {
    /* The first of the grid's two triangles is clockwise from +z, and the second is not. */
    for (int from_behind = 0; from_behind < 2; from_behind++) {
        test_frame *frame = flat_frame();
        float side = from_behind ? -20 : 20;
        add_model(frame, {0, 0, 0}, {{side, 0, 0}, {0, 20, 0}, {0, 0, side}}, 0, WHITE)->culls_back = true;
        assert_near(pixel_at(draw(frame), 32, 24)[0], from_behind ? 255 : 0, 0);
        assert_near(pixel_at(draw(frame), 32, 40)[0], from_behind ? 0 : 255, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edge_pixel_has_its_share_of_the_colour),
        cmocka_unit_test(an_edge_reaches_into_the_next_tile),
        cmocka_unit_test(there_are_no_seams_inside_a_mesh),
        cmocka_unit_test(what_is_drawn_later_behind_an_opaque_edge_leaves_it_smooth),
        cmocka_unit_test(faces_that_look_away_can_be_culled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
