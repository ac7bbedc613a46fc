/* mote render --renderer gl. */
#include "command/shell.h"

static const uint8_t *middle_pixel(const char *options) {
    run(0, "env -u DISPLAY mote render a.mote.json -o a.png --size 64x64 --time 0 --renderer gl %s", options);
    return pixel_at(load_picture("a.png"), 32, 32);
}

#define assert_middle(options, ...)                                                                                    \
    do {                                                                                                               \
        const uint8_t *pixel = middle_pixel(options);                                                                  \
        assert_four(pixel, 1, __VA_ARGS__);                                                                            \
    } while (0)

TEST(background_and_alpha_are_honoured) {
    save_effect("{" ONE_BIRTH ", init: [{type: 'size', value: 8}, {type: 'color', value: [0.4, 0.2, 0]}],"
                " draw: {texture: 'builtin:square', blend: 'add'}}",
                "preview: {" FLAT_CAMERA "}");
    assert_middle("--background '#000080'", 102, 51, 128, 255);
    assert_middle("--background transparent", 255, 128, 0, 102);
    assert_middle("--background transparent --alpha premultiplied", 102, 51, 0, 0);
}

TEST(opaque_particles_soften_the_others) {
    save_effect("{" ONE_BIRTH ", init: [{type: 'size', value: 8}, {type: 'color', value: '#00f'},"
                " {type: 'position', zone: {type: 'point', center: [0, 0, -1]}}],"
                " draw: {texture: 'builtin:square', blend: 'opaque'}},"
                "{" ONE_BIRTH ", init: [{type: 'size', value: 8}], draw: {texture: 'builtin:square', softness: 4}}",
                "preview: {" FLAT_CAMERA "}");
    assert_middle("", 64, 64, 255, 255);
}

TEST(simulate_gpu_renders_or_says_why_not_and_auto_falls_back) {
    save_effect(
        "{" ONE_BIRTH
        ", init: [{type: 'size', value: 8}, {type: 'color', value: '#0f0'}], draw: {texture: 'builtin:square'}}",
        "preview: {" FLAT_CAMERA "}");
    assert_middle("--simulate gpu", 0, 255, 0, 255);
    assert_contains(run(0, "mote bench a.mote.json --simulate gpu --time 0 --frames 2 --json").out,
                    "\"simulate\": \"gpu\"");
    assert_contains(run(2, "mote render a.mote.json -o b.png --simulate gpu --renderer cpu").err, "cannot draw");
    assert_contains(run(1, "MESA_GL_VERSION_OVERRIDE=3.3 mote dump a.mote.json --simulate gpu").err, "OpenGL 4.3");
    assert_contains(
        run(0, "MESA_GL_VERSION_OVERRIDE=3.3 mote bench galaxy --simulate auto --time 0 --frames 1 --json").out,
        "\"simulate\": \"cpu\"");
}

TEST(a_machine_without_a_driver_is_told_what_to_do) {
    const char *said = run(1, "__EGL_VENDOR_LIBRARY_FILENAMES=none mote render snow -o a.png --renderer gl").err;
    assert_contains(said, "install EGL");
    assert_contains(said, "--renderer cpu");
    assert_string_equal(folder_listing(), "");
    assert_null(strstr(run(0, "ldd \"$(command -v mote)\"").out, "libEGL"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(background_and_alpha_are_honoured),
        IN_FOLDER(opaque_particles_soften_the_others),
        IN_FOLDER(simulate_gpu_renders_or_says_why_not_and_auto_falls_back),
        IN_FOLDER(a_machine_without_a_driver_is_told_what_to_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
