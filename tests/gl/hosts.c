/* The programs of examples/hosts, and the pictures that they draw. */
#include "display.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <signal.h>
#include <sys/wait.h>

static mote_image load_bitmap(const char *path) {
    SDL_Surface *file = SDL_LoadBMP(path);
    if (!file) fail_with("%s", SDL_GetError());
    mote_image picture = {file->w, file->h, scratch((size_t)4 * file->w * file->h)};
    assert_int_equal(SDL_ConvertPixels(file->w, file->h, file->format->format, file->pixels, file->pitch,
                                       SDL_PIXELFORMAT_RGBA32, picture.pixels, 4 * file->w),
                     0);
    SDL_FreeSurface(file);
    return picture;
}

typedef bool color_test(const uint8_t *pixel);

static bool is_flame(const uint8_t *pixel) {
    return pixel[0] > 200 && pixel[2] < pixel[0] - 60;
}

static bool is_snow(const uint8_t *pixel) {
    return pixel[0] > 180 && pixel[2] >= pixel[0];
}

static int count_in(mote_image picture, color_test *matches, int left, int top, int right, int bottom) {
    int count = 0;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) count += matches(pixel_at(picture, x, y));
    }
    return count;
}

TEST(a_stone_hides_the_fire_but_not_the_snow_before_it) {
    run(0, HOSTS "/host_opengl scene.bmp");
    mote_image scene = load_bitmap("scene.bmp");
    assert_true(count_in(scene, is_flame, 350, 240, 378, 340) > 200);
    assert_true(count_in(scene, is_flame, 422, 240, 450, 340) > 200);
    assert_int_equal(count_in(scene, is_flame, 381, 200, 419, 400), 0);
    assert_true(count_in(scene, is_snow, 381, 200, 419, 400) > 10);
    assert_true(count_in(scene, is_snow, 0, 0, 800, 100) > 1000);
}

/* Returns the CPU renderer's picture of it. */
static mote_image save_fountain(void) {
    save_effect("{emit: {rate: 60}, init: [{type: 'size', value: 7}, {type: 'color', value: '#48f'},"
                " {type: 'velocity', value: {min: -25, max: 25}}], draw: {texture: 'builtin:disc'}},"
                "{emit: {rate: 40}, init: [{type: 'size', value: 12}, {type: 'color', value: '#f60'},"
                " {type: 'velocity', value: {min: -25, max: 25}}], draw: {blend: 'add'}}",
                "preview: {" FLAT_CAMERA ", background: '#333333', time: 1}");
    run(0, "mote render a.mote.json -o cpu.png --size 800x450");
    return load_picture("cpu.png");
}

TEST(sdl_renderer_draws_what_the_cpu_renderer_does) {
    mote_image wanted = save_fountain();
    run(0, "SDL_RENDER_DRIVER=opengl " HOSTS "/host_sdl_renderer a.mote.json gpu.bmp");
    assert_near(difference(load_bitmap("gpu.bmp"), wanted), 0, 0.5);
    run(0, "SDL_RENDER_DRIVER=software " HOSTS "/host_sdl_renderer a.mote.json software.bmp");
    assert_near(difference(load_bitmap("software.bmp"), wanted), 0,
                2); /* it has no filtering, and whole-pixel corners */
    assert_true(lit_box(wanted, 100).edges[2] > 500);
}

/* Some hosts are built only where their library is installed. */
static void skip_without(const char *host) {
    if (!*run(0, "ls " HOSTS " | sed -n '/^%s$/p'", host).out) skip();
}

TEST(sdl_gpu_draws_in_a_window_what_the_cpu_renderer_does) {
    skip_without("host_sdl_gpu");
    save_effect("{" ONE_BIRTH
                ", init: [{type: 'size', value: 40}, {type: 'position', zone: {type: 'point', center: [9, 9, 0]}}],"
                " draw: {texture: 'builtin:disc', shade: [{type: 'light', normal: 'round'}]}}",
                "preview: {" FLAT_CAMERA ", background: '#333333', time: 1}");
    run(0, "mote render a.mote.json -o cpu.png --size 800x450");
    mote_image wanted = load_picture("cpu.png");
    pid_t host = start("ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 exec " HOSTS "/host_sdl_gpu a.mote.json", -1);
    wait_until(difference(capture_screen(), wanted) < 0.5);
    int status;
    kill(host, SIGTERM); /* SDL makes that a request to quit */
    assert_true(waitpid(host, &status, 0) == host && status == 0);
}

static bool is_grass(const uint8_t *pixel) {
    return pixel[1] > pixel[0] + 10 && pixel[1] > pixel[2] + 10;
}

TEST(raylib_draws_its_hills_and_its_text_round_the_particles) {
    skip_without("host_raylib");
    run(0, HOSTS "/host_raylib scene.png");
    mote_image scene = load_picture("scene.png");
    assert_true(count_in(scene, is_flame, 300, 150, 500, 350) > 200);
    assert_true(count_in(scene, is_grass, 0, 350, 800, 450) > 40000);
    assert_true(count_in(scene, is_snow, 10, 10, 310, 50) > 500); /* the white letters */
}

TEST(cpp_includes_every_header_and_draws) {
    const char *includes = run(0, "grep -o '<mote/.*>' '" MOTE_SOURCE_DIR "/examples/hosts/cpp.cpp' | tr -d '<>'").out;
    assert_string_equal(includes, run(0, "cd '" MOTE_SOURCE_DIR "/include' && LC_ALL=C ls mote/*.h").out);

    mote_image wanted = save_fountain();
    run(0, HOSTS "/host_cpp a.mote.json cpp.png");
    assert_near(difference(load_picture("cpp.png"), wanted), 0, 0.01);
    assert_contains(run(1, HOSTS "/host_cpp missing.mote.json cpp.png").err, "missing.mote.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_stone_hides_the_fire_but_not_the_snow_before_it),
        IN_FOLDER(sdl_renderer_draws_what_the_cpu_renderer_does),
        IN_FOLDER(sdl_gpu_draws_in_a_window_what_the_cpu_renderer_does),
        IN_FOLDER(raylib_draws_its_hills_and_its_text_round_the_particles),
        IN_FOLDER(cpp_includes_every_header_and_draws),
    };
    return cmocka_run_group_tests(tests, start_display, stop_display);
}
