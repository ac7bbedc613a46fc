/* Terrains, bodies and shelter give on the GPU what they give on the CPU. */
#include "mote/module.h"
#include "twins.h"

#define SPRAY(keys)                                                                                                    \
    "{" keys "emit: {rate: 600}, init: [{type: 'position', zone: {type: 'box', center: [0, 2, 0], size: [6, 1, 6]}},"  \
    "{type: 'velocity', value: {min: -8, max: 8}}, {type: 'radius', value: {choose: [0, 0.05]}}],"                     \
    "update: [{type: 'accelerate', value: [0, -20, 0]},"

enum { COLUMNS = 40, ROWS = 30, TRIANGLES = 600 };

static float heights[COLUMNS * ROWS], soup[TRIANGLES * 9];

static int make_ground(void **state) {
    (void)state;
    for (uint32_t i = 0; i < COLUMNS * ROWS; i++)
        heights[i] = sinf(0.3F * (float)(i % COLUMNS)) + 0.1F * mote_random(i, 0);
    for (uint32_t i = 0; i < TRIANGLES * 9; i++) soup[i] = 8 * mote_random(i / 9, i % 3) + mote_random(i, 9) - 4.5F;
    return 0;
}

static void set_body(int id, mote_body body) {
    EACH_SIDE(side) assert_int_equal(mote_world_set_body(twins.worlds[side], id, &body), MOTE_OK);
}

static void set_scene(void) {
    set_body(1, (mote_body){.positions = soup, .vertex_count = 3 * TRIANGLES});
    set_body(4, (mote_body){.heights = heights, COLUMNS, ROWS, 14, 12, {{0, -1, 0}, {0.05F, 0.3F, 0, 1}}});
}

TEST(height_fields_and_meshes_stop_particles) {
    twins.strays = 0.01;
    twins.effect_options.assets = &(mote_bound_asset){"hills", .grid = &(mote_grid){{COLUMNS, ROWS, 1}, 1, heights}};
    twins.effect_options.asset_count = 1;
    play_twins(SPRAY(
        "") "{type: 'collide', shape: {type: 'heightfield', image: 'hills', size: [14, 0.5, 12]}, bounce: 0.2},"
            "{type: 'collide', shape: {type: 'mesh', mesh: 'builtin:globe', scale: [9, 12, 9], rotation: 'time * 30'}}]}");
    compare_after(1, 30);
}

TEST(particles_slide_over_a_wide_and_gentle_map) {
    enum { WIDE = 300 };
    static float hills[WIDE * ROWS];
    for (uint32_t i = 0; i < WIDE * ROWS; i++)
        hills[i] = 0.5F * sinf(0.03F * (float)(i % WIDE)) + 1e-4F * mote_random(i, 0);
    twins.strays = 0.01;
    play_twins(SPRAY("") "{type: 'collide', shape: {type: 'host'}, bounce: 0}]}");
    set_body(0, (mote_body){.heights = hills, WIDE, ROWS, 20, 12});
    compare_after(1, 60);
}

TEST(bodies_stop_push_and_shelter_particles) {
    twins.strays = 0.01;
    play_twins(SPRAY("") "{type: 'collide', shape: {type: 'host'}, friction: 0.1}, {type: 'shelter'}]}," SPRAY(
        "space: 'local',") "{type: 'collide', shape: {type: 'host'}}]}");
    set_scene();
    for (int i = 1; i <= 15; i++) {
        EACH_SIDE(side) mote_world_move_body(twins.worlds[side], 1, &(mote_transform){{0, 0.05 * i, 0}});
        ON_BOTH(mote_move, &(mote_transform){{0.02 * i, 0, 0}, {0, 0.01F * (float)i, 0, 1}});
        run_twins(0.05, 20);
    }
    compare_after(0, 60);
    EACH_SIDE(side) mote_world_set_body(twins.worlds[side], 1, NULL);
    compare_after(0.1, 60);
}

TEST(the_sheltered_have_no_children) {
    play_twins("{name: 'rain', emit: {rate: 900}, init: [{type: 'position', zone: {type: 'box', size: 8}},"
               "  {type: 'life', value: 0.1}], update: [{type: 'shelter'}]},"
               "{name: 'marks', emit: {events: [{of: 'rain', on: 'death'}]}}");
    set_scene();
    compare_after(0.6, 30);
    assert_in_range(mote_count_particles(twins.worlds[ON_GPU], twins.ids[ON_GPU], "marks"), 50, 350);
}

TEST(births_follow_a_body_that_moves) {
    for (int embedded = 0; embedded < 2; embedded++) {
        finish_twins(NULL);
        twins.is_embedded = embedded, twins.strays = 0.01;
        play_twins(
            "{emit: {rate: 600}, init: [{type: 'position', zone: {type: 'body', id: {choose: [1, 2, 3]}, speed: 1, inherit: 0.5}}]},"
            "{emit: {rate: 600}, init: [{type: 'position', zone: {type: 'body', id: 'p', lift: 0.1}}]},"
            "{emit: {rate: 100}, update: [{type: 'seek', zone: {type: 'body', id: 2}, stiffness: 9, damping: 6}]}");
        for (int i = 0; i < 5; i++) {
            const float bent[] = {0, 0, 0, 1, 0.1F * (float)i, 0, 0, 0, 1}, normals[] = {0, 1, 0, 1, 0, 0, 0, 0, 1};
            set_body(1, (mote_body){soup, .vertex_count = 3 * TRIANGLES, .transform = {{0.1 * i}, .scale = -2}});
            set_body(2, (mote_body){bent, normals, .vertex_count = 3, .is_passable = true});
            run_twins(0.1, 10);
        }
        compare_after(0, 60);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(height_fields_and_meshes_stop_particles), CASE(particles_slide_over_a_wide_and_gentle_map),
        CASE(bodies_stop_push_and_shelter_particles),  CASE(the_sheltered_have_no_children),
        CASE(births_follow_a_body_that_moves),
    };
    return cmocka_run_group_tests(tests, make_ground, NULL);
}
