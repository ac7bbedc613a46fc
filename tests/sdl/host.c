/* The renderer in a host's hands: its matrices and depth, compiling at load, and failures. */
#include "device.h"
#include "raster/frames.h"
#include "shader/looks.h"

#define COLOR_FORMAT SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM

static uint8_t colors[SIDE][SIDE][4];
static int shaders_made;

static SDL_GPUShader *count_shader(SDL_GPUDevice *on, const SDL_GPUShaderCreateInfo *info) {
    shaders_made++;
    return SDL_CreateGPUShader(on, info);
}

static mote_sdl *create(mote_sdl_options options) {
    options.color_format = COLOR_FORMAT, options.depth_format = DEPTH_FORMAT;
    mote_error error;
    mote_sdl *renderer = mote_sdl_create(device, &options, &error);
    if (!renderer) fail_with("%s", error.message);
    shaders_made = 0;
    return renderer;
}

/* Over black, with a wall whose depth is stored so. */
static mote_status draw(mote_sdl *renderer, const mote_frame *frame, mote_sdl_target target, float wall,
                        mote_error *error) {
    static float depths[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) depths[i] = wall;
    memset(colors, 0, sizeof colors);
    return draw_over(renderer, frame, target, &(canvas){SIDE, SIDE, COLOR_FORMAT, colors, depths}, error);
}

/* A red square of 16 units, seen in perspective from 100 units away. */
static test_frame *square(void) {
    test_frame *self = perspective_frame();
    self->frame.view.near_plane = 1;
    add_sprite(self, .width = 16, .height = 16, .color = RED);
    return self;
}

static int red_before_wall(mote_sdl *renderer, const test_frame *drawn, float distance) {
    assert_int_equal(draw(renderer, &drawn->frame, (mote_sdl_target){0}, 1 - 1 / distance, NULL), MOTE_OK);
    return colors[32][32][0];
}

TEST(the_scene_hides_and_softens) {
    mote_sdl *renderer = create((mote_sdl_options){0});
    test_frame *drawn = square();
    drawn->materials->softness = 8;
    assert_int_equal(red_before_wall(renderer, drawn, 96), 0);
    assert_near(red_before_wall(renderer, drawn, 102), 64, 1);
    assert_int_equal(red_before_wall(renderer, drawn, INFINITY), 255);
    mote_sdl_destroy(renderer);
}

TEST(a_mirror_keeps_the_front_of_a_mesh) {
    mote_sdl *renderer = create((mote_sdl_options){0});
    test_frame *drawn = flat_frame();
    const mote_mesh_vertex corners[] = {{{-1, -1, 0}}, {{1, -1, 0}}, {{0, 1, 0}}};
    mote_material *material = add_model(drawn, {16, 16, 0}, {{8, 0, 0}, {0, 8, 0}, {0, 0, 8}}, 0, RED);
    material->mesh = &(mote_mesh){1, 3, 3, corners, (const uint32_t[]){0, 1, 2}};
    material->culls_back = true;
    for (int side = -1; side <= 1; side += 2) {
        const float view[16] = {(float)side, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -100, 1};
        assert_int_equal(draw(renderer, &drawn->frame, (mote_sdl_target){.view = view}, 1, NULL), MOTE_OK);
        assert_int_equal(colors[16][32 + 16 * side][0], 255);
        assert_int_equal(colors[16][32 - 16 * side][0] + colors[48][32 + 16 * side][0], 0);
    }
    mote_sdl_destroy(renderer);
}

TEST(a_prepared_effect_compiles_nothing_in_a_frame) {
    mote_effect *effect = shaded_effect("type: 'mesh'", "shade: [{type: 'light'}]");
    counting_heap heap = {0};
    mote_sdl *renderer =
        create((mote_sdl_options){.make_shader = count_shader, .allocator = counting_allocator(&heap)});
    assert_int_equal(mote_sdl_prepare(renderer, effect, NULL), MOTE_OK);
    assert_true(shaders_made > 0);
    shaders_made = 0;
    size_t held = heap.live_bytes, calls = heap.calls;

    mote_world *world = mote_world_create(NULL, NULL);
    mote_play(world, effect, NULL);
    mote_lighting lighting = mote_daylight(MOTE_AXES_Y_UP);
    for (; lighting.point_count < 4; lighting.points[lighting.point_count++] = (mote_point_light){.range = 5}) {
        assert_int_equal(mote_world_set_lighting(world, &lighting), MOTE_OK);
        assert_int_equal(draw(renderer, mote_world_draw(world, NULL), (mote_sdl_target){0}, 1, NULL), MOTE_OK);
        assert_int_not_equal(colors[32][32][3], 0);
    }
    assert_int_equal(shaders_made, 0);
    assert_true(heap.calls == calls && heap.live_bytes == held);
    mote_sdl_destroy(renderer);
    mote_world_destroy(world);
    mote_effect_release(effect);
}

TEST(a_texture_that_left_the_cache_comes_back) {
    mote_sdl *renderer = create((mote_sdl_options){.cache_bytes = 1});
    for (int i = 0; i < 4; i++) {
        uint8_t texel[4] = {i % 2 ? 200 : 100, 0, 0, 255};
        mote_texture texture = texture_of(texel, 1, 1, 1, 1);
        test_frame *drawn = square();
        drawn->materials->texture = &texture;
        assert_int_equal(red_before_wall(renderer, drawn, INFINITY), texel[0]);
    }
    mote_sdl_destroy(renderer);
}

TEST(batches_that_cannot_be_drawn_leave_the_others) {
    static uint8_t texels[100000 * 4];
    mote_texture wide = {2, {100000, 1, texels}, 1, 1};
    test_frame *drawn = square();
    drawn->materials->texture = &wide;
    for (int i = 0; i < 2; i++) add_sprite(drawn, .width = 16, .height = 16, .color = {32768, 0, 0, 32768});
    drawn->batches[1].kind = (mote_batch_kind)99;
    mote_sdl *renderer = create((mote_sdl_options){0});
    mote_error error;
    assert_int_equal(draw(renderer, &drawn->frame, (mote_sdl_target){0}, 1, &error), MOTE_ERROR_UNSUPPORTED);
    assert_contains(error.message, "100000 x 1 pixels");
    assert_near(colors[32][32][0], 128, 1);

    drawn = square();
    drawn->batches->gpu_buffer = 1;
    assert_int_equal(draw(renderer, &drawn->frame, (mote_sdl_target){0}, 1, &error), MOTE_ERROR_UNSUPPORTED);
    assert_contains(error.message, "play on the CPU");
    mote_sdl_destroy(renderer);
}

static SDL_GPUShader *refuse_shader(__attribute__((unused)) SDL_GPUDevice *on,
                                    __attribute__((unused)) const SDL_GPUShaderCreateInfo *info) {
    shaders_made++;
    SDL_SetError("no translator");
    return NULL;
}

TEST(a_refused_shader_is_told_and_tried_once) {
    mote_sdl *renderer = create((mote_sdl_options){.make_shader = refuse_shader});
    for (int i = 0; i < 2; i++) {
        mote_error error;
        assert_int_equal(draw(renderer, &square()->frame, (mote_sdl_target){0}, 1, &error), MOTE_ERROR_UNSUPPORTED);
        assert_contains(error.message, i ? "refused earlier" : "no translator");
    }
    assert_int_equal(shaders_made, 1);
    mote_sdl_destroy(renderer);
}

TEST(any_allocation_may_fail) {
    mote_sdl *other = create((mote_sdl_options){0}); /* keeps glslang's tables from being built each time */
    for (size_t fail_at = 1;; fail_at++) {
        counting_heap heap = {.fail_at = fail_at};
        mote_error error = {0};
        mote_sdl *renderer = mote_sdl_create(
            device, &(mote_sdl_options){COLOR_FORMAT, DEPTH_FORMAT, .allocator = counting_allocator(&heap)}, &error);
        mote_status status = renderer ? draw(renderer, &square()->frame, (mote_sdl_target){0}, 1, NULL) : error.status;
        bool failed = heap.calls >= fail_at;
        assert_int_equal(status, failed ? MOTE_ERROR_MEMORY : MOTE_OK);
        if (renderer) assert_int_equal(red_before_wall(renderer, square(), INFINITY), 255);
        mote_sdl_destroy(renderer);
        assert_int_equal(heap.live_bytes, 0);
        if (!failed) break;
    }
    mote_sdl_destroy(other);
}

static void assert_refused(SDL_GPUDevice *on, const mote_sdl_options *options, const char *reason) {
    mote_error error;
    assert_null(mote_sdl_create(on, options, &error));
    assert_contains(error.message, reason);
}

TEST(wrong_calls_are_explained) {
    assert_refused(NULL, &(mote_sdl_options){COLOR_FORMAT}, "device is NULL");
    assert_refused(device, NULL, "color_format");
    assert_refused(device, &(mote_sdl_options){DEPTH_FORMAT}, "color_format");
    assert_refused(device, &(mote_sdl_options){COLOR_FORMAT, COLOR_FORMAT}, "depth_format");
    assert_refused(device, &(mote_sdl_options){COLOR_FORMAT, .sample_count = 4}, "SDL_GPUSampleCount");

    mote_sdl *renderer = create((mote_sdl_options){0});
    SDL_GPUTexture *color =
        SDL_CreateGPUTexture(device, &(SDL_GPUTextureCreateInfo){SDL_GPU_TEXTURETYPE_2D, COLOR_FORMAT,
                                                                 SDL_GPU_TEXTUREUSAGE_COLOR_TARGET, 1, 1, 1, 1});
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(device);
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &(SDL_GPUColorTargetInfo){color}, 1, NULL);
    mote_error error;
    const mote_frame *frame = &square()->frame;
    assert_int_equal(mote_sdl_draw(renderer, commands, pass, frame, &(mote_sdl_target){0}, &error),
                     MOTE_ERROR_ARGUMENT);
    assert_contains(error.message, "width and height");
    assert_int_equal(mote_sdl_draw(renderer, commands, pass, frame, &(mote_sdl_target){1, 1}, &error),
                     MOTE_ERROR_ARGUMENT);
    assert_contains(error.message, "last given to mote_sdl_upload");
    assert_int_equal(mote_sdl_upload(renderer, commands, NULL, &error), MOTE_ERROR_ARGUMENT);
    assert_contains(error.message, "frame is NULL");
    SDL_EndGPURenderPass(pass);
    assert_true(SDL_SubmitGPUCommandBuffer(commands));
    SDL_ReleaseGPUTexture(device, color);
    mote_sdl_destroy(renderer);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scene_hides_and_softens),
        cmocka_unit_test(a_mirror_keeps_the_front_of_a_mesh),
        cmocka_unit_test(a_prepared_effect_compiles_nothing_in_a_frame),
        cmocka_unit_test(a_texture_that_left_the_cache_comes_back),
        cmocka_unit_test(batches_that_cannot_be_drawn_leave_the_others),
        cmocka_unit_test(a_refused_shader_is_told_and_tried_once),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(wrong_calls_are_explained),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
