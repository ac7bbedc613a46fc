/* Fields of vectors, their files, and assets that a host binds by name. */
#include "core/scene.h"

#include <string.h>

#define WIND "2,1,1,%0A-10,-10,-10,%0A10,10,10,%0A0,2,0,%0A0,6,0,%0A"

static void bind(const mote_bound_asset *asset) {
    scene.effect_options = (mote_effect_options){.assets = asset, .asset_count = 1};
}

/* The acceleration at a place. */
static particle push_at(const char *place, const char *keys) {
    particle p = one_after(1.0 / 1024, 1024,
                           text("init: [{type: 'position', zone: {type: 'point', center: %s}}],"
                                "update: [{type: 'field', %s}]",
                                place, keys));
    for (int k = 0; k < 3; k++) p.velocity[k] *= 1024;
    return p;
}

static void vectors_sit_in_the_middles_of_their_cells(void **state) {
    (void)state;
    static const double pushes[][2] = {{-10.1, 0}, {-9.9, 1}, {-5, 1}, {0, 2}, {2.5, 2.5}, {9.9, 3}, {10.1, 0}};
    for (int i = 0; i < LENGTH(pushes); i++) {
        particle p = push_at(text("[%g, 3, -4]", pushes[i][0]), "grid: 'data:," WIND "', strength: 0.5");
        assert_vector(p.velocity, 0, pushes[i][1], 0, 1e-4);
    }
}

static void a_field_is_trilinear_and_can_be_moved_turned_and_resized(void **state) {
    (void)state;
    float values[4][3][2][3];
    for (int i = 0; i < 24; i++) {
        int x = i % 2, y = i / 2 % 3, z = i / 6;
        memcpy(values[z][y][x], (float[]){(float)(x + 10 * y + 100 * z), (float)(x * y * z), 1}, sizeof(float[3]));
    }
    bind(&(mote_bound_asset){"wind",
                             .grid = &(mote_grid){{2, 3, 4}, 3, ***values, {-0.5F, -0.5F, -0.5F}, {1.5F, 2.5F, 3.5F}}});
    assert_vector(push_at("[0.25, 1.5, 2.75]", "grid: 'wind'").velocity, 290.25, 1.03125, 1, 1e-3);
    const char *placed = "grid: 'wind', center: [7, 0, 0], rotation: [0, 0, 90], scale: [4, 2, 1]";
    assert_vector(push_at("[4, 1, 2.75]", placed).velocity, -1.03125, 290.25, 1, 1e-3);
    assert_vector(push_at("0", "grid: 'wind', scale: 0").velocity, 0, 0, 0, 0);
}

static void a_file_may_be_saved_in_other_ways(void **state) {
    (void)state;
    static const char *const files[] = {
        "%EF%BB%BF2, 1, 1%0D%0A-10, -10, -10%0D%0A10, 10, 10%0D%0A%0D%0A0, 2, 0%0D%0A0, 6, 0",
        "2.000000;1;1;;%0D-1e1;-10;-10;;%0D+10;10;10;;%0D%220%22;2.;-0;;%0D.0;6;0;;",
    };
    for (int i = 0; i < LENGTH(files); i++)
        assert_near(push_at("0", text("grid: 'data:,%s'", files[i])).velocity[1], 4, 1e-4);
}

static void assert_refused(const char *keys, const char *cause) {
    const char *message = emitter_refusal(text("emit: {rate: 1}, %s", keys));
    if (!strstr(message, cause)) fail_with("%s: %s", keys, message);
}

static void a_damaged_or_oversized_file_is_refused(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"", "found the end of the file"},
        {"v 1 2 3", "line 1 of the data: URI: expected a whole number of cells"},
        {"1.5,1,1", "a whole number of cells"},
        {"0,1,1,0,0,0,1,1,1", "too many cells, or none"},
        {"4000,4000,4000,0,0,0,1,1,1,0,0,0", "at most 16777216 in all"},
        {"256,256,256,0,0,0,1,1,1,0,0,0", "50331648 numbers should follow its corners, but 3 do"},
        {"1,1,1,0,0,0,1,1,1,0,5,0,0", "decimal comma"},
        {"1,1,1,0,2,0,1,1,1,0,0,0", "wrong along y"},
        {"1,1,1%0A0,0,0%0D%0A1,1,1%0D0,nan,0", "line 4 of the data: URI: expected a number"},
        {"1,1,1,0,0,0,1,1,1,0,1e30,0", "within 1e15"},
    };
    for (int i = 0; i < LENGTH(files); i++)
        assert_refused(text("update: [{type: 'field', grid: 'data:,%s'}]", files[i][0]), files[i][1]);
    assert_refused("update: [{type: 'field', grid: 'builtin:wind'}]", "no built-in grid");
}

static void bound_textures_and_meshes_are_copied(void **state) {
    (void)state;
    uint8_t pixels[] = {10, 20, 30, 255, 40, 50, 60, 255};
    mote_mesh_vertex vertices[] = {{{0, 0, 0}}, {{2, 0, 0}}, {{0, 2, 0}}};
    const mote_bound_asset assets[] = {
        {"art/skin.png", .image = &(mote_image){2, 1, pixels}},
        {"hull", .mesh = &(mote_mesh){0, 3, 3, vertices, (uint32_t[]){0, 1, 2}}},
    };
    scene.effect_options = (mote_effect_options){.assets = assets, .asset_count = 2};
    play_emitter("emit: {bursts: [{time: 0, count: 1}]}, draw: {type: 'mesh', mesh: 'hull', texture: 'art/skin.png'}");
    memset(pixels, 0, sizeof pixels);
    memset(vertices, 0, sizeof vertices);
    const mote_material *material = mote_world_draw(scene.world, NULL)->batches[0].material;
    assert_int_equal(material->texture->image.pixels[4], 40);
    assert_int_equal(material->mesh->index_count, 3);
    assert_vector(material->mesh->vertices[1].position, 2, 0, 0, 0);
    assert_vector(material->mesh->vertices[1].normal, 0, 0, 1, 0);
}

static void a_wrong_binding_is_refused(void **state) {
    (void)state;
    const mote_mesh_vertex vertices[3] = {0};
    bind(&(mote_bound_asset){"it", .mesh = &(mote_mesh){0, 3, 3, vertices, (uint32_t[]){0, 1, 3}}});
    assert_refused("draw: {type: 'mesh', mesh: 'it'}", "bound to \"it\" must be a mesh with");
    assert_refused("draw: {texture: 'it'}", "must be an image");
    assert_refused("update: [{type: 'field', grid: 'it'}]", "a grid with 3 components");
    bind(&(mote_bound_asset){"it", .grid = &(mote_grid){{1, 1, 1}, 3, (float[]){0, NAN, 0}, .high = {1, 1, 1}}});
    assert_refused("update: [{type: 'field', grid: 'it'}]", "finite");
    bind(&(mote_bound_asset){"it", .grid = &(mote_grid){{20000, 1, 1}, 1, (float[]){0}}});
    assert_refused("update: [{type: 'collide', shape: {type: 'heightfield', image: 'it', size: 1}}]",
                   "from 1 to 16384");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(vectors_sit_in_the_middles_of_their_cells), CASE(a_field_is_trilinear_and_can_be_moved_turned_and_resized),
        CASE(a_file_may_be_saved_in_other_ways),         CASE(a_damaged_or_oversized_file_is_refused),
        CASE(bound_textures_and_meshes_are_copied),      CASE(a_wrong_binding_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
