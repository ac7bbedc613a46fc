/* A world's scene: bodies that stop particles, shelter them, and give birth to them. */
#include "core/scene.h"
#include "mote/module.h"

#include <stdlib.h>
#include <string.h>

#define STICK "{type: 'collide', shape: {type: 'host'}, bounce: 0, friction: 1}"
#define KILL "{type: 'collide', shape: {type: 'host'}, kill: true}"
#define DROPS(count, height, speed)                                                                                    \
    "emit: {bursts: [{time: 0, count: " #count                                                                         \
    "}]}, init: [{type: 'position', zone: {type: 'box', center: [0, " #height                                          \
    ", 0], size: [8, 0, 8]}}, {type: 'velocity', value: [0, -" #speed ", 0]}],"
#define ON_BODY(emit, keys) "emit: " emit ", init: [{type: 'position', zone: {type: 'body', " keys "}}]"

static const uint32_t quad[] = {0, 1, 2, 0, 2, 3};

/* Over x > 0, at a height of 0. */
static const float half_roof[] = {0, 0, -50, 0, 0, 50, 50, 0, 50, 50, 0, -50};

static mote_body quad_body(const float *corners, double x, double y, double z) {
    return (mote_body){corners, .vertex_count = 4, .indices = quad, .index_count = 6, .transform = {{x, y, z}}};
}

static void set_body(int id, mote_body body) {
    if (mote_world_set_body(scene.world, id, &body)) fail_with("%s", mote_world_error(scene.world)->message);
}

static void roof_at(int id, double height) {
    set_body(id, quad_body(half_roof, 0, height, 0));
}

/* Starts the effect again, now that its world has a scene. */
static void replay(void) {
    mote_kill(scene.world, scene.id);
    scene.id = mote_play(scene.world, scene.effect, &scene.play_options);
}

static void drops_land_on_the_highest_body(void **state) {
    (void)state;
    EACH_FRAME_RATE(fps) {
        play_emitter(DROPS(300, 20, 100) "update: [" STICK "]");
        roof_at(7, 3);
        set_body(2, (mote_body){.heights = (float[]){0, 2}, 2, 1, 20, 20});
        run(1, fps);
        look(NULL);
        assert_all(fabsf(p->position[1] - (p->position[0] > 0 ? 3 : 1 + p->position[0] / 10)) < 1e-3);
    }
}

static void bodies_move_and_go_while_it_plays(void **state) {
    (void)state;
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

static void a_body_that_moves_pushes_what_is_in_its_way(void **state) {
    (void)state;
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

/* A roof at a height of 10, over x > 0. */
static void physics_engine(void *user, const mote_sweep *sweep) {
    (void)user;
    for (int i = 0; i < sweep->count; i++) {
        float from = sweep->start[1][i], to = sweep->end[1][i];
        if (sweep->start[0][i] > 0 && from < 10 && to > 10) sweep->fraction[i] = (10 - from) / (to - from);
    }
}

static void with_no_bodies_shelter_asks_the_collider(void **state) {
    (void)state;
    scene.world_options.collide = physics_engine;
    play_emitter("emit: {bursts: [{time: 0, count: 300}]}, update: [{type: 'shelter'}],"
                 "init: [{type: 'position', zone: {type: 'box', size: [8, 30, 8]}}]");
    look(NULL);
    assert_all(p->opacity == !(p->position[0] > 0 && p->position[1] < 10));
}

static void local_particles_meet_a_turned_and_scaled_body(void **state) {
    (void)state;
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

static void a_scene_is_in_the_hosts_axes_and_stays_when_the_origin_moves(void **state) {
    (void)state;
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

static void shelter_hides_exactly_what_is_under_a_body(void **state) {
    (void)state;
    play_emitter("emit: {bursts: [{time: 0, count: 3000}]}, update: [{type: 'shelter'}],"
                 "init: [{type: 'position', zone: {type: 'box', size: [8, 30, 8]}}]");
    look(NULL);
    assert_all(p->opacity == 1);
    roof_at(0, 10);
    set_body(1, (mote_body){.heights = (float[]){-12, -8}, 2, 1, 8, 8});
    look(NULL);
    assert_all(p->opacity == !(p->position[0] > 0 ? p->position[1] < 10 : p->position[1] < p->position[0] / 2 - 10));
}

static void a_body_shelters_however_it_is_turned_or_mirrored(void **state) {
    (void)state;
    /* Each puts the roof over x < 0: the last as a ramp that rises that way. */
    const float eighth = (float)sin(3 * HALF_TURN / 8), rest = (float)cos(3 * HALF_TURN / 8);
    const mote_transform turns[] = {
        {.rotation = {0, 1, 0, 0}}, {.rotation = {0, 0, 1, 0}}, {.scale = -2}, {.rotation = {0, 0, eighth, rest}}};
    play_emitter("emit: {bursts: [{time: 0, count: 1000}]}, update: [{type: 'shelter'}],"
                 "init: [{type: 'position', zone: {type: 'box', size: 8}}]");
    roof_at(0, 0);
    for (int i = 0; i < LENGTH(turns); i++) {
        mote_world_move_body(scene.world, 0, &turns[i]);
        look(NULL);
        assert_all(p->opacity == !(p->position[0] < 0 && p->position[1] < (i == 3 ? -p->position[0] : 0)));
    }
}

static void the_sheltered_make_no_events(void **state) {
    (void)state;
    static const char *const events[] = {"on: 'birth'", "on: 'death'", "on: 'collision'", "on: 'alive', rate: 5"};
    for (int i = 0; i < LENGTH(events); i++) {
        scene.play_options.events = MOTE_EVENT_BIRTH | MOTE_EVENT_DEATH | MOTE_EVENT_COLLISION;
        play(text(
            "{mote: 1, emitters: [{name: 'rain'," DROPS(
                400, 2,
                10) "update: [{type: 'shelter'},"
                    "{type: 'collide', shape: {type: 'plane'}, kill: true}]}, {emit: {events: [{of: 'rain', %s}]}}]}",
            events[i]));
        roof_at(0, 10);
        set_body(1, quad_body(half_roof, -25, 0, 0)); /* the ground shelters nothing that lies on it */
        replay();
        int outside = 0, told = 0;
        look("rain");
        EACH_PARTICLE(p) outside += p->position[0] < 0;
        for (int step = 0, count; step < 30; step++) {
            mote_world_step(scene.world, 1.0 / 60);
            const mote_event *event = mote_world_events(scene.world, &count);
            for (int k = 0; k < count; k++) told += event[k].emitter == 0;
        }
        assert_int_equal(told, 3 * outside);
        assert_int_equal(look(NULL), outside);
        assert_all(p->position[0] < 0);
    }
}

static void births_cover_a_body_evenly(void **state) {
    (void)state;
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

/* It moves 6 units a second along x by its vertices, and 3 along z by its transform. */
static void glide(int frame, int fps) {
    float x = 6.0F * (float)frame / (float)fps;
    const float vertices[3][6] = {{x, 0, 0, 1, 0, 0}, {x, 1, 0, 1, 0, 0}, {x, 0, 1e-5F, 1, 0, 0}};
    set_body(0, (mote_body){*vertices, *vertices + 3, sizeof *vertices, 3, .is_passable = true,
                            .transform = {{0, 0, 3.0 * frame / fps}}});
}

static void births_follow_a_moving_body_at_their_own_moments(void **state) {
    (void)state;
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

static void a_snapshot_brings_the_scene_back(void **state) {
    (void)state;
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

static void a_wrong_body_is_refused_and_the_old_one_stays(void **state) {
    (void)state;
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

static void the_tree_finds_what_trying_every_triangle_finds(void **state) {
    (void)state;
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

static void many_bodies_act_as_one_with_all_their_triangles(void **state) {
    (void)state;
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

static void every_instruction_set_gives_the_same_bits(void **state) {
    (void)state;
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

/* How many of an emitter's particles show, on one side of x = 0 and between two heights. */
static int count_shown(const char *emitter, int side, double low, double high) {
    int count = 0;
    look(emitter);
    EACH_PARTICLE(p)
        count +=
            p->opacity > 0 && p->position[0] * (float)side > 0.01F && p->position[1] > low && p->position[1] < high;
    return count;
}

static void look_from(double y, double z) {
    mote_world_set_camera(scene.world, &(mote_camera){{0, y, z}, {0, y, z - 1}});
}

enum { FRAMES_AFTER_CUT = 20 };

/* Counts what falls in the open: at the start, after some seconds beside the roof, and in each frame after the camera
 * has cut to a place that is far away and high up. */
static void watch_weather(const char *const weather[3], bool has_roof, int counts[2 + FRAMES_AFTER_CUT]) {
    const char *falling = weather[1], *landed = weather[2];
    scene.play_options.fixed_seed = true;
    play_emitter("emit: {rate: 1}");
    mote_effect_release(scene.effect);
    scene.effect = mote_effect_load(text("%s/effects/%s.mote.json", MOTE_SOURCE_DIR, weather[0]), NULL, NULL);
    look_from(2, 0);
    replay();
    counts[0] = count_shown(falling, -1, 0, 4);
    if (has_roof) roof_at(0, 4);
    run(3, 30);
    counts[1] = count_shown(falling, -1, 0, 4);
    assert_int_equal(count_shown(falling, 1, -99, 3.99) == 0, has_roof);
    assert_int_equal(count_shown(landed, 1, 3.99, 4.1) > 100, has_roof);
    look_from(107, 300);
    for (int frame = 0; frame < FRAMES_AFTER_CUT; frame++) {
        run(1.0 / 30, 30);
        counts[2 + frame] = count_shown(falling, 1, 105, 109);
    }
}

static void weather_stops_at_a_roof_and_stays_as_dense_outside(void **state) {
    (void)state;
    static const char *const weathers[][3] = {{"downpour", "drops", "ripples"}, {"blizzard", "flakes", "settled"}};
    static const double gusts[] = {0.12, 0.35}; /* how much each varies by itself */
    for (int i = 0; i < LENGTH(weathers); i++) {
        int open[2 + FRAMES_AFTER_CUT], roofed[LENGTH(open)];
        watch_weather(weathers[i], false, open);
        watch_weather(weathers[i], true, roofed);
        assert_memory_equal(roofed, open, sizeof open);
        assert_true(open[0] > 1000);
        for (int k = 1; k < LENGTH(open); k++) assert_near((double)open[k] / open[0], 1, gusts[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(drops_land_on_the_highest_body),
        CASE(bodies_move_and_go_while_it_plays),
        CASE(a_body_that_moves_pushes_what_is_in_its_way),
        CASE(with_no_bodies_shelter_asks_the_collider),
        CASE(local_particles_meet_a_turned_and_scaled_body),
        CASE(a_scene_is_in_the_hosts_axes_and_stays_when_the_origin_moves),
        CASE(shelter_hides_exactly_what_is_under_a_body),
        CASE(a_body_shelters_however_it_is_turned_or_mirrored),
        CASE(the_sheltered_make_no_events),
        CASE(births_cover_a_body_evenly),
        CASE(births_follow_a_moving_body_at_their_own_moments),
        CASE(a_snapshot_brings_the_scene_back),
        CASE(a_wrong_body_is_refused_and_the_old_one_stays),
        CASE(the_tree_finds_what_trying_every_triangle_finds),
        CASE(many_bodies_act_as_one_with_all_their_triangles),
        CASE(every_instruction_set_gives_the_same_bits),
        CASE(weather_stops_at_a_roof_and_stays_as_dense_outside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
