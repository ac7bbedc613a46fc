/* OpenGL and OpenGL ES draw what the CPU renderer does. */
#include "mote/preview.h"
#include "offscreen/offscreen.h"
#include "shader/comparison.h"

#include <glob.h>
#include <stdio.h>

static offscreen_api api;
static offscreen *gl;

static int open_renderer(__attribute__((unused)) void **state) {
    mote_error error;
    gl = offscreen_create(api, &error);
    if (!gl) fail_with("%s", error.message);
    return 0;
}

static int close_renderer(__attribute__((unused)) void **state) {
    offscreen_destroy(gl);
    return 0;
}

mote_status draw_on_gpu(const mote_frame *frame, const mote_float_image *image, const mote_raster_scene *scene,
                        mote_error *error) {
    return offscreen_draw_floats(gl, frame, image, scene, false, error);
}

TEST(bytes_are_loaded_and_stored_as_the_cpu_renderer_does) {
    mote_raster *cpu = mote_raster_create(NULL, NULL);
    const mote_frame *frame = &smoke_and_sparks(false)->frame;
    for (int premultiplied = 0; premultiplied < 2; premultiplied++) {
        for (int i = 0; i < SIDE * SIDE * 4; i++)
            pixels[0][i] = pixels[1][i] = (uint8_t)(i % 4 == 3 ? 200 : i / 4 % 200);
        mote_raster_scene scene = {MOTE_BACKDROP_IMAGE, .premultiplied = premultiplied};
        mote_image by_cpu = {SIDE, SIDE, pixels[0]}, by_gl = {SIDE, SIDE, pixels[1]};
        assert_int_equal(mote_raster_draw(cpu, frame, &by_cpu, &scene, NULL), MOTE_OK);
        assert_int_equal(offscreen_draw(gl, frame, &by_gl, &scene, NULL), MOTE_OK);
        assert_near(difference_of(&by_cpu, &by_gl).mean, 0, 0.2);
    }
    mote_raster_destroy(cpu);
}

TEST(a_mesh_with_no_depth_is_shaded_by_its_face) {
    test_frame *drawn = perspective_frame();
    add_model(drawn, {0, 0, 0}, {{20, 0, 34.641F}, {0, 40, 0}}, 0, WHITE)->shading = 0.8F;
    assert_true(agree("flat mesh", &drawn->frame, &(mote_raster_scene){0}, (mote_float_image){SIDE, SIDE}));
    for (int by_gl = 0; by_gl < 2; by_gl++) assert_near(pixels[by_gl][4 * (32 * SIDE + 32)], 153, 1);
}

TEST(a_strip_has_the_same_joins_and_keeps_its_width) {
    mote_strip_point zigzag[5];
    for (int i = 0; i < 5; i++) {
        zigzag[i] = (mote_strip_point){{(float)(12 * i - 24), i % 2 ? 24 : -24}, 0, 4, WHITE, i < 4};
    }
    test_frame *drawn = flat_frame();
    add_batch(drawn, MOTE_BATCH_STRIPS, zigzag, 5);
    assert_true(agree("zigzag", &drawn->frame, &(mote_raster_scene){0}, (mote_float_image){SIDE, SIDE}));
    for (int by_gl = 0; by_gl < 2; by_gl++) {
        double covered = 0;
        for (int x = 0; x < SIDE; x++) covered += pixels[by_gl][(size_t)4 * (32 * SIDE + x)] / 255.0;
        assert_near(covered, 4 * 4 * hypot(12, 48) / 48, 0.2);
    }
}

/* Draws with both renderers. After a call that `keeps` their pictures, each must draw the same again. */
static void assert_alike(const char *name, const mote_frame *frame, bool keeps, difference allowed) {
    static uint8_t kept[2][sizeof *pixels];
    assert_true(
        agree(name, frame, &(mote_raster_scene){.background = {{0.1F, 0, 0.2F}}}, (mote_float_image){HEIGHT, HEIGHT}));
    if (keeps) memcpy(kept, pixels, sizeof kept);
    for (int by_gl = 0; by_gl < 2; by_gl++) {
        difference apart =
            difference_of(&(mote_image){HEIGHT, HEIGHT, pixels[by_gl]}, &(mote_image){HEIGHT, HEIGHT, kept[by_gl]});
        if (apart.mean > allowed.mean || apart.strays > allowed.strays) {
            fail_with("%s: mean %g, strays %g", name, apart.mean, apart.strays);
        }
    }
}

TEST(quads_with_weights_look_as_separate_batches_do) {
    assert_alike("separate", &smoke_and_sparks(false)->frame, true, (difference){0, 0});
    assert_alike("merged", &smoke_and_sparks(true)->frame, false, (difference){0.02, 0});
}

/* A ring as an OBJ file in a data: URI, wound either way. */
static const char *ring_uri(bool inside_out) {
    enum { AROUND = 16, ACROSS = 8 };
    static char text[16384];
    char *end = text + sprintf(text, "data:,");
    for (int i = 0; i < AROUND * ACROSS; i++) {
        int step = i / ACROSS;
        double around = step * 2 * M_PI / AROUND, across = i * 2 * M_PI / ACROSS, radius = 0.4 + 0.15 * cos(across);
        end += sprintf(end, "v %.4f %.4f %.4f%%0A", radius * cos(around), radius * sin(around), 0.15 * sin(across));
    }
    for (int i = 0; i < AROUND * ACROSS; i++) {
        int beside = i - i % ACROSS + (i + 1) % ACROSS, ahead = (i + ACROSS) % (AROUND * ACROSS);
        end += sprintf(end, "f %d %d %d %d%%0A", i + 1, (inside_out ? beside : ahead) + 1,
                       (beside + ACROSS) % (AROUND * ACROSS) + 1, (inside_out ? ahead : beside) + 1);
    }
    return text;
}

TEST(a_blended_mesh_looks_as_an_opaque_one_does) {
    static const char *const names[] = {"builtin:cube", "builtin:sphere", "builtin:quad", "ring", "inside-out ring"};
    static char text[20000];
    for (int trial = 0; trial < 5 * 3 * 2; trial++) {
        int mesh = trial / 6, turn = trial / 2 % 3, opaque = trial % 2 == 0;
        (void)snprintf(
            text, sizeof text,
            "{mote: 1, emitters: [{emit: {bursts: [{time: 0, count: 1}]},"
            " init: [{type: 'rotation', value: [%d, 25, 0]}], draw: {type: 'mesh', mesh: '%s', blend: '%s'}}]}",
            30 + 85 * turn, mesh < 3 ? names[mesh] : ring_uri(mesh == 4), opaque ? "opaque" : "alpha");
        mote_error error;
        mote_effect *effect = mote_effect_parse(text, NULL, &error);
        if (!effect) fail_with("%s", error.message);
        mote_world *world = mote_world_create(NULL, NULL);
        mote_play(world, effect, NULL);
        mote_camera camera = {.position = {0, 0, 2.5}, .fov = 40, .aspect = 1};
        assert_alike(names[mesh], mote_world_draw(world, &camera), opaque, (difference){0.02, 0.0005});
        mote_world_destroy(world);
        mote_effect_release(effect);
    }
}

TEST(every_bundled_effect_agrees) {
    glob_t found;
    assert_int_equal(glob(MOTE_SOURCE_DIR "/effects/*.mote.json", 0, NULL, &found), 0);
    int failures = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        mote_error error;
        mote_effect *effect = mote_effect_load(found.gl_pathv[i], NULL, &error);
        if (!effect) fail_with("%s", error.message);
        bool is_linear = mote_effect_preview(effect)->finish != NULL;
        failures += !effect_agrees(strrchr(found.gl_pathv[i], '/') + 1, effect,
                                   (mote_float_image){WIDTH, HEIGHT, .is_linear = is_linear});
    }
    globfree(&found);
    assert_int_equal(failures, 0);
}

int main(int count, char **arguments) {
    /* Or llvmpipe rounds each filtered texel to 8 bits, which a high intensity in linear light magnifies, and spends
     * longer optimising each shader than running it. */
    setenv("GALLIVM_PERF", "no_aos_sampling,nopt", true);
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_and_material_agrees),
        cmocka_unit_test(every_look_agrees),
        cmocka_unit_test(bytes_are_loaded_and_stored_as_the_cpu_renderer_does),
        cmocka_unit_test(a_mesh_with_no_depth_is_shaded_by_its_face),
        cmocka_unit_test(a_strip_has_the_same_joins_and_keeps_its_width),
        cmocka_unit_test(a_sheet_may_have_more_cells_than_the_gpu_has_layers),
        cmocka_unit_test(quads_with_weights_look_as_separate_batches_do),
        cmocka_unit_test(a_blended_mesh_looks_as_an_opaque_one_does),
        cmocka_unit_test(every_bundled_effect_agrees),
    };
    int failures = cmocka_run_group_tests_name("OpenGL", tests, open_renderer, close_renderer);
    api = OFFSCREEN_ES;
    return failures + cmocka_run_group_tests_name("OpenGL ES", tests, open_renderer, close_renderer);
}
