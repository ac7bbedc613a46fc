/* The search for what a path meets finds the same, however the triangles are held and on any processor. */
#include "bodies.h"

#include "mote/module.h"

#include <stdio.h>
#include <string.h>

static float random_between(uint32_t seed, uint32_t k, float low, float high) {
    return low + (high - low) * mote_random(seed, k);
}

/* Where a line straight down meets a triangle, or minus infinity. */
static double height_of_triangle(const float *c, double x, double z) {
    double ux = (double)c[3] - c[0], uz = (double)c[5] - c[2], vx = (double)c[6] - c[0], vz = (double)c[8] - c[2];
    double u = ((x - c[0]) * vz - (z - c[2]) * vx) / (ux * vz - uz * vx);
    double v = ((z - c[2]) * ux - (x - c[0]) * uz) / (ux * vz - uz * vx);
    return u >= 0 && v >= 0 && u + v <= 1 ? c[1] + u * (c[4] - c[1]) + v * (c[7] - c[1]) : -INFINITY;
}

/* Small triangles, with a few large ones among them. */
static const float *make_soup(int count) {
    static float corners[5000 * 9];
    for (uint32_t i = 0; i < (uint32_t)count * 9; i++) {
        float size = i / 9 % 100 ? 0.2F : 3;
        corners[i] = random_between(i / 9, i % 3, -4, 4) + random_between(i, 9, -size, size);
    }
    return corners;
}

TEST(the_tree_finds_what_trying_every_triangle_finds) {
    static const int counts[] = {1, 16, 17, 257, 5000};
    for (int i = 0; i < LENGTH(counts); i++) {
        const float *corners = make_soup(counts[i]);
        play_emitter(DROPS(500, 8, 50) "update: [" STICK
                                       ", {type: 'collide', shape: {type: 'plane', center: [0, -9, 0]},"
                                       "bounce: 0}]");
        set_body(0, (mote_body){corners, .vertex_count = 3 * counts[i]});
        run(1, 60);
        look(NULL);
        int wrong = 0;
        EACH_PARTICLE(p) {
            double highest = -9;
            for (size_t k = 0; k < (size_t)counts[i]; k++)
                highest = fmax(highest, height_of_triangle(corners + 9 * k, p->position[0], p->position[2]));
            wrong += fabs(p->position[1] - highest) > 0.01;
        }
        assert_in_range(wrong, 0, 2); /* a drop may graze an edge, within the skin */
    }
}

TEST(many_bodies_act_as_one_with_all_their_triangles) {
    enum { TRIANGLES = 300, DROP_COUNT = 700 };
    const float *corners = make_soup(TRIANGLES);
    static particle wanted[DROP_COUNT];
    for (int bodies = 1; bodies <= TRIANGLES; bodies *= TRIANGLES) {
        scene.play_options.fixed_seed = true;
        play_emitter(
            "emit: {bursts: [{time: 0, count: 700}]}, update: [" KILL ", {type: 'shelter'}],"
            "init: [{type: 'position', zone: {type: 'box', size: 9}}, {type: 'velocity', value: {min: -9, max: 9}}]");
        for (int id = 0; id < bodies; id++)
            set_body(id, (mote_body){corners + (size_t)id * 9, .vertex_count = 3 * TRIANGLES / bodies});
        run(0.5, 20);
        static int left;
        int count = look(NULL), hidden = 0;
        if (bodies == 1) memcpy(wanted, scene.particles, (size_t)(left = count) * sizeof *wanted);
        assert_int_equal(count, left);
        for (int i = 0; i < count; i++) {
            assert_true(scene.particles[i].opacity == wanted[i].opacity &&
                        scene.particles[i].position[0] == wanted[i].position[0]);
            hidden += wanted[i].opacity == 0;
        }
        assert_true(hidden > 10 && count < DROP_COUNT - 10);
    }
}

/* Bodies of 256 triangles are too small to have entrances, so their paths all start from the root. */
TEST(short_paths_enter_the_tree_above_all_that_they_meet) {
    enum { TRIANGLES = 4096, SMALL = 256, DROP_COUNT = 40000 };
    static float corners[TRIANGLES * 9];
    for (uint32_t i = 0; i < TRIANGLES * 9; i++)
        corners[i] = random_between(i / 9, i % 3, -4, 4) * (i % 3 == 1 ? 0.01F : 1) + random_between(i, 9, -0.1F, 0.1F);
    uint64_t hashes[2];
    for (int k = 0; k < 2; k++) {
        scene.play_options.fixed_seed = true;
        play_emitter("emit: {bursts: [{time: 0, count: 40000}]}, update: [" KILL "], init: ["
                     "{type: 'position', zone: {type: 'box', size: [9, 0.3, 9]}},"
                     "{type: 'velocity', value: {min: [-25, -3, -25], max: [25, 3, 25]}}]");
        for (int first = 0, size = k ? SMALL : TRIANGLES; first < TRIANGLES; first += size)
            set_body(first / size, (mote_body){corners + (size_t)first * 9, .vertex_count = 3 * size});
        run(0.1, 60);
        assert_in_range(look(NULL), DROP_COUNT / 4, DROP_COUNT * 3 / 4);
        hashes[k] = particles_hash();
    }
    assert_int_equal(hashes[0], hashes[1]);
}

enum { HILL_SIDE = 48 };

/* Gentle hills, with pits and spikes that are `roughness` high. */
static void make_hills(float heights[HILL_SIDE * HILL_SIDE], float roughness) {
    for (uint32_t i = 0; i < HILL_SIDE * HILL_SIDE; i++) {
        uint32_t row = i / HILL_SIDE;
        heights[i] = 0.5F * sinf(0.2F * (float)(i % HILL_SIDE)) * cosf(0.15F * (float)row);
        if (mote_random(i, 1) < 0.1F) heights[i] += random_between(i, 0, -roughness, roughness);
    }
}

/* A particle in local space may be carried by its instance, so the quick pass lets all of those through to be traced.
 */
TEST(the_quick_pass_misses_no_hit_on_a_height_map) {
    static float heights[HILL_SIDE * HILL_SIDE];
    static particle wanted[4000];
    for (int trial = 0; trial < 12; trial++) {
        int is_local = trial % 2;
        make_hills(heights, (float[]){0, 0.2F, 0.8F}[trial / 4]); /* gentle, rough, and with cliffs */
        scene.play_options.fixed_seed = true;
        char text[512];
        snprintf(text, sizeof text,
                 "space: '%s', emit: {bursts: [{time: 0, count: 4000}]}, update: [" KILL "], init: ["
                 "{type: 'position', zone: {type: 'box', center: [0, 0.4, 0], size: [13, 1.6, 13]}},"
                 "{type: 'velocity', value: {min: [-30, -4, -30], max: [30, 4, 30]}}, {type: 'radius', value: %s}]",
                 is_local ? "local" : "world", trial & 2 ? "{min: 0, max: 0.3}" : "0");
        play_emitter(text);
        set_body(0, (mote_body){.heights = heights, HILL_SIDE, HILL_SIDE, 12, 12, {.rotation = {0.02F, 0.3F, 0, 1}}});
        run(0.05, 60);
        int left = look(NULL);
        static int expected;
        if (!is_local) memcpy(wanted, scene.particles, (size_t)(expected = left) * sizeof *wanted);
        assert_in_range(left, 1000, 3500);
        assert_int_equal(left, expected);
        for (int i = 0; i < left; i++) assert_int_equal(scene.particles[i].id, wanted[i].id);
    }
}

TEST(what_slides_fast_over_hills_stays_above_them) {
    static float heights[HILL_SIDE * HILL_SIDE];
    make_hills(heights, 0);
    play_emitter(
        "emit: {bursts: [{time: 0, count: 500}]}, init: ["
        "{type: 'position', zone: {type: 'box', center: [-5, 0.6, 0], size: [1, 0, 10]}},"
        "{type: 'velocity', value: {min: [15, 0, 0], max: [30, 0, 0]}}],"
        "update: [{type: 'accelerate', value: [0, -400, 0]}, {type: 'collide', shape: {type: 'host'}, bounce: 0}]");
    set_body(0, (mote_body){.heights = heights, HILL_SIDE, HILL_SIDE, 12, 12});
    int touching = 0;
    for (int frame = 0; frame < 15; frame++) {
        run(1.0 / 60, 60);
        look(NULL);
        EACH_PARTICLE(p) {
            double x = (p->position[0] / 12 + 0.5) * (HILL_SIDE - 1), z = (p->position[2] / 12 + 0.5) * (HILL_SIDE - 1);
            const float *cell = &heights[(int)z * HILL_SIDE + (int)x];
            x -= floor(x), z -= floor(z);
            double ground =
                (cell[0] * (1 - x) + cell[1] * x) * (1 - z) + (cell[HILL_SIDE] * (1 - x) + cell[HILL_SIDE + 1] * x) * z;
            if (p->position[1] <= ground - 1e-4)
                fail_with("in frame %d one is %g under", frame, ground - p->position[1]);
            touching += p->position[1] < ground + 1e-3;
        }
    }
    assert_true(touching > 500);
}

TEST(every_instruction_set_gives_the_same_bits) {
    float heights[40 * 30];
    for (uint32_t i = 0; i < LENGTH(heights); i++) heights[i] = random_between(i, 0, -5, -4);
    uint64_t wanted = 0;
    for (mote_simd simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_WASM; simd++) {
        if (!mote_simd_name(simd)) continue;
        scene.world_options.simd = simd;
        play_emitter(
            "emit: {rate: 700}, init: [{type: 'position', zone: {type: 'body'}}, {type: 'radius', value: 0.02},"
            "{type: 'velocity', value: {min: -30, max: 30}}], update: [{type: 'shelter'},"
            "{type: 'accelerate', value: [0, -30, 0]}, {type: 'drag', value: 3},"
            "{type: 'collide', shape: {type: 'host'}, friction: 0.1},"
            "{type: 'collide', shape: {type: 'capsule', radius: 1, length: 5, axis: [1, 'time', 0]}},"
            "{type: 'collide', shape: {type: 'mesh', mesh: 'builtin:sphere', scale: [9, 20, 9], rotation: 'time'}}]");
        set_body(0, (mote_body){make_soup(2000), .vertex_count = 6000});
        set_body(1, (mote_body){.heights = heights, 40, 30, 12, 12, {.rotation = {0.1F, 0.3F, 0, 1}}});
        run(1, 30);
        if (!wanted) wanted = scene_hash();
        assert_int_equal(scene_hash(), wanted);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_tree_finds_what_trying_every_triangle_finds),
        CASE(many_bodies_act_as_one_with_all_their_triangles),
        CASE(the_quick_pass_misses_no_hit_on_a_height_map),
        CASE(what_slides_fast_over_hills_stays_above_them),
        CASE(short_paths_enter_the_tree_above_all_that_they_meet),
        CASE(every_instruction_set_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
