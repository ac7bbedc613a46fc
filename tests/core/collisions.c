/* Collisions with shapes and with the host's scene. */
#include "scene.h"

#include <stdio.h>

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

TEST(a_thrown_stone_stops_at_one_place) {
    static const int rates[] = {240, 24, 30, 47, 60, 144};
    offer_host_floor(1);
    for (int i = 0; i < LENGTH(floors); i++) {
        double first = 0;
        for (int k = 0; k < LENGTH(rates); k++) {
            particle p =
                one_after(12, rates[k],
                          text("%s, update: [" GRAVITY ", {type: 'collide', shape: %s, bounce: 0.6, friction: 0.1}]",
                               thrown("[0, 2, 0]", "[4, 3, 0]"), floors[i]));
            if (k == 0) first = p.position[0];
            assert_near(p.position[0], first, first * 0.003);
            assert_vector(p.velocity, 0, 0, 0, 0);
        }
    }
}

TEST(a_falling_particle_bounces_as_its_arc_says) {
    /* From a height of 5 it lands after 1 s at a speed of 10, and leaves at 5. */
    static const int rates[] = {31, 47, 144};
    for (int k = 0; k < LENGTH(rates); k++) {
        one_after(
            0.01, 100,
            text("%s, update: [" GRAVITY ", {type: 'collide', shape: " FLOOR "}]", thrown("[0, 5, 0]", "[2, 0, 0]")));
        run(1.49, rates[k]);
        look(NULL);
        assert_vector(scene.particles->position, 3, 1.25, 0, 2e-4);
    }
}

TEST(a_moving_collider_gives_its_speed) {
    static const char *const shapes[] = {
        "{type: 'plane', center: [0, '30 * time - 2', 0]}",
        "{type: 'sphere', radius: 0.1, center: [0, '30 * time - 2.1', 0]}",
        "{type: 'box', size: [2, 0, 2], center: [0, '30 * age - 2', 0]}",
        "{type: 'sphere', radius: '30 * time', center: [0, -2, 0]}",
        "{type: 'box', size: [2, '60 * cycle_time', 2], center: [0, -2, 0]}",
    };
    for (int i = 0; i < LENGTH(shapes); i++) {
        EACH_FRAME_RATE(fps) {
            particle p = one_after(1, fps, text("update: [{type: 'collide', bounce: 0, shape: %s}]", shapes[i]));
            assert_vector(p.position, 0, 28, 0, 0.01);
            assert_vector(p.velocity, 0, 30, 0, 0.01);
        }
    }
    /* A bat that is met after 1/15 s sends a ball off at twice its own speed. */
    particle p = one_after(1, 50, text("update: [{type: 'collide', bounce: 1, shape: %s}]", shapes[2]));
    assert_vector(p.position, 0, 56, 0, 0.01);
}

static void play_on_a_tray(const char *keys, const char *collider) {
    play(text("{mote: 1, parameters: {level: 0}, emitters: [{emit: {bursts: [{count: 1}]}, %s update: [" GRAVITY
              ", {type: 'collide', bounce: 0, friction: 1, %s}]}]}",
              keys, collider));
    run(0.5, 60);
}

#define TRAY "shape: {type: 'box', size: [40, 0.01, 40], center: [0, 'level - 0.005', 0]}"

TEST(a_parameter_or_the_instance_lifts_what_lies_on_a_collider) {
    EACH_FRAME_RATE(fps) {
        for (int by_instance = 0; by_instance < 2; by_instance++) {
            play_on_a_tray("", "space: 'local', " TRAY);
            for (int step = 1; step <= fps; step++) {
                double level = 6.0 * step / fps;
                if (by_instance) mote_move(scene.world, scene.id, &(mote_transform){{0, level, 0}});
                if (!by_instance) mote_set_number(scene.world, scene.id, "level", (float)level);
                mote_world_step(scene.world, 1.0 / fps);
            }
            look(NULL);
            assert_vector(scene.particles->position, 0, 6, 0, 1e-3);
            assert_vector(scene.particles->velocity, 0, 6, 0, 1e-2);
            run(0.5, fps); /* the tray has stopped, and the particle flies on */
            look(NULL);
            assert_near(scene.particles->position[1], 6 + 3 - 1.25, 1e-2);
        }
    }
}

TEST(a_collider_that_jumps_flings_nothing) {
    EACH_FRAME_RATE(fps) {
        for (int way = 0; way < 3; way++) {
            play_on_a_tray("", way < 2 ? "space: 'local', " TRAY
                                       : "shape: {type: 'plane', center: [0, '(time > 0.55) * 5 + level', 0]}");
            if (way == 0) mote_set_number(scene.world, scene.id, "level", 5);
            if (way == 1) mote_move(scene.world, scene.id, &(mote_transform){{0, 5, 0}});
            run(0.5, fps);
            look(NULL);
            assert_vector(scene.particles->position, 0, 5, 0, 1e-4);
            assert_vector(scene.particles->velocity, 0, 0, 0, 1e-4);
        }
    }
}

TEST(a_turning_collider_carries_what_lies_on_it) {
    static const char *const tables[] = {"space: 'local', " TRAY,
                                         "space: 'local', shape: {type: 'plane', center: [0, 'level', 0]}"};
    for (int i = 0; i < LENGTH(tables); i++) {
        play_on_a_tray("init: [{type: 'formula', code: 'position.x = 1;'}],", tables[i]);
        for (int step = 1; step <= 120; step++) {
            float half = (float)(HALF_TURN / 4 * step / 120);
            mote_move(scene.world, scene.id, &(mote_transform){.rotation = {0, sinf(half), 0, cosf(half)}});
            mote_world_step(scene.world, 1.0 / 60);
        }
        look(NULL);
        assert_vector(scene.particles->position, 0, 0, -1, 0.06);
        assert_vector(scene.particles->velocity, -HALF_TURN / 4, 0, 0, 0.06);
    }
    /* A paddle that turns at one radian a second meets a particle two units out, and sends it off at twice its speed.
     */
    particle p = one_after(0.5, 60,
                           text("%s, update: [{type: 'collide', bounce: 1, shape: {type: 'plane',"
                                "axis: ['-sin(time - 0.31)', 'cos(time - 0.31)', 0]}}]",
                                thrown("[2, 0, 0]", "0")));
    assert_vector(p.velocity, 0, 4, 0, 0.07);
}

TEST(a_floor_stops_local_particles_whose_instance_sinks) {
    offer_host_floor(1);
    for (int i = 0; i < LENGTH(floors); i++) {
        scene.play_options.position[1] = 3.1;
        one_after(0, 60, text("space: 'local', update: [{type: 'collide', bounce: 0, shape: %s}]", floors[i]));
        for (int step = 1; step <= 30; step++) {
            mote_move(scene.world, scene.id, &(mote_transform){{0, 3.1 - 0.5 * step, 0}});
            mote_world_step(scene.world, 1.0 / 60);
        }
        look(NULL);
        assert_near(scene.particles->position[1], 0, 0.01);
    }
}

/* Sixteen boxes whose tops make a square at y = 0, from -2 to 2 about x = `offset`. */
static const char *tiled_floor(double offset) {
    static char tiles[4096];
    int used = 0;
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            double depth = (row + column) % 2 ? 0.3 : 1;
            used += snprintf(
                tiles + used, sizeof tiles - (size_t)used,
                "{type: 'collide', space: 'local', bounce: 0.3, shape: {type: 'box', size: [1, %g, 1], center: [%g, %g, %g]}},",
                depth, offset + column - 1.5, -depth / 2, row - 1.5);
        }
    }
    return tiles;
}

TEST(boxes_laid_edge_to_edge_act_as_one) {
    /* A third are dropped, a third start on the floor, and a third start on the very joints. */
    static const char grains[] =
        "emit: {bursts: [{count: 1500}]}, variables: {kind: 'id - 3 * floor(id / 3)', push: {min: [-0.5, 0, -0.5], max: [0.5, 0, 0.5]}},"
        "init: [{type: 'formula', code: 'velocity = push * (random(0) > 0.1); size = velocity + 1;"
        "position = [%g + (kind < 2) * (random(1) - 0.5), (kind == 0) * random(2), (kind < 2) * (random(3) - 0.5)];'}],"
        "update: [" GRAVITY ", %s]";
    for (int far = 0; far < 2; far++) {
        EACH_FRAME_RATE(fps) {
            assert_int_equal(after(2.5, fps, text(grains, 100.0 * far, tiled_floor(100.0 * far))), 1500);
            assert_all(fabsf(p->position[1]) < 1e-4);
            assert_all(fabsf(p->velocity[0] + 1 - p->size[0]) < 1e-5 && fabsf(p->velocity[2] + 1 - p->size[2]) < 1e-5);
        }
    }
}

TEST(debris_stops_turning_as_it_stops_sliding) {
    static const char turns[] =
        "init: [{type: 'velocity', value: [4, 0, 0]}, {type: 'spin', value: 70}, {type: 'tumble', value: [90, 0, 0]}, %s],"
        "update: [" GRAVITY ", {type: 'collide', shape: " FLOOR ", friction: %g}]";
    EACH_FRAME_RATE(fps) {
        /* It slides for 2 s, and its spin falls evenly with its speed. */
        particle p = one_after(5, fps, text(turns, "", 0.2));
        assert_near(p.angle, 70, 1.5);
        assert_vector(p.rotation, 90, 0, 0, 2);
        assert_true(p.spin == 0 && p.tumble[0] == 0);
        assert_near(one_after(5, fps, text(turns, "", 0.0)).angle, 350, 1e-3);

        p = one_after(3, fps, text(turns, "{type: 'spin_acceleration', value: 20}", 0.2));
        run(5, fps);
        look(NULL);
        assert_true(p.angle > 70 && scene.particles->angle == p.angle);
    }
}

TEST(contact_is_1_in_each_step_that_touches) {
    static const char *const ball =
        "variables: {touches: 0}, init: [{type: 'position', zone: {type: 'point', center: [0, 1, 0]}}],"
        "update: [{type: 'accelerate', value: [0, -10, 0]}, {type: 'collide', shape: {type: 'plane'}, bounce: %g},"
        "{type: 'formula', code: 'touches += contact; angle = touches;'}, {type: 'animate', value: 'contact'}]";
    EACH_FRAME_RATE(fps) {
        assert_near(one_after(0.4, fps, text(ball, 0.0)).frame, 0, 0);
        assert_near(one_after(3, fps, text(ball, 0.0)).frame, 1, 0);
        mote_world_step(scene.world, 0);
        look(NULL);
        assert_near(scene.particles->frame, 1, 0);
        particle bouncing = one_after(2, fps, text(ball, 1.0));
        assert_near(bouncing.frame, 0, 0);
        assert_near(bouncing.angle, 2, 0);
    }
    assert_near(
        one_after(1, 60, "init: [{type: 'velocity', value: 1}], update: [{type: 'animate', value: 'contact'}]").frame,
        0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(contact_is_1_in_each_step_that_touches),
        CASE(a_fast_particle_bounces_at_its_moment),
        CASE(the_hosts_scene_is_asked_in_its_own_axes),
        CASE(a_particle_comes_to_rest_and_falls_silent),
        CASE(a_resting_particle_slides_against_friction),
        CASE(a_sphere_reflects_about_its_normal),
        CASE(nothing_tunnels_out_of_a_room),
        CASE(the_floor_stays_put_unless_it_is_local),
        CASE(the_host_hears_of_births_collisions_and_deaths),
        CASE(a_thrown_stone_stops_at_one_place),
        CASE(a_falling_particle_bounces_as_its_arc_says),
        CASE(a_moving_collider_gives_its_speed),
        CASE(a_parameter_or_the_instance_lifts_what_lies_on_a_collider),
        CASE(a_collider_that_jumps_flings_nothing),
        CASE(a_turning_collider_carries_what_lies_on_it),
        CASE(a_floor_stops_local_particles_whose_instance_sinks),
        CASE(boxes_laid_edge_to_edge_act_as_one),
        CASE(debris_stops_turning_as_it_stops_sliding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
