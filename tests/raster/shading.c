/* What a shader's program is given, and what is done with its outputs. */
#include "picture.h"
#include "shaders.h"

/* Gives the last batch a shader whose colour is three inputs, each times `scale`, plus `offset`. */
static void show_inputs(test_frame *frame, int first, float scale, float offset) {
    int last = frame->frame.batch_count - 1;
    test_shader *shader = begin_shader(frame->batches[last].kind);
    for (int i = 0; i < 3; i++) shader->outputs[i] = scaled_input(shader, first + i, scale, offset);
    if (first == PIXEL_CHANNELS) shader->shader.channel_count = 4;
    frame->materials[last].shader = finish_shader(shader);
}

/* Adds a batch whose records are each followed by four channels. */
static void add_with_channels(test_frame *frame, mote_batch_kind kind, const void *records, int count, int stride) {
    add_batch(frame, kind, records, count);
    mote_batch *batch = &frame->batches[frame->frame.batch_count - 1];
    batch->stride = stride;
    memcpy((char *)frame->records + batch->offset, records, (size_t)count * (size_t)stride);
    frame->frame.size = batch->offset + (size_t)count * (size_t)stride;
}

/* A strip under a pixel wide is dimmed. A shaded one interpolates that apart from its colour, so the two kinds agree
 * only where at most one of those changes along a piece. */
static void steady_strips(test_frame *frame, int index) {
    const mote_batch *batch = &frame->batches[index];
    mote_strip_point *points = (mote_strip_point *)((char *)frame->records + batch->offset);
    for (int i = 0; batch->kind == MOTE_BATCH_STRIPS && i < batch->count; i++) {
        if (index % 4 == 1) points[i].width = 8;
        if (index % 4 == 3) memmove(points[i].color, points[0].color, sizeof points[i].color);
    }
}

TEST(a_shader_that_does_the_usual_draws_the_usual_picture) {
    static uint8_t wanted[2 * SIDE * 2 * SIDE * 4];
    for (int trial = 0; trial < 4; trial++) {
        test_frame *frame = trial % 2 ? flat_frame() : perspective_frame();
        add_random_batches(frame, (uint32_t)trial);
        for (int i = 0; i < frame->frame.batch_count; i++) {
            mote_material *material = &frame->materials[i];
            material->cell_scale = 1, material->shading = 0, material->repeats = i % 5 == 0;
            material->intensity = fminf(material->intensity, 1); /* a shaded speck is dimmed after it is held to 1 */
            steady_strips(frame, i);
        }
        mote_raster_scene scene = {trial / 2 ? MOTE_BACKDROP_TRANSPARENT : MOTE_BACKDROP_GRADIENT,
                                   .premultiplied = true};
        memcpy(wanted, draw_sized(&frame->frame, scene, 2 * SIDE, 2 * SIDE)->pixels, sizeof wanted);
        for (int i = 0; i < frame->frame.batch_count; i++) {
            test_shader *shader = begin_plain_shader(frame->batches[i].kind);
            shader->code.stays_within_texture = trial / 2;
            frame->materials[i].shader = finish_shader(shader);
        }
        const mote_image *picture = draw_sized(&frame->frame, scene, 2 * SIDE, 2 * SIDE);
        size_t strays = 0;
        for (size_t i = 0; i < sizeof wanted; i++) strays += abs(picture->pixels[i] - wanted[i]) > 2;
        assert_int_equal(strays, 0);
    }
}

/* A square of 32 units that faces the camera, as each kind of record. */
static void add_square(test_frame *frame, mote_batch_kind kind) {
    switch (kind) {
    case MOTE_BATCH_SPRITES: add_sprite(frame, {0, 0, 0}, 32, 32, WHITE); break;
    case MOTE_BATCH_POINTS: add_point(frame, {0, 0, 0}, 32, 32, WHITE); break;
    case MOTE_BATCH_QUADS: add_quad(frame, {0, 0, 0}, {32, 0, 0}, {0, 32, 0}, WHITE); break;
    case MOTE_BATCH_LINES: add_line(frame, {0, 16, 0}, {0}, {0, 32, 0}, WHITE)->line_width = 32; break;
    case MOTE_BATCH_MESHES: add_model(frame, {0, 0, 0}, {{32, 0, 0}, {0, 32, 0}, {0, 0, 32}}, 0, WHITE); break;
    default: add_strip(frame, {{16, 0, 0}, 1, 32, WHITE, MOTE_STRIP_DRAWN}, {{-16, 0, 0}, 0, 32, WHITE}); break;
    }
}

TEST(every_kind_gives_its_pixels_their_place_and_directions) {
    for (int trial = 0; trial < 12; trial++) {
        test_frame *frame = trial % 2 ? flat_frame() : perspective_frame();
        add_square(frame, (mote_batch_kind)(trial / 2));
        show_inputs(frame, PIXEL_UV, 1, 0);
        assert_pixel(draw(frame), 44, 40, 255 * 28.5 / 32, 255 * 24.5 / 32, 255.0 / 32, 255);
        show_inputs(frame, PIXEL_POINT, 4.0F / 255, 100.0F / 255);
        assert_pixel(draw(frame), 44, 40, 100 + 4 * 12.5, 100 - 4 * 8.5, 100, 255);
        show_inputs(frame, PIXEL_NORMAL, 100, 0.4F);
        assert_pixel(draw(frame), 44, 40, 102, 102, 255, 255);
        show_inputs(frame, PIXEL_RIGHT, 100, 0.4F);
        assert_pixel(draw(frame), 44, 40, 255, 102, 102, 255);
        show_inputs(frame, PIXEL_UP, 100, 0.4F);
        assert_pixel(draw(frame), 44, 40, 102, 255, 102, 255);
    }
}

TEST(a_normal_is_on_the_cameras_side) {
    for (int trial = 0; trial < 4; trial++) {
        test_frame *frame = perspective_frame();
        float side = trial % 2 ? -1 : 1;
        trial / 2
            ? add_quad(frame, {0, 0, 0}, {24 * side, 0, -32 * side}, {0, 40, 0}, WHITE)
            : add_model(frame, {0, 0, 0}, {{24 * side, 0, -32 * side}, {0, 40, 0}, {4 * side, 0, 3 * side}}, 0, WHITE);
        show_inputs(frame, PIXEL_NORMAL, 0.5F, 0.5F);
        assert_pixel(draw(frame), 32, 45, 229.5, 127.5, 204, 255);
    }
}

TEST(a_point_keeps_its_perspective_where_a_floor_is_cut) {
    test_frame *frame = perspective_frame();
    add_quad(frame, {0, -10, 28}, {1000, 0, 0}, {0, 0, -256}, WHITE);
    show_inputs(frame, PIXEL_POINT, 1.0F / 255, 100.0F / 255);
    const mote_image *picture = draw(frame);
    for (int y = 39; y < SIDE; y++) {
        double depth = 10 * 100 / (y + 0.5 - 32);
        assert_pixel(picture, 50, y, 100 + 18.5 * depth / 100, 90, 200 - depth, 255);
    }
}

TEST(small_records_share_a_page_and_keep_their_own_channels) {
    struct {
        mote_sprite sprite;
        float channels[4];
    } records[64];
    for (int i = 0; i < 64; i++) {
        float side = (float)(4 + i % 3 * 2), x = (float)(i % 8 * 8 - 28), y = (float)(28 - (i & ~7));
        records[i].sprite = (mote_sprite){{x, y, 0}, side, side, WHITE};
        memcpy(records[i].channels, (float[4]){(float)i, (float)(63 - i), 20}, sizeof(float[4]));
    }
    test_frame *frame = flat_frame();
    add_with_channels(frame, MOTE_BATCH_SPRITES, records, 64, sizeof *records);
    show_inputs(frame, PIXEL_CHANNELS, 4.0F / 255, 0);
    const mote_image *picture = draw(frame);
    for (int i = 0; i < 64 * 16; i++) {
        int record = i / 16, x = record % 8 * 8 + 2 + i % 4, y = record / 8 * 8 + 2 + i / 4 % 4;
        assert_pixel(picture, x, y, 4 * record, 252 - 4 * record, 80, 255);
    }
}

TEST(a_strip_interpolates_its_channels) {
    struct {
        mote_strip_point point;
        float channels[4];
    } records[] = {{{{-32, 0, 0}, 0, 20, WHITE, MOTE_STRIP_DRAWN}, {0, 200, 7}},
                   {{{0, 0, 0}, 0.5F, 20, WHITE, MOTE_STRIP_DRAWN}, {64, 200, 7}},
                   {{{32, 0, 0}, 1, 20, WHITE}, {64, 72, 7}}};
    test_frame *frame = flat_frame();
    add_with_channels(frame, MOTE_BATCH_STRIPS, records, 3, sizeof *records);
    show_inputs(frame, PIXEL_CHANNELS, 1.0F / 255, 0);
    assert_pixel(draw(frame), 10, 30, 21, 200, 7, 255);
    assert_pixel(draw(frame), 42, 30, 64, 158, 7, 255);
}

TEST(a_speck_is_dimmed_whatever_its_shader_gives) {
    test_frame *frame = flat_frame();
    add_sprite(frame, {0.3F, 0.1F, 0}, 0.5F, 0.5F, {0});
    show_inputs(frame, PIXEL_UV, 0, 1);
    assert_near(light_of(draw(frame)), 0.25, 0.01);
}

TEST(a_map_is_read_at_the_level_of_its_footprint) {
    const float scales[] = {2, 64};
    const double colors[][3] = {{0, 255, 0}, {127.5, 127.5, 127.5}};
    for (int trial = 0; trial < 4; trial++) {
        test_frame *frame = flat_frame();
        add_square(frame, trial / 2 ? MOTE_BATCH_MESHES : MOTE_BATCH_SPRITES);
        test_shader *shader = begin_shader(frame->batches[0].kind);
        shader->maps[0] = (mote_map){quarters_texture(1), .repeats = true};
        shader->shader.map_count = 1;
        sample_map(shader, 0, scales[trial % 2], shader->outputs);
        frame->materials[0].shader = finish_shader(shader);
        const double *color = colors[trial % 2];
        assert_pixel(draw(frame), 44, 36, color[0], color[1], color[2], 255);
    }
}

TEST(a_shaders_colour_is_converted_to_the_pictures_encoding) {
    static float floats[SIDE * SIDE * 4];
    mote_raster *raster = mote_raster_create(NULL, NULL);
    for (int trial = 0; trial < 4; trial++) {
        bool gives_linear = trial % 2;
        float most = trial / 2 ? 8 : 0.2F;
        test_frame *frame = flat_frame();
        test_shader *shader = begin_shader(MOTE_BATCH_SPRITES);
        shader->outputs[0] = scaled_input(shader, PIXEL_UV, most, 0);
        shader->outputs[SHADED_OPACITY] = mote_graph_constant(shader->graph, 0.25F);
        shader->code.is_linear = gives_linear;
        add_sprite(frame, {0, 0, 0}, SIDE, SIDE, WHITE)->shader = finish_shader(shader);
        mote_float_image image = {SIDE, SIDE, floats, !gives_linear};
        assert_int_equal(mote_raster_draw_floats(raster, &frame->frame, &image, NULL, NULL), MOTE_OK);
        for (int x = 0; x < SIDE; x++) {
            double given = most * (x + 0.5) / SIDE;
            double encoded = given <= 0.0031308 ? given * 12.92 : 1.055 * pow(given, 1 / 2.4) - 0.055;
            double decoded = given <= 0.04045 ? given / 12.92 : pow((given + 0.055) / 1.055, 2.4);
            assert_near(floats[4 * x] * 4, gives_linear ? encoded : decoded, 2e-4);
        }
    }
    mote_raster_destroy(raster);
}

TEST(an_opaque_draw_keeps_half_its_records_alpha_or_more) {
    for (int kind = MOTE_BATCH_SPRITES; kind <= MOTE_BATCH_STRIPS; kind++) {
        test_frame *frame = flat_frame();
        add_square(frame, (mote_batch_kind)kind);
        test_shader *shader = begin_shader((mote_batch_kind)kind);
        shader->outputs[0] = ONE;
        shader->outputs[SHADED_OPACITY] = pixel_input(shader, PIXEL_UV);
        frame->materials[0].shader = finish_shader(shader), frame->materials[0].blend = MOTE_BLEND_OPAQUE;
        assert_lit_box(draw(frame), 32, 16, 48, 48);
        assert_near(light_of(draw(frame)), 16 * 32, 0);
    }
}

static const mote_shader *shifting(float x, float y) {
    test_shader *shader = begin_shader(MOTE_BATCH_SPRITES);
    shader->shader.refracts = true;
    shader->outputs[SHADED_SHIFT] = mote_graph_constant(shader->graph, x);
    shader->outputs[SHADED_SHIFT + 1] = mote_graph_constant(shader->graph, y);
    return finish_shader(shader);
}

TEST(refraction_reads_all_that_came_before_its_batch) {
    test_frame *frame = flat_frame();
    add_sprite(frame, {0, 0, 0}, SIDE, SIDE, WHITE)->texture = quarters_texture(1);
    add_sprite(frame, {-16, 16, 0}, 8, 8, WHITE)->shader = shifting(0.5F, 0);
    add_sprite(frame, {16, 16, 0}, 8, 8, HALF_WHITE);
    add_sprite(frame, {-16, -16, 0}, 8, 8, WHITE)->shader = shifting(0, -0.5F);
    add_sprite(frame, {16, -16, 0}, 8, 8, WHITE)->shader = shifting(1e30F, -1e30F);
    const mote_image *picture = draw_sized(&frame->frame, (mote_raster_scene){0}, 300, 300);
    assert_pixel(picture, 75, 75, 0, 255, 0, 255);
    assert_pixel(picture, 225, 75, 127.5, 255, 127.5, 255);
    assert_pixel(picture, 75, 225, 0, 255, 0, 255);
    assert_pixel(picture, 225, 225, 0, 255, 0, 255);
    assert_pixel(picture, 20, 280, 0, 0, 255, 255);
}

TEST(refraction_reads_the_backdrop_between_its_pixels) {
    const mote_lighting foggy = {.fog = {{1, 1, 1}, 0, 10}};
    test_frame *frame = flat_frame();
    frame->frame.lighting = &foggy;
    mote_material *material = add_sprite(frame, {0, 0, 0}, 20, 20, WHITE);
    material->shader = shifting(0, 10.5F / SIDE), material->intensity = 3;
    assert_pixel(draw_over(frame, (mote_raster_scene){.background = {{0}, {1}}}), 32, 32, 255 * 43.0 / 64, 0, 0, 255);
}

TEST(a_shader_that_does_not_fit_its_batch_is_refused) {
    static uint8_t pixels[SIDE * SIDE * 4];
    const char *reasons[] = {"channels", "maps", "an effect"};
    mote_raster *raster = mote_raster_create(NULL, NULL);
    for (int i = 0; i < 3; i++) {
        mote_shader shader = *shifting(0, 0);
        shader.channel_count = i == 0 ? 4 : 0, shader.map_count = i == 1 ? 1 : i == 2 ? MOTE_MAX_MAPS + 1 : 0;
        test_frame *frame = flat_frame();
        add_sprite(frame, {0, 0, 0}, 20, 20, WHITE)->shader = &shader;
        mote_error error;
        assert_int_equal(mote_raster_draw(raster, &frame->frame, &(mote_image){SIDE, SIDE, pixels}, NULL, &error),
                         MOTE_ERROR_ARGUMENT);
        assert_contains(error.message, reasons[i]);
    }
    mote_raster_destroy(raster);
}

TEST(any_allocation_of_a_refracting_frame_may_fail) {
    static uint8_t pixels[SIDE * SIDE * 4];
    test_frame *frame = flat_frame();
    add_square(frame, MOTE_BATCH_MESHES);
    mote_sprite sprites[8];
    for (int i = 0; i < 8; i++) sprites[i] = (mote_sprite){{(float)i}, 20, 20, WHITE};
    add_batch(frame, MOTE_BATCH_SPRITES, sprites, 8)->shader = busy_shader(MOTE_BATCH_SPRITES, true, false);
    for (size_t fail_at = 2, failed = true; failed; fail_at++) {
        counting_heap heap = {.fail_at = fail_at};
        mote_raster *raster = mote_raster_create(&(mote_raster_options){.allocator = counting_allocator(&heap)}, NULL);
        mote_image image = {SIDE, SIDE, memset(pixels, 7, sizeof pixels)};
        mote_status status = mote_raster_draw(raster, &frame->frame, &image, NULL, NULL);
        failed = heap.calls >= fail_at;
        assert_int_equal(status, failed ? MOTE_ERROR_MEMORY : MOTE_OK);
        assert_int_equal(pixels[0], failed ? 7 : 0);
        assert_int_equal(mote_raster_draw(raster, &frame->frame, &image, NULL, NULL), MOTE_OK);
        assert_memory_equal(pixels, draw(frame)->pixels, sizeof pixels);
        mote_raster_destroy(raster);
        assert_int_equal(heap.live_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shader_that_does_the_usual_draws_the_usual_picture),
        cmocka_unit_test(every_kind_gives_its_pixels_their_place_and_directions),
        cmocka_unit_test(a_normal_is_on_the_cameras_side),
        cmocka_unit_test(a_point_keeps_its_perspective_where_a_floor_is_cut),
        cmocka_unit_test(small_records_share_a_page_and_keep_their_own_channels),
        cmocka_unit_test(a_strip_interpolates_its_channels),
        cmocka_unit_test(a_speck_is_dimmed_whatever_its_shader_gives),
        cmocka_unit_test(a_map_is_read_at_the_level_of_its_footprint),
        cmocka_unit_test(a_shaders_colour_is_converted_to_the_pictures_encoding),
        cmocka_unit_test(an_opaque_draw_keeps_half_its_records_alpha_or_more),
        cmocka_unit_test(refraction_reads_all_that_came_before_its_batch),
        cmocka_unit_test(refraction_reads_the_backdrop_between_its_pixels),
        cmocka_unit_test(a_shader_that_does_not_fit_its_batch_is_refused),
        cmocka_unit_test(any_allocation_of_a_refracting_frame_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, free_shaders);
}
