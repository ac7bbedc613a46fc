/* The `body` zone: births on the triangles of a body, and particles that seek them. */
#include "bodies.h"

TEST(births_cover_a_body_evenly) {
    play_emitter(ON_BODY("{bursts: [{time: 0, count: 20000}]}", "id: 4, lift: 0.5, speed: 2"));
    look(NULL);
    assert_all(length_of(p->position) == 0 && length_of(p->velocity) == 0);
    /* Three triangles of unlike areas, which make up a rectangle. */
    const float corners[] = {0, 0, 0, 0, 0, 2, 1, 0, 2, 4, 0, 2, 4, 0, 0};
    set_body(4,
             (mote_body){corners, NULL, 0, 5, (uint32_t[]){0, 1, 2, 0, 2, 3, 0, 3, 4}, 9, .transform = {{10, 1, 0}}});
    scene.play_options = (mote_play_options){{5, 5, 5}, {1, 2, 3, 4}, .scale = 1, .fixed_seed = true};
    replay();
    look(NULL);
    assert_uniform(p->position[0], 10, 14);
    assert_uniform(p->position[2], 0, 2);
    assert_all(fabs(p->position[1] - 1.5) < 1e-4 && fabsf(p->velocity[1] - 2) < 1e-4 && fabsf(p->velocity[0]) < 1e-4);
}

TEST(births_follow_a_moving_body_at_their_own_moments) {
    EACH_FRAME_RATE(fps) {
        play_emitter(ON_BODY("{rate: 100}", "inherit: 0.5, speed: 1") ", update: [" KILL "]");
        glide(0, fps);
        for (int frame = 1; frame <= fps; frame++) {
            glide(frame, fps);
            mote_world_step(scene.world, 1.0 / fps);
        }
        assert_int_equal(look(NULL), 100);
        EACH_PARTICLE(p) {
            assert_vector(p->velocity, 4, 0, 1.5, 1e-3);
            assert_near(p->position[0], 6 * (1 - p->age) + 4 * p->age, 1e-3);
            assert_near(p->position[2], 3 * (1 - p->age) + 1.5 * p->age, 1e-3);
        }
        run(0.1, 10);
        int last = look(NULL) - 1;
        assert_vector(scene.particles[last].velocity, 1, 0, 0, 1e-6);
    }
}

TEST(particles_seek_a_body_in_any_space_and_follow_it) {
    static const char *const spaces[] = {"world", "local"};
    for (int i = 0; i < 4; i++) {
        scene.play_options = (mote_play_options){{-3, 1, 2}, {1, 2, 3, 4}, .scale = 2};
        play_emitter(text("space: '%s', emit: {bursts: [{count: 100}]},"
                          "update: [{type: 'seek', space: '%s', zone: {type: 'body'}, stiffness: 100, damping: 20}]",
                          spaces[i / 2], spaces[i % 2]));
        mote_world_set_origin(scene.world, (double[]){0, 1, 0});
        run(0.5, 60);
        look(NULL);
        EACH_PARTICLE(p) assert_vector(p->position, -3, 0, 2, 1e-3);
        roof_at(0, 5);
        for (int height = 5; height <= 9; height += 4) {
            mote_world_move_body(scene.world, 0, &(mote_transform){{0, height, 0}});
            run(2, 60);
            look(NULL);
            assert_all(fabsf(p->position[1] - (float)(height - 1)) < 1e-2 && p->position[0] > -0.01 &&
                       p->position[0] < 50.01);
            assert_mean(p->position[0], 25, 7);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(births_cover_a_body_evenly),
        CASE(births_follow_a_moving_body_at_their_own_moments),
        CASE(particles_seek_a_body_in_any_space_and_follow_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
