/* Particles that have a body above them are hidden. */
#include "bodies.h"

/* A roof at a height of 10, over x > 0. */
static void physics_engine(void *user, const mote_sweep *sweep) {
    (void)user;
    for (int i = 0; i < sweep->count; i++) {
        float from = sweep->start[1][i], to = sweep->end[1][i];
        if (sweep->start[0][i] > 0 && from < 10 && to > 10) sweep->fraction[i] = (10 - from) / (to - from);
    }
}

TEST(with_no_bodies_shelter_asks_the_collider) {
    scene.world_options.collide = physics_engine;
    play_emitter("emit: {bursts: [{time: 0, count: 300}]}, update: [{type: 'shelter'}],"
                 "init: [{type: 'position', zone: {type: 'box', size: [8, 30, 8]}}]");
    look(NULL);
    assert_all(p->opacity == !(p->position[0] > 0 && p->position[1] < 10));
}

TEST(shelter_hides_exactly_what_is_under_a_body) {
    play_emitter("emit: {bursts: [{time: 0, count: 3000}]}, update: [{type: 'shelter'}],"
                 "init: [{type: 'position', zone: {type: 'box', size: [8, 30, 8]}}]");
    look(NULL);
    assert_all(p->opacity == 1);
    roof_at(0, 10);
    set_body(1, (mote_body){.heights = (float[]){-12, -8}, 2, 1, 8, 8});
    look(NULL);
    assert_all(p->opacity == !(p->position[0] > 0 ? p->position[1] < 10 : p->position[1] < p->position[0] / 2 - 10));
}

TEST(a_body_shelters_however_it_is_turned_or_mirrored) {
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

TEST(the_sheltered_make_no_events) {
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

TEST(weather_stops_at_a_roof_and_stays_as_dense_outside) {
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
        CASE(with_no_bodies_shelter_asks_the_collider),           CASE(shelter_hides_exactly_what_is_under_a_body),
        CASE(a_body_shelters_however_it_is_turned_or_mirrored),   CASE(the_sheltered_make_no_events),
        CASE(weather_stops_at_a_roof_and_stays_as_dense_outside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
