/* `mote view` in a real window, with real keys and a real mouse. */
#include "display.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t viewer;
static int screenshots;

/* In the window a unit is 5 pixels. The square starts at the left, and moves one unit in each tenth of a second. */
static void save_square(const char *texture, const char *more_init) {
    save_effect(text("{" ONE_BIRTH ", init: [{type: 'size', value: 4}, {type: 'velocity', value: [10, 0, 0]},"
                     " {type: 'position', zone: {type: 'point', center: [-40, 0, 0]}}, %s],"
                     " update: [{type: 'accelerate', value: [0, 'lift', 0]}, {type: 'scale', value: 'girth'}],"
                     " draw: {texture: '%s'}}",
                     more_init, texture),
                "parameters: {girth: {default: 1, min: 1, max: 2}, lift: {default: 0, min: 0, max: 8}},"
                "preview: {camera: {position: [0, 0, 100], target: [0, 0, 0], height: 90}, duration: 8}");
}

static bool shows_error(void) {
    const uint8_t *pixel = pixel_at(capture_screen(), 13, 330);
    for (int y = 330; y < 400; y++, pixel += 4 * SCREEN_WIDTH) {
        if (pixel[0] > 90 && pixel[1] < 40) return true;
    }
    return false;
}

static bool shows_timeline(void) {
    return pixel_at(capture_screen(), 13, SCREEN_HEIGHT - 13)[2] > 10;
}

static void send(const char *commands) {
    run(0, "xdotool %s", commands);
}

/* Leaves it paused at time 0. */
static void open_viewer(const char *arguments) {
    screenshots = 0;
    wait_until(!shows_timeline());
    viewer = start(text("exec mote view %s --size 800x450 --fps 10 >out.txt 2>err.txt", arguments), -1);
    wait_until(shows_timeline());
    send("mousemove 400 100 key space r");
}

static void quit_viewer(void) {
    int status;
    send("key q");
    wait_until(waitpid(viewer, &status, WNOHANG) == viewer);
    viewer = 0;
    if (status != 0) fail_with("the viewer ended with %d: %s", status, load("err.txt", NULL));
}

static int end_test(void **state) {
    if (viewer && kill(viewer, SIGKILL) == 0) waitpid(viewer, NULL, 0);
    viewer = 0;
    return leave_fresh_folder(state);
}

static mote_image screenshot_after(const char *commands) {
    const char *path = text("a-%d.png", ++screenshots);
    send(text("%s key s", commands));
    wait_until(access(path, F_OK) == 0);
    return load_picture(path);
}

static pixel_box square_after(const char *commands) {
    return lit_box(screenshot_after(commands), 200);
}

#define assert_square(commands, ...)                                                                                   \
    do {                                                                                                               \
        pixel_box square = square_after(commands);                                                                     \
        assert_four(square.edges, 0, __VA_ARGS__);                                                                     \
    } while (0)

TEST(keys_and_the_timeline_move_through_time) {
    save_square("builtin:square", "");
    open_viewer("a.mote.json");
    assert_square("", 190, 215, 210, 235);
    assert_square("key Right Right Right", 205, 215, 225, 235);
    assert_square("key Left", 200, 215, 220, 235);
    assert_square("mousemove 402 425 click 1", 390, 215, 410, 235);
    assert_square("mousedown 1 mousemove 790 300 mouseup 1", 590, 215, 610, 235);
    assert_square("mousemove 402 425 click 1", 390, 215, 410, 235);
    assert_square("key r", 190, 215, 210, 235);

    send("key m space");
    wait_until(square_after("").edges[0] > 190);
    int paused_at = square_after("key space").edges[0];
    assert_int_equal(square_after("sleep 0.5").edges[0], paused_at);
    quit_viewer();
    assert_contains(load("out.txt", NULL), "a-1.png\na-2.png\n");
}

TEST(a_change_of_processor_keeps_the_moment) {
    save_square("builtin:square", "");
    open_viewer("a.mote.json --simulate gpu");
    assert_square("key Right Right Right", 205, 215, 225, 235);
    assert_square("key u Left", 200, 215, 220, 235);
    assert_square("key u Right Right", 210, 215, 230, 235);
    quit_viewer();
}

TEST(the_mouse_moves_the_camera) {
    save_square("builtin:square", "");
    open_viewer("a.mote.json");
    assert_square("mousedown 3 mousemove 430 120 mouseup 3", 220, 235, 240, 255);
    assert_square("key c", 190, 215, 210, 235);
    assert_square("click 4", 167, 214, 189, 236);
    assert_square("key c mousemove 300 100 mousedown 1 mousemove 450 100 mouseup 1", 290, 215, 310,
                  235); /* 60 degrees */

    mote_image with_grid = screenshot_after("mousedown 1 mousemove 450 200 mouseup 1");
    pixel_box lines = lit_box(with_grid, 8), alone = lit_box(screenshot_after("key g"), 8);
    assert_true(lines.edges[2] - lines.edges[0] > 600);
    assert_int_equal(alone.edges[2] - alone.edges[0], 20);
    quit_viewer();
}

TEST(a_flip_keeps_its_moment) {
    save_square("builtin:square", "");
    open_viewer("a.mote.json");
    assert_square("click 1", 180, 205, 220, 245);
    assert_square("key 1", 190, 215, 210, 235);
    assert_square("key 2 key --repeat 10 Right", 240, 195, 260, 215); /* 8 / 2 units up after a second */
    assert_square("key 2 key --repeat 10 Right", 290, 155, 310, 175);
    assert_square("key --repeat 10 Left", 240, 195, 260, 215);
    assert_square("key --repeat 10 Right key l", 290, 155, 310, 175);
    assert_square("mousemove 50 145 click 1 key r", 180, 205, 220, 245);
    quit_viewer();
}

static bool square_is(int red, int green) {
    const uint8_t *pixel = pixel_at(capture_screen(), 250, 225);
    return pixel[0] == red && pixel[1] == green;
}

TEST(saves_reload_at_the_same_moment_and_broken_ones_are_shown) {
    save_picture("dot.png", (mote_image){1, 1, (uint8_t[]){255, 255, 255, 255}});
    save_square("dot.png", "");
    open_viewer("a.mote.json");
    assert_square("key --repeat 10 Right", 240, 215, 260, 235);

    save_picture("dot.png", (mote_image){1, 1, (uint8_t[]){255, 100, 0, 255}});
    wait_until(square_is(255, 100));
    save_square("dot.png", "{type: 'colour', value: '#f00'}");
    wait_until(shows_error());
    assert_contains(load("err.txt", NULL), "a.mote.json:1:");
    assert_square("key Right", 245, 215, 265, 235);

    save_square("dot.png", "{type: 'color', value: '#f00'}");
    wait_until(square_is(255, 0) && !shows_error());
    assert_square("", 245, 215, 265, 235);

    save_square("later.png", "");
    wait_until(shows_error());
    save_picture("later.png", (mote_image){1, 1, (uint8_t[]){0, 255, 0, 255}});
    wait_until(square_is(0, 255) && !shows_error());
    quit_viewer();
}

static void save_still_square(int x, const char *tint) {
    save_effect(text("{" ONE_BIRTH ", init: [{type: 'size', value: 8}, {type: 'life', value: 999},"
                     " {type: 'position', zone: {type: 'point', center: [%d, 0, 0]}}],"
                     " update: [{type: 'tint', value: '%s'}], draw: {texture: 'builtin:square'}}",
                     x, tint),
                "preview: {camera: {position: [0, 0, 100], target: [0, 0, 0], height: 90}, duration: 900}");
}

TEST(a_save_while_it_plays_keeps_the_particles) {
    save_still_square(-30, "#fff");
    open_viewer("a.mote.json");
    assert_square("key space", 230, 205, 270, 245);
    save_still_square(30, "#f00");
    wait_until(square_is(255, 0));
    send("key r");
    wait_until(!square_is(255, 0));
    quit_viewer();
}

TEST(a_screenshot_is_what_render_draws_with_that_seed) {
    save_effect("{emit: {rate: 90}, init: [{type: 'size', value: 6}, {type: 'velocity', value: {min: -30, max: 30}}]}",
                "preview: {" FLAT_CAMERA ", background: ['#102040', '#403020']}");
    run(0, "mote render a.mote.json -o cpu.png --size 800x450 --time 1 --seed 7");
    open_viewer("a.mote.json --seed 7");
    assert_true(difference(screenshot_after("key --repeat 10 Right"), load_picture("cpu.png")) < 0.3);
    assert_true(difference(screenshot_after("key l"), load_picture("cpu.png")) < 0.3);
    assert_true(difference(screenshot_after("key Right"), load_picture("cpu.png")) > 1);
    quit_viewer();
}

TEST(a_save_can_turn_bloom_and_a_tone_map_on_and_off) {
    const char *sparks = "{emit: {rate: 30}, init: [{type: 'size', value: 6}, {type: 'color', value: '#f84'},"
                         " {type: 'velocity', value: {min: -30, max: 30}}], draw: {blend: 'add', intensity: 12}}";
    save_effect(sparks, "preview: {" FLAT_CAMERA ", background: '#102040'}");
    open_viewer("a.mote.json");
    mote_image plain = screenshot_after("key --repeat 10 Right");
    run(0, "cp a.mote.json plain.json");
    save_effect(sparks, "preview: {" FLAT_CAMERA ", background: '#102040', bloom: {}, tone_map: 'agx'}");
    run(0, "mote render a.mote.json -o cpu.png --size 800x450 --time 1 --fps 10");
    assert_true(difference(plain, load_picture("cpu.png")) > 3);
    assert_true(difference(screenshot_after("key l"), load_picture("cpu.png")) < 0.3);
    run(0, "cp plain.json a.mote.json");
    assert_near(difference(screenshot_after("key l"), plain), 0, 0);
    quit_viewer();
}

static bool title_is(const char *name) {
    return *run(0, "xdotool search --name '^%s - Mote$' || true", name).out;
}

TEST(next_and_previous_go_through_the_bundled_effects) {
    const char *first = run(0, "mote list | awk 'NR == 1 { printf $1 }'").out;
    save_square("builtin:square", "");
    open_viewer("a.mote.json --param girth=2");
    assert_true(title_is("a.mote.json"));
    send("key n");
    wait_until(title_is(first));
    assert_square("key p", 180, 205, 220, 245);
    quit_viewer();
    assert_string_equal(load("err.txt", NULL), "");
}

TEST(without_a_display_it_points_to_render) {
    const char *said = run(1, "env -u DISPLAY -u SDL_VIDEODRIVER WAYLAND_DISPLAY=none mote view snow").err;
    assert_contains(said, "no display");
    assert_contains(said, "mote render");
    assert_contains(run(1, "mote view missing.mote.json").err, "missing.mote.json");
}

TEST(the_repair_of_a_file_that_was_broken_when_first_named_is_noticed) {
    save_square("builtin:square", "");
    open_viewer("a.mote.json");
    send("key --repeat 10 Right");
    run(0, "mkdir art && echo damaged > art/dot.png");
    save_square("art/dot.png", "");
    wait_until(shows_error());
    save_picture("art/dot.png", (mote_image){1, 1, (uint8_t[]){255, 100, 0, 255}});
    wait_until(square_is(255, 100) && !shows_error());

    save("art/shape.obj", "f 1 2 3\n");
    save_effect("{" ONE_BIRTH ", draw: {type: 'mesh', mesh: 'art/shape.obj'}}", "");
    wait_until(shows_error());
    save("art/shape.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    wait_until(!shows_error());
    quit_viewer();
}

#define VIEWING(test) cmocka_unit_test_setup_teardown(test, enter_fresh_folder, end_test)

int main(void) {
    const struct CMUnitTest tests[] = {
        VIEWING(keys_and_the_timeline_move_through_time),
        VIEWING(a_change_of_processor_keeps_the_moment),
        VIEWING(the_mouse_moves_the_camera),
        VIEWING(a_flip_keeps_its_moment),
        VIEWING(saves_reload_at_the_same_moment_and_broken_ones_are_shown),
        VIEWING(a_save_while_it_plays_keeps_the_particles),
        VIEWING(a_screenshot_is_what_render_draws_with_that_seed),
        VIEWING(a_save_can_turn_bloom_and_a_tone_map_on_and_off),
        VIEWING(next_and_previous_go_through_the_bundled_effects),
        VIEWING(without_a_display_it_points_to_render),
        VIEWING(the_repair_of_a_file_that_was_broken_when_first_named_is_noticed),
    };
    return cmocka_run_group_tests(tests, start_display, stop_display);
}
