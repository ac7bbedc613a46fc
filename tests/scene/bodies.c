/* Setting and moving a world's bodies, and particles that hit them. */
#include "bodies.h"

#include <stdlib.h>
#include <string.h>

TEST(drops_land_on_the_highest_body) {
    EACH_FRAME_RATE(fps) {
        play_emitter(DROPS(300, 20, 100) "update: [" STICK "]");
        roof_at(7, 3);
        set_body(2, (mote_body){.heights = (float[]){0, 2}, 2, 1, 20, 20});
        run(1, fps);
        look(NULL);
        assert_all(fabsf(p->position[1] - (p->position[0] > 0 ? 3 : 1 + p->position[0] / 10)) < 1e-3);
    }
}

TEST(bodies_move_and_go_while_it_plays) {
    play_emitter(DROPS(100, 5, 0) "update: [{type: 'accelerate', value: [0, -10, 0]}," STICK "]");
    set_body(0, quad_body(half_roof, -25, 3, 0));
    set_body(1, quad_body(half_roof, -25, -1, 0));
    run(1, 60);
    look(NULL);
    assert_all(fabsf(p->position[1] - 3) < 1e-3);
    assert_int_equal(mote_world_move_body(scene.world, 0, &(mote_transform){{-25, 1, 0}}), MOTE_OK);
    run(1, 60);
    look(NULL);
    assert_all(fabsf(p->position[1] - 1) < 1e-3);
    assert_int_equal(mote_world_set_body(scene.world, 0, NULL), MOTE_OK);
    run(1, 60);
    look(NULL);
    assert_all(fabsf(p->position[1] + 1) < 1e-3);
}

TEST(a_body_that_moves_pushes_what_is_in_its_way) {
    static const int rates[] = {10, 30, 144};
    for (int i = 0; i < LENGTH(rates); i++) {
        play_emitter(DROPS(100, 1, 0) "update: [{type: 'accelerate', value: [0, -10, 0]}," STICK "]");
        set_body(0, quad_body(half_roof, -25, 0, 0));
        for (int frame = 1; frame <= 2 * rates[i]; frame++) {
            mote_world_move_body(scene.world, 0, &(mote_transform){{-25, 3.0 * frame / rates[i], 0}});
            mote_world_step(scene.world, 1.0 / rates[i]);
        }
        look(NULL);
        assert_all(fabsf(p->position[1] - 6) < 1e-3);
    }
}

TEST(local_particles_meet_a_turned_and_scaled_body) {
    scene.play_options = (mote_play_options){{1, 2, 0}, {0, 1, 0, 1}, .scale = 0.5F};
    play_emitter("space: 'local'," DROPS(100, 20, 100) "update: [" STICK "]");
    mote_body ramp = quad_body(half_roof, -10, -10, 0);
    ramp.transform.rotation[2] = (float)sin(HALF_TURN / 8), ramp.transform.rotation[3] = (float)cos(HALF_TURN / 8);
    ramp.transform.scale = 2;
    set_body(0, ramp);
    run(1, 60);
    look(NULL);
    assert_all(fabsf(p->position[1] - p->position[0]) < 1e-3);
}

TEST(a_scene_is_in_the_hosts_axes_and_stays_when_the_origin_moves) {
    const double far = 3e7;
    scene.world_options.axes = MOTE_AXES_Z_UP;
    scene.play_options = (mote_play_options){{far, 0, 0}};
    play_emitter(DROPS(300, 20, 100) "update: [" STICK "]");
    set_body(0, quad_body((float[]){0, 50, 3, 0, -50, 3, 50, -50, 3, 50, 50, 3}, far, 0, 0));
    set_body(1, (mote_body){.heights = (float[]){2, 0}, 1, 2, 20, 20, {{far, 0, 0}}});
    mote_world_set_origin(scene.world, (double[]){far, 0, 0});
    replay();
    run(1, 60);
    look(NULL);
    assert_all(fabsf(p->position[2] - (p->position[0] > 0 ? 3 : 1 + p->position[1] / 10)) < 1e-3);
}

TEST(a_snapshot_brings_the_scene_back) {
    play("{mote: 1, emitters: [{" DROPS(100, 9, 9) "update: [" STICK
                                                   "]}, {" ON_BODY("{rate: 100}", "inherit: 1") "}]}");
    roof_at(1, 3);
    set_body(2, (mote_body){.heights = (float[]){0, 2}, 2, 1, 20, 20});
    glide(0, 60);
    run(0.1, 60);
    glide(1, 60);
    size_t size = mote_world_snapshot(scene.world, NULL, 0);
    void *bytes = malloc(size);
    mote_world_snapshot(scene.world, bytes, size);
    run(1, 60);
    uint64_t wanted = particles_hash();

    mote_world_set_body(scene.world, 0, NULL);
    mote_world_move_body(scene.world, 1, &(mote_transform){{0, 7, 0}});
    roof_at(2, 5);
    roof_at(3, 6);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(mote_world_restore(scene.world, bytes, size, NULL, 0), MOTE_OK);
        run(1, 60);
        assert_int_equal(particles_hash(), wanted);
    }
    free(bytes);
}

TEST(a_wide_height_map_keeps_its_rows_through_a_snapshot) {
    enum { COLUMNS = 300, ROWS = 3 };
    static float ramp[ROWS][COLUMNS];
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) ramp[row][column] = (float)row + (float)column / (COLUMNS - 1);
    }
    play_emitter(DROPS(200, 9, 20) "update: [" STICK "]");
    set_body(0, (mote_body){.heights = *ramp, COLUMNS, ROWS, 10, 10});
    size_t size = mote_world_snapshot(scene.world, NULL, 0);
    void *bytes = malloc(size);
    mote_world_snapshot(scene.world, bytes, size);
    /* The same body, then one whose last height differs, then none. */
    for (int round = 0; round < 3; round++) {
        ramp[ROWS - 1][COLUMNS - 1] = 500;
        if (round)
            mote_world_set_body(scene.world, 0,
                                round == 1 ? &(mote_body){.heights = *ramp, COLUMNS, ROWS, 10, 10} : NULL);
        assert_int_equal(mote_world_restore(scene.world, bytes, size, NULL, 0), MOTE_OK);
        void *again = malloc(size);
        assert_int_equal(mote_world_snapshot(scene.world, again, size), size);
        assert_memory_equal(again, bytes, size);
        free(again);
        run(1, 60);
        assert_int_equal(look(NULL), 200);
        EACH_PARTICLE(p) assert_true(fabs(p->position[1] - (1.5 + p->position[0] / 10 + p->position[2] / 5)) < 1e-3);
    }
    free(bytes);
}

TEST(a_wrong_body_is_refused_and_the_old_one_stays) {
    const float two[] = {0, 1};
    const struct {
        mote_body body;
        const char *cause;
    } wrong[] = {
        {{0}, "either positions or heights"},
        {{half_roof, .vertex_count = 4}, "three indices"},
        {{half_roof, .vertex_count = -3}, "from 1 to 8,388,608"},
        {{half_roof, .vertex_count = 4, .indices = quad, .index_count = 3 << 24}, "from 1 to 8,388,608"},
        {{half_roof, .vertex_count = 3, .indices = quad, .index_count = 6}, "less than its vertex_count"},
        {{half_roof, .stride = 8, .vertex_count = 3}, "stride"},
        {{(float[9]){NAN}, .vertex_count = 3}, "finite"},
        {{half_roof, .vertex_count = 3, .transform = {{INFINITY}}}, "position"},
        {{.heights = two, 2, 20000, 1, 1}, "16,384"},
        {{.heights = two, 2, 1, 0, 1}, "width and depth"},
        {{.heights = (float[]){0, INFINITY}, 2, 1, 1, 1}, "finite"},
    };
    play_emitter(DROPS(50, 9, 9) "update: [" STICK "]");
    set_body(0, quad_body(half_roof, -25, 3, 0));
    for (int i = 0; i < LENGTH(wrong); i++) {
        assert_int_equal(mote_world_set_body(scene.world, 0, &wrong[i].body), MOTE_ERROR_ARGUMENT);
        const char *message = mote_world_error(scene.world)->message;
        if (!strstr(message, wrong[i].cause)) fail_with("case %d: %s", i, message);
    }
    assert_int_equal(mote_world_set_body(scene.world, -1, NULL), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_world_move_body(scene.world, 5, &(mote_transform){0}), MOTE_ERROR_ARGUMENT);
    run(1, 60);
    look(NULL);
    assert_all(fabsf(p->position[1] - 3) < 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(drops_land_on_the_highest_body),
        CASE(bodies_move_and_go_while_it_plays),
        CASE(a_body_that_moves_pushes_what_is_in_its_way),
        CASE(local_particles_meet_a_turned_and_scaled_body),
        CASE(a_scene_is_in_the_hosts_axes_and_stays_when_the_origin_moves),
        CASE(a_snapshot_brings_the_scene_back),
        CASE(a_wide_height_map_keeps_its_rows_through_a_snapshot),
        CASE(a_wrong_body_is_refused_and_the_old_one_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
