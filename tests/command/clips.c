/* PNG sequences: their frames, their parts, and their loops. */
#include "shell.h"

#define CANDLE "mote render candle --size 48x32 --time 1 --fps 20"
#define PUFFS                                                                                                          \
    "{emit: {rate: 12}, init: [{type: 'life', value: {min: 2, max: 3}}, {type: 'size', value: 12},"                    \
    "{type: 'position', zone: {type: 'box', size: [40, 40, 0]}}, {type: 'velocity', value: {min: -6, max: 6}},"        \
    "{type: 'color', value: {min: [0, 0, 0], max: [1, 1, 1]}}],"                                                       \
    "update: [{type: 'fade', value: {keys: [[0, 0], [0.5, 1], [1, 0]]}}]}"
#define DRIFTER                                                                                                        \
    "{name: 'drifter', " ONE_BIRTH ", init: [{type: 'size', value: 20}, {type: 'velocity', value: [4, 0, 0]}]}"

enum { FRAMES = 20 };

TEST(frame_n_is_the_still_at_its_time) {
    assert_string_equal(run(0, CANDLE " --duration 0.16 -o 100%%-%%02d.png").err, "");
    assert_string_equal(folder_listing(), "100%-00.png 100%-01.png 100%-02.png ");
    run(0, CANDLE " -o still.png");
    assert_near(difference(load_picture("still.png"), load_picture("100%-00.png")), 0, 0);
    run(0, CANDLE " -o still.png --time 1.1");
    assert_near(difference(load_picture("still.png"), load_picture("100%-02.png")), 0, 0);
    assert_true(difference(load_picture("100%-00.png"), load_picture("100%-02.png")) > 0);
}

TEST(a_clip_starts_at_zero_and_lasts_the_previews_duration_at_30_fps) {
    save_effect(DRIFTER, "preview: {" FLAT_CAMERA ", time: 5, duration: 0.1}");
    run(0, "mote render a.mote.json --size 32x32 -o %%d.png");
    assert_string_equal(folder_listing(), "0.png 1.png 2.png a.mote.json ");
    run(0, "mote render a.mote.json --size 32x32 --time 0 -o still.png");
    assert_near(difference(load_picture("still.png"), load_picture("0.png")), 0, 0);
}

TEST(gnu_parallel_spreads_a_render_and_gives_the_same_bytes) {
    save_effect(PUFFS "," DRIFTER, "");
    const char *render = "mote render a.mote.json --size 48x32 --duration 0.5 --fps 20 --loop";
    run(0, "mkdir whole parts && %s -o whole/%%02d.png", render);
    run(0,
        "for a in 0 4 8; do echo $a:$((a + 4)); done | PARALLEL_HOME=. parallel -j2 %s -o parts/%%02d.png --frames {}",
        render);
    run(0, "test -f parts/09.png && diff -r whole parts");
}

typedef struct {
    mote_image frames[FRAMES];
    const char *messages;
} loop;

static loop render_loop(const char *options) {
    loop made = {
        .messages =
            run(0, "mote render a.mote.json --size 64x64 --fps 20 --duration 1 --loop -o %%d.png %s", options).err};
    for (int i = 0; i < FRAMES; i++) made.frames[i] = load_picture(text("%d.png", i));
    return made;
}

static void assert_no_seam(const loop *made) {
    double least = INFINITY, most = 0;
    for (int i = 1; i < FRAMES; i++) {
        double step = difference(made->frames[i - 1], made->frames[i]);
        least = fmin(least, step);
        most = fmax(most, step);
    }
    assert_true(least > 0 && most < 2 * least);
    assert_true(difference(made->frames[FRAMES - 1], made->frames[0]) < 1.2 * most);
}

TEST(a_loop_is_exact_from_any_start) {
    save_effect(PUFFS "," PUFFS, "prewarm: 2, preview: {" FLAT_CAMERA "}");
    loop made = render_loop(""), later = render_loop("--time 7.25");
    assert_string_equal(made.messages, "");
    assert_no_seam(&made);
    for (int i = 0; i < FRAMES; i++) assert_near(difference(made.frames[(i + 5) % FRAMES], later.frames[i]), 0, 0.01);
}

TEST(a_loop_fires_each_burst_once) {
    save_effect(
        "{emit: {bursts: [{time: 0, count: 1}], duration: 0.5, loop: true}, draw: {blend: 'add', texture: "
        "'builtin:square'}, init: [{type: 'life', value: 1.22}, {type: 'size', value: 9}, {type: 'opacity', value: 0.2}]}",
        "preview: {" FLAT_CAMERA "}");
    loop made = render_loop("");
    for (int i = 0; i < FRAMES; i++) assert_near(pixel_at(made.frames[i], 32, 32)[0], i % 10 < 5 ? 153 : 102, 1);
}

TEST(a_loop_waits_for_trails_to_drain) {
    save_effect("{" ONE_BIRTH
                ", init: [{type: 'life', value: 0.9}, {type: 'size', value: 9}, {type: 'velocity', value: [30, 0, 0]}],"
                "draw: {type: 'trail', length: 2.5, blend: 'add', intensity: 0.2}}",
                "preview: {" FLAT_CAMERA "}");
    loop made = render_loop("");
    assert_true(pixel_at(made.frames[0], 55, 32)[0] > 140); /* three trails of 51 each */
}

TEST(a_loop_with_no_births_is_warned_of) {
    save_effect("{emit: {rate: 5, delay: 3}}", "");
    assert_contains(render_loop("").messages, "a longer --duration");
}

TEST(what_never_dies_is_cross_faded_with_a_warning) {
    save_effect(PUFFS "," DRIFTER, "preview: {" FLAT_CAMERA "}");
    /* With straight alpha, the steps would mostly be the full colours of pixels that are too faint to see. */
    loop made = render_loop("--background transparent --alpha premultiplied");
    assert_contains(made.messages, "\"drifter\"");
    assert_null(strstr(made.messages, "emitter1"));
    assert_no_seam(&made);

    save_effect("{" ONE_BIRTH ", init: [{type: 'size', value: 9}, {type: 'opacity', value: 0.5}],"
                "draw: {texture: 'builtin:square'}}",
                "preview: {" FLAT_CAMERA "}");
    made = render_loop("--background transparent");
    for (int i = 0; i < FRAMES; i++) assert_four(pixel_at(made.frames[i], 32, 32), 1, 255, 255, 255, 128);
}

/* A jet that rises from the bottom of the picture to its top. */
static void save_jet(const char *emit, const char *update) {
    save_effect(
        text("{name: 'jet', emit: {%s}, init: [{type: 'life', value: 2}, {type: 'size', value: 3},"
             "{type: 'position', zone: {type: 'point', center: [0, -30, 0]}}, {type: 'velocity', value: [0, 30, 0]}],"
             "update: [%s], draw: {texture: 'builtin:square'}}",
             emit, update),
        "preview: {" FLAT_CAMERA "}");
}

/* Whether each lit pixel has a lit one right below it, down to the nozzle. */
static bool is_unbroken(mote_image frame) {
    for (int y = 0; y < 58; y++) {
        for (int x = 1; x < 63; x++) {
            const uint8_t *below = pixel_at(frame, x, y + 1);
            if (pixel_at(frame, x, y)[0] > 250 && below[-4] + below[0] + below[4] == 0) return false;
        }
    }
    return true;
}

TEST(what_would_tear_is_cross_faded_instead) {
    save_jet("rate: 200", "{type: 'accelerate', value: ['20 * cos(time * 3)', 0, 0]}");
    loop made = render_loop("");
    assert_contains(made.messages, "\"jet\" changes with time");
    assert_no_seam(&made);
    for (int i = 0; i < FRAMES; i++) assert_true(is_unbroken(made.frames[i]));

    const char *others[] = {"{type: 'tint', value: ['0.5 + 0.5 * cos(time * 3)', 1, 1]}",
                            "{type: 'scale', value: '2 + cos(cycle_time * 3)'}",
                            "{type: 'turbulence', strength: 40, frequency: 0.01, evolve: 1}"};
    for (int i = 0; i < 3; i++) {
        save_jet("rate: 200, duration: 3", others[i]);
        made = render_loop("");
        assert_contains(made.messages, "\"jet\" changes with time");
        assert_true(lit_box(made.frames[0], 100).edges[3] > 0);
    }
}

TEST(what_reads_time_and_does_not_tear_stays_exact) {
    save_jet("rate: 200", "{type: 'accelerate', value: ['20 * cos(time * 6.2831853)', 0, 0]}");
    loop made = render_loop("");
    assert_string_equal(made.messages, "");
    for (int i = 0; i < FRAMES; i++) assert_true(is_unbroken(made.frames[i]));

    save_jet("bursts: [{time: 0, count: 9}]", "{type: 'accelerate', value: ['20 * cos(time * 3)', 0, 0]}");
    assert_string_equal(render_loop("").messages, "");
}

TEST(a_loop_keeps_particles_that_only_a_floor_kills) {
    save_effect("{emit: {rate: 20}, init: [{type: 'size', value: 4}, {type: 'velocity', value: [0, -10, 0]}],"
                "update: [{type: 'collide', shape: {type: 'plane', center: [0, -25, 0]}, kill: true}],"
                "draw: {texture: 'builtin:square'}}",
                "preview: {" FLAT_CAMERA "}");
    loop made = render_loop("");
    assert_string_equal(made.messages, "");
    for (int i = 0; i < FRAMES; i++) assert_in_range(lit_box(made.frames[i], 100).edges[3], 58, 59);
}

TEST(dropped_births_are_warned_of) {
    save_effect("{emit: {bursts: [{time: 0, count: 10}]}, capacity: 7}", "");
    assert_contains(run(0, "mote dump a.mote.json").err, "warning: 3 of 10 births were dropped");
    assert_contains(run(0, "mote render a.mote.json --size 8x8 -o a.png").err, "warning: 3 of 10 births were dropped");
    const char *said = run(0, "mote render a.mote.json --size 32x32 -o a.png --sheet 2x1").err;
    assert_ptr_equal(strstr(said, "mote: warning: 3 of 10"), said);
    assert_string_equal(strchr(said, '\n'), "\n");
}

TEST(a_webp_too_fast_for_browsers_is_refused) {
    assert_contains(run(2, CANDLE " --duration 0.1 --fps 91 -o a.webp").err, "browsers");
    assert_string_equal(folder_listing(), "");
    run(0, CANDLE " --duration 0.1 --fps 90 -o a.webp");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(frame_n_is_the_still_at_its_time),
        IN_FOLDER(a_clip_starts_at_zero_and_lasts_the_previews_duration_at_30_fps),
        IN_FOLDER(gnu_parallel_spreads_a_render_and_gives_the_same_bytes),
        IN_FOLDER(a_loop_is_exact_from_any_start),
        IN_FOLDER(a_loop_fires_each_burst_once),
        IN_FOLDER(a_loop_waits_for_trails_to_drain),
        IN_FOLDER(a_loop_with_no_births_is_warned_of),
        IN_FOLDER(what_never_dies_is_cross_faded_with_a_warning),
        IN_FOLDER(what_would_tear_is_cross_faded_instead),
        IN_FOLDER(what_reads_time_and_does_not_tear_stays_exact),
        IN_FOLDER(a_loop_keeps_particles_that_only_a_floor_kills),
        IN_FOLDER(dropped_births_are_warned_of),
        IN_FOLDER(a_webp_too_fast_for_browsers_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
