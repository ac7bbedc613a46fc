/* OpenGL and OpenGL ES draw what the CPU renderer does. docs/opengl.md states these tolerances. */
#include "base/waypoints.h"
#include "offscreen/offscreen.h"
#include "raster/frames.h"

#include <glob.h>
#include <stdio.h>

enum { STRAY_STEPS = 8 };

/* How far apart two pictures are, in steps of 1/255. */
typedef struct {
    double mean;   /* over every channel of every pixel */
    double strays; /* the share of pixels that have a channel more than STRAY_STEPS away */
} difference;

static difference difference_of(const mote_image *a, const mote_image *b) {
    assert_true(a->width == b->width && a->height == b->height);
    size_t count = (size_t)a->width * (size_t)a->height, sum = 0, strays = 0;
    for (size_t at = 0; at < 4 * count; at += 4) {
        bool stray = false;
        for (size_t i = at; i < at + 4; i++) {
            int steps = abs(a->pixels[i] - b->pixels[i]);
            sum += (size_t)steps;
            stray |= steps > STRAY_STEPS;
        }
        strays += stray;
    }
    return (difference){(double)sum / (4.0 * (double)count), (double)strays / (double)count};
}

static const difference TOLERANCE = {.mean = 0.5, .strays = 0.005};

enum { WIDTH = 320, HEIGHT = 180 };

static offscreen_api api;
static offscreen *gl;
static mote_raster *cpu;

static int open_renderers(__attribute__((unused)) void **state) {
    mote_error error;
    cpu = mote_raster_create(NULL, &error);
    gl = offscreen_create(api, &error);
    if (!cpu || !gl) fail_with("%s", error.message);
    return 0;
}

static int close_renderers(__attribute__((unused)) void **state) {
    offscreen_destroy(gl);
    mote_raster_destroy(cpu);
    return 0;
}

/* The renderers must also be ten times nearer to each other than to a picture without the particles, or a sparse
 * effect could go missing within the tolerance. */
static bool agree(const char *name, const mote_frame *frame, const mote_raster_scene *scene, int width, int height) {
    static uint8_t pixels[3][WIDTH * HEIGHT * 4];
    mote_image by_cpu = {width, height, pixels[0]}, by_gl = {width, height, pixels[1]},
               bare = {width, height, pixels[2]};
    for (int i = 0; i < width * height * 4; i++)
        pixels[0][i] = pixels[1][i] = pixels[2][i] = (uint8_t)(i % 4 == 3 ? 200 : i / 4);
    mote_error error;
    if (mote_raster_draw(cpu, frame, &by_cpu, scene, &error) != MOTE_OK ||
        mote_raster_draw(cpu, &(mote_frame){frame->view}, &bare, scene, &error) != MOTE_OK ||
        offscreen_draw(gl, frame, &by_gl, scene, &error) != MOTE_OK) {
        fail_with("%s: %s", name, error.message);
    }
    difference apart = difference_of(&by_cpu, &by_gl), drawn = difference_of(&by_cpu, &bare);
    bool close = apart.mean <= TOLERANCE.mean && apart.strays <= TOLERANCE.strays && 10 * apart.mean < drawn.mean;
    print_message("%-28s mean %.3f of %6.2f, strays %.3f%%%s\n", name, apart.mean, drawn.mean, 100 * apart.strays,
                  close ? "" : "   TOO FAR");
    return close;
}

/* Random records break two promises of <mote/frame.h>: that cells exist, and that a model's axes are perpendicular. */
static void make_valid(test_frame *drawn, const mote_batch *batch) {
    const mote_material *material = batch->material;
    for (int i = 0; i < batch->count; i++) {
        char *record = (char *)drawn->records + batch->offset + (size_t)i * batch->stride;
        uint16_t *cell =
            (uint16_t *)(record + (batch->kind == MOTE_BATCH_STRIPS ? batch->stride / 2 : batch->stride)) - 1;
        if (material->cell_scale == 1) *cell %= material->texture->columns * material->texture->rows;
        if (batch->kind != MOTE_BATCH_MESHES) continue;
        float(*axes)[3] = ((mote_model *)record)->axes, x = 3 * axes[0][0], z = 3 * axes[0][2], y = 3 * axes[1][1];
        memcpy(axes, (float[3][3]){{x, 0, z}, {0, y, 0}, {-z, 0, x}}, sizeof(float[3][3]));
    }
}

TEST(every_kind_and_material_agrees) {
    static const char *const kinds[] = {"sprites", "points", "quads", "lines", "meshes", "strips"};
    static float depths[2 * SIDE * 2 * SIDE];
    for (int i = 0; i < 2 * SIDE * 2 * SIDE; i++) depths[i] = i % 3 ? (float)(60 + i % (2 * SIDE)) : INFINITY;
    const mote_raster_scene scenes[] = {
        {.background = {{0.1f, 0.2f, 0.6f}, {0.7f, 0.5f, 0.1f}}},
        {.background = {{0.5f, 0.5f, 0.5f}}, .depth = depths},
        {MOTE_BACKDROP_TRANSPARENT, .premultiplied = true},
        {MOTE_BACKDROP_IMAGE},
    };
    int failures = 0;
    for (int trial = 0; trial < 8 * 6; trial++) {
        int kind = trial % 6, scene = trial / 6 % 4, count = 0;
        test_frame *drawn = trial < 4 * 6 ? flat_frame() : perspective_frame();
        add_random_batches(drawn, (uint32_t)trial);
        for (int i = kind; i < drawn->frame.batch_count; i += 6) {
            make_valid(drawn, &drawn->batches[i]);
            drawn->batches[count++] = drawn->batches[i];
        }
        drawn->frame.batch_count = count;
        char name[64];
        snprintf(name, sizeof name, "%s, %s, scene %d", kinds[kind], drawn->frame.view.parallel ? "flat" : "deep",
                 scene);
        failures += !agree(name, &drawn->frame, &scenes[scene], 2 * SIDE, 2 * SIDE);
    }
    assert_int_equal(failures, 0);
}

static bool effect_agrees(const char *path) {
    mote_error error;
    mote_effect *effect = mote_effect_load(path, NULL, &error);
    if (!effect) fail_with("%s", error.message);
    mote_preview preview = *mote_effect_preview(effect);
    assert_int_equal(mote_preview_complete(&preview, effect, NULL, NULL), MOTE_OK);
    mote_world *world = mote_world_create(NULL, NULL);
    mote_world_set_camera(world, &preview.camera);

    mote_transform place = {0};
    path_position(&preview, 0, place.position);
    mote_play_options options = {0};
    memcpy(options.position, place.position, sizeof place.position);
    mote_instance instance = mote_play(world, effect, &options);
    int steps = (int)ceil(30 * preview.time);
    for (int step = 1; step <= steps; step++) {
        path_position(&preview, preview.time * step / steps, place.position);
        mote_move(world, instance, &place);
        mote_world_step(world, preview.time / steps);
    }

    mote_raster_scene scene = {0};
    memcpy(scene.background, preview.background, sizeof scene.background);
    bool close = agree(strrchr(path, '/') + 1, mote_world_draw(world, NULL), &scene, WIDTH, HEIGHT);
    mote_world_destroy(world);
    mote_effect_release(effect);
    return close;
}

TEST(every_bundled_effect_agrees) {
    glob_t found;
    assert_int_equal(glob(MOTE_SOURCE_DIR "/effects/*.mote.json", 0, NULL, &found), 0);
    int failures = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) failures += !effect_agrees(found.gl_pathv[i]);
    globfree(&found);
    assert_int_equal(failures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_and_material_agrees),
        cmocka_unit_test(every_bundled_effect_agrees),
    };
    int failures = cmocka_run_group_tests_name("OpenGL", tests, open_renderers, close_renderers);
    api = OFFSCREEN_ES;
    return failures + cmocka_run_group_tests_name("OpenGL ES", tests, open_renderers, close_renderers);
}
