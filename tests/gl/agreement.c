/* OpenGL and OpenGL ES draw what the CPU renderer does. docs/opengl.md states these tolerances. */
#include "mote/preview.h"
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
static uint8_t pixels[3][WIDTH * HEIGHT * 4]; /* by the CPU, by OpenGL, and with no particles */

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
    mote_image by_cpu = {width, height, pixels[0]}, by_gl = {width, height, pixels[1]},
               bare = {width, height, pixels[2]};
    for (int i = 0; i < width * height * 4; i++)
        pixels[0][i] = pixels[1][i] = pixels[2][i] = (uint8_t)(i % 4 == 3 ? 200 : i / 4);
    mote_raster_scene one_sample = *scene;
    one_sample.hard_edges = true;
    scene = &one_sample;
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
        uint16_t *cell = (uint16_t *)(record + batch->stride) - 1;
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

TEST(a_mesh_with_no_depth_is_shaded_by_its_face) {
    test_frame *drawn = perspective_frame();
    add_model(drawn, {0, 0, 0}, {{20, 0, 34.641F}, {0, 40, 0}}, 0, WHITE)->shading = 0.8F;
    assert_true(agree("flat mesh", &drawn->frame, &(mote_raster_scene){0}, SIDE, SIDE));
    for (int by_gl = 0; by_gl < 2; by_gl++) assert_near(pixels[by_gl][4 * (32 * SIDE + 32)], 153, 1);
}

TEST(a_strip_has_the_same_joins_and_keeps_its_width) {
    mote_strip_point zigzag[5];
    for (int i = 0; i < 5; i++) {
        zigzag[i] = (mote_strip_point){{(float)(12 * i - 24), i % 2 ? 24 : -24}, 0, 4, WHITE, i < 4};
    }
    test_frame *drawn = flat_frame();
    add_batch(drawn, MOTE_BATCH_STRIPS, zigzag, 5);
    assert_true(agree("zigzag", &drawn->frame, &(mote_raster_scene){0}, SIDE, SIDE));
    for (int by_gl = 0; by_gl < 2; by_gl++) {
        double covered = 0;
        for (int x = 0; x < SIDE; x++) covered += pixels[by_gl][(size_t)4 * (32 * SIDE + x)] / 255.0;
        assert_near(covered, 4 * 4 * hypot(12, 48) / 48, 0.2);
    }
}

TEST(a_sheet_may_have_more_cells_than_the_gpu_has_layers) {
    enum { CELLS = 100, CELL_WIDTH = 7, CELL_HEIGHT = 5 };
    static uint8_t texels[CELLS * CELL_WIDTH * CELLS * CELL_HEIGHT * 4];
    uint32_t seed = 1;
    for (size_t i = 0; i < sizeof texels; i++) texels[i] = (uint8_t)random_between(&seed, 0, 256);
    mote_texture sheet = texture_of(texels, CELLS * CELL_WIDTH, CELLS * CELL_HEIGHT, CELLS, CELLS);
    for (int trial = 0; trial < 3; trial++) {
        mote_sprite sprites[64];
        for (int i = 0; i < 64; i++) {
            float side = (float)(1 + i % 7), x = (float)(i % 8 * 8 - 28), y = (float)((i & ~7) - 28);
            sprites[i] = (mote_sprite){{x + 0.237F, y + 0.361F}, side, side, WHITE, 0, (uint16_t)(9999 - 157 * i)};
        }
        test_frame *drawn = flat_frame();
        mote_material *material = add_batch(drawn, MOTE_BATCH_SPRITES, sprites, 64);
        material->texture = &sheet, material->frames = CELLS * CELLS;
        material->nearest = trial == 1, material->cell_scale = trial == 2 ? 0.25F : 1;
        assert_true(agree("10,000 cells", &drawn->frame, &(mote_raster_scene){0}, SIDE, SIDE));
    }
}

/* Draws with both renderers. After a call that `keeps` their pictures, each must draw the same again. */
static void assert_alike(const char *name, const mote_frame *frame, bool keeps, difference allowed) {
    static uint8_t kept[2][sizeof *pixels];
    assert_true(agree(name, frame, &(mote_raster_scene){.background = {{0.1F, 0, 0.2F}}}, HEIGHT, HEIGHT));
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

static bool effect_agrees(const char *path) {
    mote_error error;
    mote_effect *effect = mote_effect_load(path, NULL, &error);
    if (!effect) fail_with("%s", error.message);
    mote_preview preview = *mote_effect_preview(effect);
    assert_int_equal(mote_preview_complete(&preview, effect, NULL, NULL), MOTE_OK);
    mote_world *world = mote_world_create(NULL, NULL);
    mote_player *player = mote_player_create(world, effect, &(mote_player_options){.fps = 30}, NULL);
    assert_int_equal(mote_player_set_camera(player, &preview.camera, true, NULL), MOTE_OK);
    while (mote_player_time(player) != preview.time) {
        assert_int_equal(mote_player_step_toward(player, preview.time, NULL), MOTE_OK);
    }
    mote_player_destroy(player);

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

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_and_material_agrees),
        cmocka_unit_test(a_mesh_with_no_depth_is_shaded_by_its_face),
        cmocka_unit_test(a_strip_has_the_same_joins_and_keeps_its_width),
        cmocka_unit_test(a_sheet_may_have_more_cells_than_the_gpu_has_layers),
        cmocka_unit_test(quads_with_weights_look_as_separate_batches_do),
        cmocka_unit_test(a_blended_mesh_looks_as_an_opaque_one_does),
        cmocka_unit_test(every_bundled_effect_agrees),
    };
    int failures = cmocka_run_group_tests_name("OpenGL", tests, open_renderers, close_renderers);
    api = OFFSCREEN_ES;
    return failures + cmocka_run_group_tests_name("OpenGL ES", tests, open_renderers, close_renderers);
}
