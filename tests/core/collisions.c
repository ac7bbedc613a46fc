/* Collisions with shapes and with the host's scene. */
#include "scene.h"

#define FLOOR "{type: 'plane'}"
#define GRAVITY "{type: 'accelerate', value: [0, -10, 0]}"

static const char *thrown(const char *from, const char *velocity) {
    return text("init: [{type: 'position', zone: {type: 'point', center: %s}}, {type: 'velocity', value: %s}]", from,
                velocity);
}

/* A floor at a height of 0, along whichever axis `user` names. */
static void host_floor(void *user, const mote_sweep *sweep) {
    int up = *(const int *)user;
    for (int i = 0; i < sweep->count; i++) {
        float from = sweep->start[up][i] - sweep->radius[i], to = sweep->end[up][i] - sweep->radius[i];
        if (from < 0 || to >= 0) continue;
        sweep->fraction[i] = from / (from - to);
        sweep->normal[up][i] = 1;
    }
}

static const char *const floors[] = {FLOOR, "{type: 'box', center: [0, -0.005, 0], size: [500, 0.01, 500]}",
                                     "{type: 'box', size: [500, 0, 500]}", "{type: 'host'}"};

static void offer_host_floor(int up) {
    static int axis;
    axis = up;
    scene.world_options =
        (mote_world_options){.collide = host_floor, .user = &axis, .axes = up == 2 ? MOTE_AXES_Z_UP : MOTE_AXES_Y_UP};
}

TEST(a_fast_particle_bounces_at_its_moment) {
    offer_host_floor(1);
    for (int i = 0; i < LENGTH(floors); i++) {
        EACH_FRAME_RATE(fps) {
            particle p = one_after(0.1, fps,
                                   text("%s, update: [{type: 'collide', shape: %s, friction: 0.2}]",
                                        thrown("[0, 1, 0]", "[10, -100, 0]"), floors[i]));
            assert_vector(p.position, 0.82, 4.5, 0, 1e-3);
            assert_vector(p.velocity, 8, 50, 0, 1e-3);
        }
    }
}

TEST(the_hosts_scene_is_asked_in_its_own_axes) {
    offer_host_floor(2);
    scene.play_options = (mote_play_options){.position = {0, 0, 2}, .rotation = {0, 0, 1, 1}, .scale = 2};
    particle p = one_after(1, 60,
                           text("space: 'local', %s, update: [{type: 'collide', shape: {type: 'host'}, bounce: 1}]",
                                thrown("0", "[1, -2, 0]")));
    assert_vector(p.position, 0, 2, 2, 1e-3);
}

TEST(a_particle_comes_to_rest_and_falls_silent) {
    offer_host_floor(1);
    scene.play_options.events = MOTE_EVENT_COLLISION;
    for (int i = 0; i < LENGTH(floors); i++) {
        EACH_FRAME_RATE(fps) {
            one_after(
                8, fps,
                text(
                    "init: [{type: 'radius', value: 0.25}, {type: 'formula', code: 'position.y = 3; velocity.x = 2;'}],"
                    "update: [" GRAVITY ", {type: 'collide', shape: %s, friction: 0.1}]",
                    floors[i]));
            particle rested = scene.particles[0];
            for (int step = 0, heard; step < 50; step++) {
                mote_world_step(scene.world, 1.0 / fps);
                mote_world_events(scene.world, &heard);
                look(NULL);
                assert_int_equal(heard, 0);
                assert_vector(scene.particles->position, rested.position[0], 0.25, 0, 1e-4);
                assert_vector(scene.particles->velocity, 0, 0, 0, 1e-5);
            }
        }
    }
}

TEST(a_resting_particle_slides_against_friction) {
    EACH_FRAME_RATE(fps) {
        particle p = one_after(1, fps,
                               text("%s, update: [" GRAVITY ", {type: 'collide', shape: " FLOOR ", friction: 0.2}]",
                                    thrown("0", "[5, 0, 0]")));
        assert_vector(p.position, 4, 0, 0, 1e-3);
        assert_vector(p.velocity, 3, 0, 0, 1e-3);
    }
}

TEST(a_sphere_reflects_about_its_normal) {
    particle p =
        one_after(1, 30,
                  text("%s, update: [{type: 'collide', shape: {type: 'sphere', radius: 1.41421356}, bounce: 1}]",
                       thrown("[-501, 1, 0]", "[1000, 0, 0]")));
    assert_vector(p.velocity, 0, 1000, 0, 0.5);
    assert_vector(p.position, -1, 501, 0, 0.3);
}

TEST(nothing_tunnels_out_of_a_room) {
    after(0, 60,
          "emit: {bursts: [{count: 2000}]}, init: [{type: 'velocity', value: {min: -300, max: 300}}], update: [" GRAVITY
          ","
          "{type: 'collide', bounce: 1, shape: {type: 'plane', center: [0, -1, 0]}},"
          "{type: 'collide', bounce: 1, shape: {type: 'box', center: [0, 1, 0], size: [9, 0.001, 9]}},"
          "{type: 'collide', bounce: 0.9, shape: {type: 'plane', center: [1, 0, 0], axis: [-1, 0, 0]}},"
          "{type: 'collide', bounce: 0.1, shape: {type: 'plane', center: [-1, 0, 0], axis: [1, 0, 0]}},"
          "{type: 'collide', bounce: 1, shape: {type: 'box', center: [0, 0, 1], size: [9, 9, 0]}},"
          "{type: 'collide', bounce: 1, shape: {type: 'box', center: [0, 0, -1], size: [9, 9, 0]}}]");
    for (int step = 0; step < 200; step++) {
        run(1.0 / 30, 30);
        assert_int_equal(look(NULL), 2000);
        assert_all(fmaxf(fabsf(p->position[0]), fmaxf(fabsf(p->position[1]), fabsf(p->position[2]))) < 1.001);
    }
}

TEST(a_collider_that_moves_pushes_a_still_particle) {
    static const char *const shapes[] = {"{type: 'plane', center: [0, '3 * time - 2', 0]}",
                                         "{type: 'sphere', radius: 1, center: [0, '3 * time - 3', 0]}",
                                         "{type: 'box', size: 2, center: [0, '3 * time - 3', 0]}"};
    for (int i = 0; i < LENGTH(shapes); i++) {
        assert_vector(one_after(1, 60, text("update: [{type: 'collide', shape: %s}]", shapes[i])).position, 0, 1, 0,
                      1e-4);
    }
}

TEST(the_floor_stays_put_unless_it_is_local) {
    scene.play_options.position[1] = 5;
    assert_near(one_after(9, 60, "update: [" GRAVITY ", {type: 'collide', shape: " FLOOR "}]").position[1], 0, 1e-4);
    assert_near(
        one_after(9, 60, "update: [" GRAVITY ", {type: 'collide', space: 'local', shape: " FLOOR "}]").position[1], 5,
        1e-4);
}

TEST(the_host_hears_of_births_collisions_and_deaths) {
    int tag, count, heard = 0;
    scene.play_options =
        (mote_play_options){.events = MOTE_EVENT_BIRTH | MOTE_EVENT_DEATH | MOTE_EVENT_COLLISION, .user = &tag};
    one_after(0, 60,
              text("%s, update: [{type: 'collide', shape: " FLOOR ", kill: true}]", thrown("[0, 1, 0]", "[4, -8, 0]")));
    mote_event events[3] = {{0}};
    for (int step = 0; step < 5; step++) {
        mote_world_step(scene.world, 0.1);
        const mote_event *list = mote_world_events(scene.world, &count);
        assert_in_range(heard + count, 0, 3);
        for (int i = 0; i < count; i++) events[heard++] = list[i];
    }
    assert_true(events[0].type == MOTE_EVENT_BIRTH && events[1].type == MOTE_EVENT_COLLISION &&
                events[2].type == MOTE_EVENT_DEATH);
    assert_vector(events[0].position, 0, 1, 0, 0);
    assert_vector(events[1].normal, 0, 1, 0, 0);
    assert_vector(events[1].velocity, 4, -8, 0, 0);
    for (int i = 1; i < 3; i++) {
        assert_vector(events[i].position, 0.5, 0, 0, 1e-5);
        assert_near(events[i].time, 0.125, 1e-6);
        assert_true(events[i].user == &tag && events[i].instance == scene.id);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_fast_particle_bounces_at_its_moment),
        CASE(the_hosts_scene_is_asked_in_its_own_axes),
        CASE(a_particle_comes_to_rest_and_falls_silent),
        CASE(a_resting_particle_slides_against_friction),
        CASE(a_sphere_reflects_about_its_normal),
        CASE(nothing_tunnels_out_of_a_room),
        CASE(a_collider_that_moves_pushes_a_still_particle),
        CASE(the_floor_stays_put_unless_it_is_local),
        CASE(the_host_hears_of_births_collisions_and_deaths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
