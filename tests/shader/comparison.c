#include "shader/comparison.h"

#include "mote/preview.h"
#include "shader/looks.h"

#include <stdio.h>

enum { STRAY_STEPS = 8 };

difference difference_of(const mote_image *a, const mote_image *b) {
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

uint8_t pixels[3][WIDTH * HEIGHT * 4];

enum { BY_CPU, BY_GPU, BARE };

/* Linear light goes through a tone map, so that differences above 1 show too. */
static void store(const mote_float_image *light, const mote_image *picture) {
    if (light->is_linear) {
        mote_finisher *finisher = mote_finisher_create(NULL, NULL);
        mote_finish finish = {.tone_map = MOTE_TONE_MAP_AGX};
        assert_int_equal(mote_finish_image(finisher, light, &finish, picture, true, NULL), MOTE_OK);
        mote_finisher_destroy(finisher);
    } else {
        for (int i = 0; i < light->width * light->height * 4; i++)
            picture->pixels[i] = (uint8_t)lroundf(255 * light->pixels[i]);
    }
}

static mote_image picture_by(int way, const mote_frame *frame, mote_raster_scene scene, mote_float_image light) {
    static float floats[WIDTH * HEIGHT * 4];
    for (int i = 0; i < light.width * light.height * 4; i++) floats[i] = i % 4 == 3 ? 0.8F : (float)(i / 4 % 256) / 320;
    light.pixels = floats;
    scene.hard_edges = true;
    mote_error error;
    mote_image picture = {light.width, light.height, pixels[way]};
    mote_raster *cpu = mote_raster_create(NULL, NULL);
    mote_status status = way == BY_GPU ? draw_on_gpu(frame, &light, &scene, &error)
                                       : mote_raster_draw_floats(cpu, way == BARE ? &(mote_frame){frame->view} : frame,
                                                                 &light, &scene, &error);
    mote_raster_destroy(cpu);
    if (status != MOTE_OK) fail_with("%s", error.message);
    store(&light, &picture);
    return picture;
}

/* The renderers must also be ten times nearer to each other than to a picture without the particles, or a sparse effect
 * could go missing within the tolerance. */
bool agree(const char *name, const mote_frame *frame, const mote_raster_scene *scene, mote_float_image form) {
    mote_image by_cpu = picture_by(BY_CPU, frame, *scene, form), by_gpu = picture_by(BY_GPU, frame, *scene, form),
               bare = picture_by(BARE, frame, *scene, form);
    difference apart = difference_of(&by_cpu, &by_gpu), drawn = difference_of(&by_cpu, &bare);
    bool close = apart.mean <= TOLERANCE.mean && apart.strays <= TOLERANCE.strays && 10 * apart.mean < drawn.mean;
    print_message("mean %.3f of %6.2f, strays %.3f%%%s: %s\n", apart.mean, drawn.mean, 100 * apart.strays,
                  close ? "" : ", TOO FAR", name);
    return close;
}

bool effect_agrees(const char *name, mote_effect *effect, mote_float_image form) {
    mote_preview preview = *mote_effect_preview(effect);
    assert_int_equal(mote_preview_complete(&preview, effect, NULL, NULL), MOTE_OK);
    preview.camera.aspect = (float)form.width / (float)form.height;
    mote_world *world = mote_world_create(NULL, NULL);
    mote_player *player = mote_player_create(world, effect, &(mote_player_options){.fps = 30}, NULL);
    assert_int_equal(mote_player_set_camera(player, &preview.camera, true, NULL), MOTE_OK);
    while (mote_player_time(player) != preview.time) {
        assert_int_equal(mote_player_step_toward(player, preview.time, NULL), MOTE_OK);
    }
    mote_player_destroy(player);

    mote_raster_scene scene = {0};
    memcpy(scene.background, preview.background, sizeof scene.background);
    bool close = agree(name, mote_world_draw(world, NULL), &scene, form);
    mote_world_destroy(world);
    mote_effect_release(effect);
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

void every_kind_and_material_agrees(__attribute__((unused)) void **state) {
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
        failures += !agree(name, &drawn->frame, &scenes[scene], (mote_float_image){2 * SIDE, 2 * SIDE});
    }
    assert_int_equal(failures, 0);
}

void a_sheet_may_have_more_cells_than_the_gpu_has_layers(__attribute__((unused)) void **state) {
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
        assert_true(agree("10,000 cells", &drawn->frame, &(mote_raster_scene){0}, (mote_float_image){SIDE, SIDE}));
    }
}

/* Every other case is drawn in linear light. */
static bool look_agrees(int kind, int look) {
    char name[512];
    snprintf(name, sizeof name, "%s, %s", kind_line(kind), look_line(look));
    return effect_agrees(name, shaded_effect(kind_line(kind), look_line(look)),
                         (mote_float_image){160, 120, .is_linear = (kind + look) % 2});
}

void every_look_agrees(__attribute__((unused)) void **state) {
    int failures = 0;
    for (int kind = 0; kind_line(kind); kind++) {
        for (int look = 0; look_line(look); look++) failures += is_tried(kind, look) && !look_agrees(kind, look);
    }
    assert_int_equal(failures, 0);
}
