/* The renderer for SDL 3 draws what the CPU renderer does. */
#include "device.h"
#include "shader/comparison.h"

/* sRGB is blended in 16-bit fractions, which are held to 1 after each blend as the CPU renderer's are. */
static const SDL_GPUTextureFormat formats[] = {SDL_GPU_TEXTUREFORMAT_R16G16B16A16_UNORM,
                                               SDL_GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT};

static mote_sdl *renderers[2]; /* for sRGB, and for linear light */

static int open_renderers(void **state) {
    open_device(state);
    for (int linear = 0; linear < 2; linear++) {
        mote_error error;
        mote_sdl_options options = {formats[linear], DEPTH_FORMAT, .linear = linear, .reversed_depth = true};
        renderers[linear] = mote_sdl_create(device, &options, &error);
        if (!renderers[linear]) fail_with("%s", error.message);
    }
    return 0;
}

static int close_renderers(void **state) {
    for (int linear = 0; linear < 2; linear++) mote_sdl_destroy(renderers[linear]);
    return close_device(state);
}

static float reversed_depth(const mote_view *view, float distance) {
    if (view->parallel) return fmaxf((view->far_plane - distance) / (view->far_plane - view->near_plane), 0);
    return fmaxf((1 / distance - 1 / view->far_plane) / (1 / view->near_plane - 1 / view->far_plane), 0);
}

mote_status draw_on_gpu(const mote_frame *frame, const mote_float_image *image, const mote_raster_scene *scene,
                        mote_error *error) {
    static float depths[WIDTH * HEIGHT];
    static uint16_t fractions[WIDTH * HEIGHT * 4];
    mote_frame shown = *frame;
    if (shown.view.parallel) shown.view.far_plane = fminf(shown.view.far_plane, 512); /* for precise depths */
    int count = image->width * image->height;
    for (int i = 0; i < count; i++) depths[i] = scene->depth ? reversed_depth(&shown.view, scene->depth[i]) : 0;

    mote_raster *cpu = mote_raster_create(NULL, NULL); /* for the backdrop alone */
    assert_int_equal(mote_raster_draw_floats(cpu, &(mote_frame){frame->view}, image, scene, NULL), MOTE_OK);
    mote_raster_destroy(cpu);

    bool linear = image->is_linear;
    for (int i = 0; i < 4 * count && !linear; i++) fractions[i] = (uint16_t)lroundf(image->pixels[i] * 65535);
    canvas picture = {image->width, image->height, formats[linear], linear ? (void *)image->pixels : fractions, depths};
    mote_status status = draw_over(renderers[linear], &shown, (mote_sdl_target){0}, &picture, error);
    for (int i = 0; i < 4 * count && !linear; i++) image->pixels[i] = (float)fractions[i] / 65535;
    return status;
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_and_material_agrees),
        cmocka_unit_test(a_sheet_may_have_more_cells_than_the_gpu_has_layers),
        cmocka_unit_test(every_look_agrees),
    };
    return cmocka_run_group_tests(tests, open_renderers, close_renderers);
}
