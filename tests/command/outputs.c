/* An output replaces only what the user named, or what mote wrote before under that name. */
#include "shell.h"

#include <unistd.h>

#define RENDER "mote render a.mote.json --size 8x8 --fps 10"

static void save_dot(const char *path) {
    save_picture(path, (mote_image){1, 1, (uint8_t[]){255, 255, 255, 255}});
}

static void save_textured(const char *texture) {
    save_dot(texture);
    save_effect(text("{" ONE_BIRTH ", draw: {texture: '%s'}}", texture), "");
}

/* Requires that the command fails with this message, and leaves the folder as it was. */
static void assert_refused(const char *command, const char *message) {
    const char *survey = "ls -lAi . && find . -type f -exec cksum {} +", *before = run(0, "%s", survey).out;
    assert_contains(run(1, "%s", command).err, message);
    assert_string_equal(run(0, "%s", survey).out, before);
}

TEST(no_output_replaces_an_input_by_any_name) {
    save_textured("f-2.png");
    run(0, "cp a.mote.json in.csv && cp a.mote.json b.json && ln -s f-2.png soft.webp && ln f-2.png hard.png &&"
           "ln -s a.mote.json soft.ply && ln -s . here");
    const char *commands[] = {RENDER " -o here/f-2.png",
                              RENDER " -o hard.png",
                              RENDER " -o soft.webp",
                              RENDER " -o f-2.png --sheet 2x1",
                              RENDER " -o f-%d.png --duration 1",
                              "mote render b.json --size 8x8 -o b.png --sheet 2x1",
                              "mote dump in.csv -o in.csv",
                              "mote dump a.mote.json -o soft.ply"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) assert_refused(commands[i], "part of the effect");
}

TEST(a_map_replaces_only_a_map_that_mote_wrote) {
    save_textured("dot.png");
    const char *others[] = {"{\"name\": \"mine\"}", "", "not JSON", "{frames: {}, meta: {app: 'TexturePacker'}}",
                            "{frames: {}, meta: {app: 1}}"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        save("s.json", others[i]);
        assert_refused(RENDER " -o s.png --sheet 2x1", "s.json, which is not a map");
    }
    run(0, "rm s.json && mkfifo s.json");
    assert_refused(RENDER " -o s.png --sheet 2x1", "s.json, which is not a map");
    run(0, "rm s.json && ln -s nowhere s.json");
    assert_refused(RENDER " -o s.png --sheet 2x1", "s.json already exists");

    run(0, "rm s.json && " RENDER " -o s.png --sheet 2x1 && " RENDER " -o s.png --sheet 3x1");
    assert_contains(load("s.json", NULL), "s-0002.png");
}

TEST(a_shorter_clip_removes_the_rest_of_a_longer_one_and_nothing_else) {
    save_textured("dot.png");
    run(0, RENDER " -o f%%d.png --duration 0.9 && rm f5.png");
    run(0, RENDER " -o f1%%d.png --duration 0.1 && " RENDER " -o f0%%d.png --frames 7:8 --duration 1");
    run(0, RENDER " -o f20.png && cp f6.png f21.png && cp f6.png f6.png.old");
    save_dot("f7.png");
    run(0, RENDER " -o f%%d.png --duration 0.2");
    assert_string_equal(folder_listing(), "a.mote.json dot.png f0.png f07.png f1.png f10.png f20.png f21.png "
                                          "f6.png.old f7.png ");
}

TEST(a_clip_that_would_run_into_another_picture_is_refused) {
    save_textured("dot.png");
    save_dot("f2.png");
    assert_refused(RENDER " -o f%d.png --duration 0.2", "f2.png would be taken for the frame after");

    run(0, RENDER " -o f%%d.png --duration 0.5");
    save_effect("{" ONE_BIRTH ", draw: {texture: 'f3.png'}}", "");
    assert_refused(RENDER " -o f%d.png --duration 0.3", "f3.png would be taken for the frame after");
    run(0, RENDER " -o f%%d.png --duration 0.2");
    assert_string_equal(folder_listing(), "a.mote.json dot.png f0.png f1.png f3.png ");
}

TEST(only_the_job_with_the_last_frame_removes_any) {
    save_textured("dot.png");
    run(0, "mkdir out && " RENDER " -o out/%%02d.png --duration 0.5");
    run(0, RENDER " -o out/%%02d.png --duration 0.3 --frames 0:2");
    assert_int_equal(access("out/04.png", F_OK), 0);
    run(0, RENDER " -o out/%%02d.png --duration 0.3 --frames 2:9");
    assert_string_equal(run(0, "ls out").out, "00.png\n01.png\n02.png\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(no_output_replaces_an_input_by_any_name),
        IN_FOLDER(a_map_replaces_only_a_map_that_mote_wrote),
        IN_FOLDER(a_shorter_clip_removes_the_rest_of_a_longer_one_and_nothing_else),
        IN_FOLDER(a_clip_that_would_run_into_another_picture_is_refused),
        IN_FOLDER(only_the_job_with_the_last_frame_removes_any),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
