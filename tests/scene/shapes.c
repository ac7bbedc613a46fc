/* Turned boxes, capsules, height fields and meshes, as an effect's own colliders. */
#include "core/scene.h"

#define GRAVITY "{type: 'accelerate', value: [0, -10, 0]},"

static void bind_heights(const float *heights, int columns, int rows) {
    static mote_grid grid;
    static const mote_bound_asset asset = {"ground", .grid = &grid};
    grid = (mote_grid){{columns, rows, 1}, 1, heights};
    scene.effect_options = (mote_effect_options){.assets = &asset, .asset_count = 1};
}

/* Drops balls straight down on a square, and leaves them where they touch. */
static void rain_on(const char *shape, double side, double radius, int fps) {
    after(
        1, fps,
        text("emit: {bursts: [{time: 0, count: 300}]}, init: [{type: 'radius', value: %g},"
             "{type: 'position', zone: {type: 'box', center: [0, 20, 0], size: [%g, 0, %g]}},"
             "{type: 'velocity', value: [0, -200, 0]}], update: [{type: 'collide', shape: %s, bounce: 0, friction: 1}]",
             radius, side, side, shape));
}

static particle shoot(const char *from, const char *velocity, const char *update, double seconds, int fps) {
    return one_after(
        seconds, fps,
        text("init: [{type: 'position', zone: {type: 'point', center: %s}}, {type: 'velocity', value: %s}],"
             "update: [%s]",
             from, velocity, update));
}

static void a_box_turns_about_x_then_y_then_z(void **state) {
    (void)state;
    rain_on("{type: 'box', size: [40, 2, 40], rotation: [0, 0, 45]}", 8, 0, 60);
    assert_all(fabs(p->position[1] - p->position[0] - sqrt(2)) < 1e-3);
    /* The first turn tips its top toward +z, and the second swings that to +x. */
    rain_on("{type: 'box', size: [40, 2, 40], rotation: [45, 90, 0]}", 8, 0, 60);
    assert_all(fabs(p->position[1] + p->position[0] - sqrt(2)) < 1e-3);
}

static void a_capsule_is_round_on_its_side_and_its_ends(void **state) {
    (void)state;
    EACH_FRAME_RATE(fps) {
        rain_on("{type: 'capsule', radius: 2, length: 1, axis: [1, 0, 0]}", 3, 0.5, fps);
        EACH_PARTICLE(p) {
            double beyond = fmax(fabsf(p->position[0]) - 0.5, 0), z = p->position[2];
            assert_near(p->position[1], sqrt(2.5 * 2.5 - beyond * beyond - z * z), 1e-3);
        }
        rain_on("{type: 'capsule', radius: 2, length: 6}", 2, 0, fps);
        assert_all(fabsf(hypotf(p->position[1] - 3, hypotf(p->position[0], p->position[2])) - 2) < 1e-3);
        particle slid = shoot(
            "[-4, 1, 0]", "[4, 0, 0]",
            GRAVITY "{type: 'collide', shape: {type: 'capsule', radius: 1, length: 10, axis: [1, 0, 0]}}", 2, fps);
        assert_vector(slid.position, 4, 1, 0, 1e-3);
    }
}

static void a_height_field_is_bilinear_with_its_top_row_at_minus_z(void **state) {
    (void)state;
    EACH_FRAME_RATE(fps) {
        bind_heights((float[]){0, 1, 0, 0}, 2, 2);
        rain_on("{type: 'heightfield', image: 'ground', size: [10, 5, 10], center: [0, 1, 0]}", 12, 0, fps);
        EACH_PARTICLE(p) {
            double u = p->position[0] / 10 + 0.5, v = p->position[2] / 10 + 0.5;
            assert_near(p->position[1], fmax(fabs(u - 0.5), fabs(v - 0.5)) > 0.5 ? -180 : 1 + 5 * u * (1 - v), 1e-2);
        }
    }
    bind_heights((float[]){0, 1}, 2, 1);
    rain_on("{type: 'heightfield', image: 'ground', size: 10}", 8, 0.5, 60);
    assert_all(fabs(p->position[1] - p->position[0] - 5 - 0.5 * sqrt(2)) < 1e-3);
}

static void nothing_passes_through_a_ridge_one_height_wide(void **state) {
    (void)state;
    static float heights[1001];
    heights[700] = 1;
    EACH_FRAME_RATE(fps) {
        bind_heights(heights, 1001, 1);
        const char *wall = "{type: 'collide', shape: {type: 'heightfield', image: 'ground', size: [100, 10, 100]},"
                           "bounce: 0, friction: 1}";
        assert_near(shoot("[-90, 9.9, 0]", "[777, 0, 1]", wall, 1, fps).position[0], 19.999, 1e-3);
        assert_near(shoot("[90, 9.9, 0]", "[-777, 0, 1]", wall, 1, fps).position[0], 20.001, 1e-3);
        assert_near(shoot("[-90, 10.1, 0]", "[777, 0, 1]", wall, 1, fps).position[0], 687, 1e-2);
    }
}

static void what_is_under_a_height_field_is_put_out(void **state) {
    (void)state;
    bind_heights((float[]){1}, 1, 1);
    particle p = shoot("[1, -40, 0]", "0",
                       GRAVITY "{type: 'collide', shape: {type: 'heightfield', image: 'ground', size: 4}}", 1, 60);
    assert_vector(p.position, 1, 4, 0, 1e-3);
}

static void a_particle_slides_through_a_hollow_and_over_joints(void **state) {
    (void)state;
    float bowl[65];
    for (int i = 0; i < 65; i++) bowl[i] = (float)((i - 32) * (i - 32)) / 1024;
    bind_heights(bowl, 65, 1);
    /* y = x^2 / 200, in which half a swing takes pi * sqrt(10) seconds. */
    particle p =
        shoot("[-10, 0.5, 0]", "0",
              GRAVITY "{type: 'collide', shape: {type: 'heightfield', image: 'ground', size: [40, 2, 40]}, bounce: 0}",
              10, 60);
    assert_near(p.position[0], 10, 0.3);
    EACH_FRAME_RATE(fps) {
        const char *slab = GRAVITY "{type: 'collide', shape: {type: 'mesh', mesh: 'builtin:cube', scale: [10, 2, 10]}}";
        assert_vector(shoot("[-4, 1, 1]", "[4, 0, 0]", slab, 2, fps).position, 4, 1, 1, 1e-3);
        p = shoot("[-4, 1, 1]", "[4, 0, 0]", slab, 3, fps);
        assert_near(p.position[0], 8, 1e-3);
        assert_near(p.position[1], 1 - 5 * 0.75 * 0.75, 0.3);
    }
}

static void a_mesh_is_scaled_and_turned_and_met_from_either_side(void **state) {
    (void)state;
    rain_on("{type: 'mesh', mesh: 'builtin:cube', scale: [40, 2, 40], rotation: [0, 0, 45]}", 8, 0.5, 60);
    assert_all(fabs(p->position[1] - p->position[0] - 1.5 * sqrt(2)) < 1e-3);
    const char *pane = "{type: 'collide', shape: {type: 'mesh', mesh: 'builtin:quad'}, bounce: 0.5}";
    assert_vector(shoot("[0, 0, 50]", "[0, 0, -100]", pane, 1, 30).position, 0, 0, 25, 1e-3);
    assert_vector(shoot("[0, 0, -50]", "[0, 0, 100]", pane, 1, 30).position, 0, 0, -25, 1e-3);
    assert_vector(shoot("[0.6, 0, 50]", "[0, 0, -100]", pane, 1, 30).position, 0.6, 0, -50, 1e-3);
}

static void nothing_leaks_from_a_closed_mesh(void **state) {
    (void)state;
    static const char *const shapes[] = {
        "mesh: 'builtin:sphere', scale: 4",
        "mesh: 'builtin:sphere', scale: [4, 0.3, 1], rotation: [10, 20, 80]",
        "mesh: 'builtin:cube', scale: 2.2, rotation: [30, 20, 40]",
        "mesh: 'builtin:cube', scale: 2.2, rotation: ['time * 40', 20, 40]",
    };
    for (int i = 0; i < 2 * LENGTH(shapes); i++) {
        after(3, 30,
              text("emit: {bursts: [{time: 0, count: 500}]}, init: [{type: 'radius', value: '(id > 250) * 0.03'},"
                   "{type: 'velocity', value: {min: -100, max: 100}}],"
                   "update: [" GRAVITY "{type: 'collide', shape: {type: 'mesh', %s}, bounce: %g}]",
                   shapes[i / 2], i % 2 * 0.9));
        int leaked = 0;
        EACH_PARTICLE(p) leaked += length_of(p->position) > 2.001;
        if (leaked) fail_with("%d leaked from {%s} with a bounce of %g", leaked, shapes[i / 2], i % 2 * 0.9);
    }
}

static void a_terrain_that_rises_carries_what_lies_on_it(void **state) {
    (void)state;
    static const char *const shapes[] = {"'mesh', mesh: 'builtin:quad', rotation: [-90, 0, 0]",
                                         "'heightfield', image: 'builtin:square', size: [1, 0, 1]"};
    for (int i = 0; i < LENGTH(shapes); i++) {
        const char *lift =
            text(GRAVITY "{type: 'collide', shape: {type: %s, center: [0, 'time * 2', 0]}, bounce: 0}", shapes[i]);
        particle p = shoot("[0.1, 1, 0]", "0", lift, 2, 60);
        assert_vector(p.position, 0.1, 4, 0, 1e-3);
        assert_near(p.velocity[1], 2, 1e-2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_box_turns_about_x_then_y_then_z),
        CASE(a_capsule_is_round_on_its_side_and_its_ends),
        CASE(a_height_field_is_bilinear_with_its_top_row_at_minus_z),
        CASE(nothing_passes_through_a_ridge_one_height_wide),
        CASE(what_is_under_a_height_field_is_put_out),
        CASE(a_particle_slides_through_a_hollow_and_over_joints),
        CASE(a_mesh_is_scaled_and_turned_and_met_from_either_side),
        CASE(nothing_leaks_from_a_closed_mesh),
        CASE(a_terrain_that_rises_carries_what_lies_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
