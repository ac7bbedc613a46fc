/* Where particles are born, and in which directions. */
#include "scene.h"

#define X p->position[0]
#define Y p->position[1]
#define Z p->position[2]
#define R length_of(p->position)

static void born_in(const char *zone) {
    born(text("{type: 'position', zone: {%s}}", zone));
}

TEST(boxes) {
    born_in("type: 'box', center: [1, 2, 3], size: [2, 4, 0]");
    assert_uniform(X, 0, 2);
    assert_uniform(Y, 0, 4);
    assert_uniform(Z, 3, 3);
    born_in("type: 'box', size: [2, 4, 8], shell: true");
    assert_all(fabsf(X) == 1 || fabsf(Y) == 2 || fabsf(Z) == 4);
    assert_mean(X == 1, 16.0 / 56, 0.016);
    assert_mean(fabsf(Z) == 4, 8.0 / 56, 0.013);
}

TEST(spheres_and_hemispheres) {
    born_in("type: 'sphere', radius: 2");
    assert_uniform(pow(R / 2, 3), 0, 1);
    born_in("type: 'sphere', radius: 2, shell: true");
    assert_uniform(R, 2, 2);
    for (int axis = 0; axis < 3; axis++) assert_uniform(p->position[axis], -2, 2);
    born_in("type: 'hemisphere', radius: 2, axis: [-3, 0, 0]");
    assert_uniform(-X / R, 0, 1);
    assert_uniform(pow(R / 2, 3), 0, 1);
}

TEST(circles_and_rings) {
    born_in("type: 'circle', radius: 3");
    assert_uniform(Y, 0, 0);
    assert_uniform(R * R, 0, 9);
    assert_uniform(atan2f(Z, X), -HALF_TURN, HALF_TURN);
    born_in("type: 'ring', inner_radius: 1, outer_radius: 3, axis: [0, 0, 1], arc: [10, 40], copies: 4");
    assert_uniform(R * R, 1, 9);
    assert_uniform(fmod(atan2f(Y, X) * 180 / HALF_TURN + 360, 90), 10, 40);
    assert_mean(X < 0 && Y < 0, 0.25, 0.015);
    born_in("type: 'ring', inner_radius: 5, outer_radius: 7, arc: [-90, 90], radial: 'peaked', angular: 'peaked'");
    assert_mean(pow(R - 6, 2), 0.3727 * 0.3727, 0.006);
    assert_mean(pow(atan2f(Z, X) / (HALF_TURN / 2), 2), 0.3727 * 0.3727, 0.006);
}

TEST(along_spaces_a_burst_evenly) {
    after(
        0, 60,
        "emit: {bursts: [{count: 4}]}, init: [{type: 'position', along: 'index / count', zone: {type: 'circle', radius: 2, shell: true}}]");
    assert_vector(scene.particles[0].position, 2, 0, 0, 1e-6);
    assert_vector(scene.particles[1].position, 0, 0, -2, 1e-6);
    particle p = one_after(
        0, 60,
        "init: [{type: 'position', along: 0.25, zone: {type: 'circle', radius: 2, shell: true, axis: [1, 0, 0]}}]");
    assert_vector(p.position, 0, 0, 2, 1e-6);
    p = one_after(
        0, 60,
        "init: [{type: 'position', along: 0.875, zone: {type: 'route', closed: true, points: [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]]}}]");
    assert_vector(p.position, 0, 0.5, 0, 1e-6);
    assert_contains(emitter_refusal("init: [{type: 'position', along: 0.5, zone: {type: 'box', size: 1}}]"),
                    "needs a line, route");
}

TEST(lines_and_routes_go_by_length) {
    born_in("type: 'line', start: [-50, 0, 0], end: [50, 10, 0]");
    assert_uniform(X, -50, 50);
    assert_all(fabsf(Y - (X + 50) / 10) < 1e-4);
    born_in("type: 'route', points: [[0, 0, 0], [1, 0, 0], [1, 0, 0], [1, 9, 0]]");
    assert_uniform(X + Y, 0, 10);
    born_in("type: 'route', points: [[0, 0, 0], [1, 0, 0], [1, '9 + time', 0]]");
    assert_uniform(X + Y, 0, 10);
}

TEST(cylinders_cones_and_tori) {
    born_in("type: 'cylinder', radius: 2, height: 6, axis: [0, 0, 1]");
    assert_uniform(Z, -3, 3);
    assert_uniform(X * X + Y * Y, 0, 4);
    born_in("type: 'cone', radius: 2, height: 4");
    assert_uniform(pow(Y / 4, 3), 0, 1);
    assert_uniform((X * X + Z * Z) / (Y * Y / 4), 0, 1);
    born_in("type: 'cone', radius: 2, height: 4, shell: true, axis: [-1, 0, 0]");
    assert_uniform(X * X, 0, 16);
    assert_all(fabsf(hypotf(Y, Z) + X / 2) < 1e-5);
    /* By Pappus, a point lies on average r^2 / 4R outside the tube's middle, or r^2 / 2R on its surface. */
    born_in("type: 'torus', radius: 3, thickness: 2");
    assert_uniform(pow(hypotf(X, Z) - 3, 2) + Y * Y, 0, 4);
    assert_mean(hypotf(X, Z) - 3, 4.0 / 12, 0.035);
    born_in("type: 'torus', radius: 3, thickness: 2, shell: true");
    assert_uniform(hypotf(hypotf(X, Z) - 3, Y), 2, 2);
    assert_mean(hypotf(X, Z) - 3, 4.0 / 6, 0.045);
}

TEST(the_screen_zone_fills_the_view_wherever_the_instance_is) {
    scene.play_options = (mote_play_options){.position = {7, 8, 9}, .rotation = {1, 2, 3, 4}, .scale = 3};
    play_emitter("emit: {bursts: [{time: 0.01, count: 20000}]}, init: [{type: 'position', zone: {type: 'screen'}}]");
    mote_world_set_camera(scene.world, &(mote_camera){.position = {0, 0, 30}, .fov = 90, .aspect = 2});
    run(0.01, 60);
    look(NULL);
    assert_uniform(X, -20, 20);
    assert_uniform(Y, -10, 10);
    assert_uniform(Z, 20, 20);
}

TEST(a_mesh_zone_goes_by_area_and_pushes_along_its_normals) {
    born_in(
        "type: 'mesh', mesh: 'data:,v 0 0 0%0Av 1 0 0%0Av 0 1 0%0Av 0 0 5%0Av 3 0 5%0Av 0 1 5%0Af 1 2 3%0Af 4 5 6', speed: 2");
    assert_mean(Z > 4, 0.75, 0.015);
    assert_uniform(pow(1 - Y, 2), 0, 1);
    assert_all(fabsf(p->velocity[2] - 2) < 1e-5);
}

/* Two by two: clear and red above, and half-clear green and clear below. */
static bool decode_quarters(void *user, const void *bytes, size_t size, mote_image *image, mote_error *error) {
    static const uint8_t pixels[] = {9, 9, 9, 0, 255, 0, 0, 255, 0, 255, 0, 85, 9, 9, 9, 0};
    (void)user, (void)bytes, (void)size, (void)error;
    image->width = image->height = 2;
    if (image->pixels) memcpy(image->pixels, pixels, sizeof pixels);
    return true;
}

TEST(an_image_zone_stands_upright_and_goes_by_alpha) {
    scene.effect_options.decode_image = decode_quarters;
    born_in("type: 'image', image: 'data:,x', size: [4, 2], color: true");
    assert_all(X >= 0 ? Y >= 0 && p->color[0] == 1 : Y <= 0 && p->color[1] == 1);
    assert_mean(X > 0, 0.75, 0.015);
    assert_uniform(fabsf(X), 0, 2);
    after(8, 60,
          "emit: {bursts: [{count: 500}]}, update: [{type: 'seek', stiffness: 25, damping: 10,"
          "zone: {type: 'image', image: 'data:,x', size: [4, 2], color: true}}]");
    assert_all(X >= 0 ? Y >= 0 && p->color[0] == 1 && p->color[1] == 0 : Y <= 0 && p->color[0] == 0);
    assert_uniform(fabsf(Y), 0, 1);
}

TEST(degenerate_zones_give_numbers) {
    static const char *const zones[] = {
        "type: 'sphere', radius: 0",
        "type: 'box', size: 0, shell: true",
        "type: 'box', size: [1, 0, 0], shell: true",
        "type: 'route', points: [[1, 1, 1]]",
        "type: 'route', points: [1, 1], closed: true",
        "type: 'torus', radius: 0, thickness: 1",
        "type: 'cone', radius: 0, height: 0, axis: [0, 0, -1e-30]",
        "type: 'circle', radius: 1, axis: [3e38, 3e38, 0]",
        "type: 'ring', outer_radius: 0, arc: [0, 0]",
        "type: 'hemisphere', radius: 1, axis: ['time', 0, 0]",
    };
    for (int i = 0; i < LENGTH(zones); i++) {
        born_in(zones[i]);
        assert_all(R < 2);
    }
    assert_contains(emitter_refusal("init: [{type: 'position', zone: {type: 'circle', radius: 1, axis: 0}}]"),
                    "cannot be zero");
    assert_contains(emitter_refusal("init: [{type: 'position', zone: {type: 'route', points: []}}]"), "at least one");
    assert_contains(
        emitter_refusal("init: [{type: 'position', zone: {type: 'ring', inner_radius: 2, outer_radius: 1}}]"), "swap");
}

TEST(a_cone_of_velocities_keeps_the_speed) {
    static const float aims[][3] = {{0, 15, 0}, {-15, 0, 0}, {9, 0, 12}};
    for (const float(*aim)[3] = aims; aim < aims + LENGTH(aims); aim++) {
        born(
            text("{type: 'cone_velocity', value: [%g, %g, %g], angle: 60, speed: 2}", (*aim)[0], (*aim)[1], (*aim)[2]));
        assert_uniform(length_of(p->velocity), 30, 30);
        assert_uniform(
            acos(fmin((p->velocity[0] * (*aim)[0] + p->velocity[1] * (*aim)[1] + p->velocity[2] * (*aim)[2]) / 450, 1)),
            0, HALF_TURN / 3);
    }
    born("{type: 'cone_velocity', value: [0, 1, 0], angle: 180, even: true}");
    assert_uniform(p->velocity[1], -1, 1);
    born("{type: 'cone_velocity', value: 0, angle: 10}");
    assert_uniform(length_of(p->velocity), 0, 0);
}

TEST(radial_velocity_points_away) {
    born("{type: 'position', zone: {type: 'box', size: 2}}, {type: 'radial_velocity', speed: -3}");
    assert_all(fabs(p->velocity[0] + 3 * X / R) < 1e-5);
    born("{type: 'radial_velocity', speed: 3}");
    assert_uniform(p->velocity[0], -3, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(boxes),
        CASE(spheres_and_hemispheres),
        CASE(circles_and_rings),
        CASE(along_spaces_a_burst_evenly),
        CASE(lines_and_routes_go_by_length),
        CASE(cylinders_cones_and_tori),
        CASE(the_screen_zone_fills_the_view_wherever_the_instance_is),
        CASE(a_mesh_zone_goes_by_area_and_pushes_along_its_normals),
        CASE(an_image_zone_stands_upright_and_goes_by_alpha),
        CASE(degenerate_zones_give_numbers),
        CASE(a_cone_of_velocities_keeps_the_speed),
        CASE(radial_velocity_points_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
