/* Wrong calls, memory, and the cache of textures. */
#include "picture.h"

static uint8_t pixels[SIDE * SIDE * 4];
static const mote_image image = {SIDE, SIDE, pixels};

static mote_raster *counted_raster(counting_heap *heap, size_t cache_bytes) {
    return mote_raster_create(&(mote_raster_options){.allocator = counting_allocator(heap), .cache_bytes = cache_bytes},
                              NULL);
}

static void assert_untouched(void) {
    for (size_t i = 0; i < sizeof pixels; i++) assert_int_equal(pixels[i], 7);
}

static void assert_refused(const mote_frame *frame, const mote_image *target, const char *reason) {
    mote_error error;
    mote_raster *raster = mote_raster_create(NULL, NULL);
    memset(pixels, 7, sizeof pixels);
    assert_int_equal(mote_raster_draw(raster, frame, target, NULL, &error), MOTE_ERROR_ARGUMENT);
    assert_contains(error.message, reason);
    assert_untouched();
    mote_raster_destroy(raster);
}

static test_frame *one_sprite(void) {
    test_frame *frame = flat_frame();
    add_sprite(frame, {0, 0, 0}, 8, 8, WHITE);
    return frame;
}

TEST(wrong_calls_are_refused_by_name) {
    test_frame *frame = one_sprite();
    assert_refused(NULL, &image, "a frame");
    assert_refused(&frame->frame, &(mote_image){0, 4, pixels}, "0x4");
    assert_refused(&frame->frame, &(mote_image){1, MOTE_RASTER_MAX_SIDE + 1, pixels}, "16384");
    one_sprite()->frame.view.position[1] = NAN;
    assert_refused(&frame->frame, &image, "view");
    one_sprite()->batches[0].count = 2;
    assert_refused(&frame->frame, &image, "within the frame");
    one_sprite()->batches[0].stride = 16;
    assert_refused(&frame->frame, &image, "stride");
    one_sprite()->materials[0].texture = NULL;
    assert_refused(&frame->frame, &image, "texture");
    add_model(flat_frame(), {0})->mesh = NULL;
    assert_refused(&frame->frame, &image, "mesh");

    mote_error error;
    mote_simd lacking = mote_simd_name(MOTE_SIMD_NEON) ? MOTE_SIMD_SSE2 : MOTE_SIMD_NEON;
    assert_null(mote_raster_create(&(mote_raster_options){lacking}, &error));
    assert_int_equal(error.status, MOTE_ERROR_UNSUPPORTED);
}

TEST(unknown_kinds_and_stray_indices_are_skipped) {
    test_frame *frame = one_sprite();
    frame->batches[0].kind = (mote_batch_kind)(MOTE_BATCH_STRIPS + 1);
    mote_mesh half = *grid_mesh(1);
    half.vertex_count = 3;
    add_model(frame, {0, 0, 0}, {{20, 0, 0}, {0, 10, 0}}, 0, WHITE)->mesh = &half;
    assert_near(light_of(draw(frame)), 100, 0);
}

TEST(any_allocation_may_fail) {
    test_frame *frame = one_sprite();
    add_sprite(frame, {20, 0, 0}, 8, 8, WHITE)->texture = spot_texture(true);
    size_t fail_at = 1;
    for (bool failed = true; failed; fail_at++) {
        counting_heap heap = {.fail_at = fail_at};
        mote_raster *raster = counted_raster(&heap, 0);
        memset(pixels, 7, sizeof pixels);
        mote_status status = raster ? mote_raster_draw(raster, &frame->frame, &image, NULL, NULL) : MOTE_ERROR_MEMORY;
        failed = heap.calls >= fail_at;
        assert_int_equal(status, failed ? MOTE_ERROR_MEMORY : MOTE_OK);
        if (failed) assert_untouched();
        if (raster) {
            assert_int_equal(mote_raster_draw(raster, &frame->frame, &image, NULL, NULL), MOTE_OK);
            assert_memory_equal(pixels, draw(frame)->pixels, sizeof pixels);
        }
        mote_raster_destroy(raster);
        assert_int_equal(heap.live_bytes, 0);
    }
    assert_true(fail_at > 5);
}

TEST(steady_drawing_allocates_nothing) {
    counting_heap heap = {0};
    mote_raster *raster = counted_raster(&heap, 0);
    for (uint32_t seed = 0; seed < 5; seed++) {
        test_frame *frame = perspective_frame();
        add_random_batches(frame, seed);
        heap.calls = 0;
        assert_int_equal(mote_raster_draw(raster, &frame->frame, &image, NULL, NULL), MOTE_OK);
        assert_int_equal(heap.calls > 0, seed == 0);
    }
    mote_raster_destroy(raster);
}

TEST(the_longest_unused_textures_are_dropped) {
    counting_heap heap = {0};
    mote_raster *raster = counted_raster(&heap, 20000); /* three of these */
    mote_texture texture = *spot_texture(true);
    test_frame *frame = one_sprite();
    frame->materials[0].texture = &texture;
    const int ids[] = {5, 2, 9, 4, 5, 7, 9, 5, 2}, is_new[] = {1, 1, 1, 1, 0, 1, 0, 0, 1};
    for (int i = 0; i < 9; i++) {
        texture.id = (uint64_t)ids[i];
        heap.calls = 0;
        assert_int_equal(mote_raster_draw(raster, &frame->frame, &image, NULL, NULL), MOTE_OK);
        assert_int_equal(heap.calls > 0, is_new[i]);
    }
    mote_raster_destroy(raster);
    assert_int_equal(heap.live_bytes, 0);
}

/* All the tiles' lists together would be 3 million entries. */
TEST(memory_does_not_grow_with_the_size_of_sprites) {
    enum { COUNT = 12000, HEIGHT = MOTE_RASTER_MAX_SIDE };
    static mote_sprite sprites[COUNT];
    static uint8_t column[HEIGHT * 4];
    for (int i = 0; i < COUNT; i++) sprites[i] = (mote_sprite){{0, 0, 0}, 1000, 1000, {i % 1000 ? 0 : 2570}};
    test_frame *frame = one_sprite();
    frame->frame.records = sprites;
    frame->frame.size = sizeof sprites;
    frame->batches[0].count = COUNT;
    counting_heap heap = {0};
    mote_raster *raster = counted_raster(&heap, 0);
    mote_image tall = {1, HEIGHT, column};
    assert_int_equal(mote_raster_draw(raster, &frame->frame, &tall, NULL, NULL), MOTE_OK);
    assert_in_range(heap.live_bytes, 0, 8 << 20);
    for (int y = 0; y < HEIGHT; y++) assert_pixel(&tall, 0, y, 120, 0, 0, 255);
    mote_raster_destroy(raster);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_calls_are_refused_by_name),
        cmocka_unit_test(unknown_kinds_and_stray_indices_are_skipped),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(steady_drawing_allocates_nothing),
        cmocka_unit_test(the_longest_unused_textures_are_dropped),
        cmocka_unit_test(memory_does_not_grow_with_the_size_of_sprites),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
