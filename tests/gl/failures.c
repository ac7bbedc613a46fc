/* The renderer explains what it cannot do, and goes on. */
#include "fixture.h"

TEST(batches_that_cannot_be_drawn_leave_the_others) {
    static uint8_t pixels[100000 * 4];
    mote_texture wide = {2, {100000, 1, pixels}, 1, 1};
    test_frame *drawn = square();
    drawn->materials->texture = &wide;
    for (int i = 0; i < 2; i++) add_sprite(drawn, .width = 16, .height = 16, .color = RED);
    drawn->batches[1].kind = MOTE_BATCH_STRIPS + 1;
    mote_gl *renderer = create((mote_gl_options){0});
    mote_error error;
    assert_int_equal(mote_gl_draw(renderer, &drawn->frame, &whole, &error), MOTE_ERROR_UNSUPPORTED);
    assert_contains(error.message, "100000 x 1 pixels");
    assert_int_equal(red_at(32, 32), 255);
    assert_int_equal(calls.draws, 1);
    mote_gl_destroy(renderer);
}

TEST(any_allocation_may_fail) {
    for (size_t fail_at = 1;; fail_at++) {
        counting_heap heap = {.fail_at = fail_at};
        mote_error error = {0};
        mote_gl *renderer =
            mote_gl_create(context.loader, &(mote_gl_options){.allocator = counting_allocator(&heap)}, &error);
        mote_status status = renderer ? draw(renderer, square(), whole) : error.status;
        bool failed = heap.calls >= fail_at;
        assert_int_equal(status, failed ? MOTE_ERROR_MEMORY : MOTE_OK);
        if (renderer) {
            clear(1);
            assert_int_equal(draw(renderer, square(), whole), MOTE_OK);
            assert_int_equal(red_at(32, 32), 255);
        }
        mote_gl_destroy(renderer);
        assert_int_equal(heap.live_bytes, 0);
        if (!failed) break;
    }
}

static void *loader_without_samplers(const char *name) {
    return strcmp(name, "glBindSampler") == 0 ? NULL : context.loader(name);
}

static const GLubyte *old_version(__attribute__((unused)) GLenum name) {
    return (const GLubyte *)(api == OFFSCREEN_ES ? "OpenGL ES 2.0" : "3.2.0");
}

static void *old_loader(const char *name) {
    return strcmp(name, "glGetString") == 0 ? __extension__(void *) old_version : context.loader(name);
}

static void assert_refused(mote_gl_loader *loader, mote_gl_options options, const char *reason) {
    mote_error error;
    assert_null(mote_gl_create(loader, &options, &error));
    assert_contains(error.message, reason);
}

TEST(wrong_calls_are_explained) {
    assert_refused(NULL, (mote_gl_options){0}, "loader is NULL");
    assert_refused(loader_without_samplers, (mote_gl_options){0}, "glBindSampler");
    assert_refused(old_loader, (mote_gl_options){0}, "ask for OpenGL 3.3");
    assert_refused(context.loader, (mote_gl_options){.log_depth_far = NAN}, "log_depth_far");
    assert_refused(context.loader, (mote_gl_options){.log_depth_far = 9, .reversed_depth = true}, "only one");

    mote_gl *renderer = create((mote_gl_options){0});
    mote_error error;
    assert_int_equal(mote_gl_draw(renderer, NULL, &whole, &error), MOTE_ERROR_ARGUMENT);
    assert_contains(error.message, "frame is NULL");
    assert_int_equal(mote_gl_draw(renderer, &(mote_frame){0}, &(mote_gl_target){0}, &error), MOTE_ERROR_ARGUMENT);
    assert_contains(error.message, "width and height");
    mote_gl_destroy(renderer);

    close_context(NULL);
    assert_refused(context.loader, (mote_gl_options){0}, "no OpenGL context is current");
    open_context(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_that_cannot_be_drawn_leave_the_others),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(wrong_calls_are_explained),
    };
    return RUN_WITH_BOTH(tests);
}
