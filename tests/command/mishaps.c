/* A full disk, a closed pipe, Ctrl-C and a failing ffmpeg; and what long work shows and holds. */
#include "shell.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define ENDLESS_WORK "exec mote render snow --size 64x64 --endless --duration 1000000"

static void assert_only_the_old_file(const char *name) {
    assert_string_equal(folder_listing(), text("%s ", name));
    assert_string_equal(load(name, NULL), "precious");
    assert_int_equal(unlink(name), 0);
}

TEST(bad_input_keeps_the_old_output) {
    save("out.png", "precious");
    assert_contains(run(1, "mote render snow -o out.png --set emitters.0.draw.texture=absent.png").err, "absent.png");
    assert_contains(run(1, "mote render snow -o nowhere/a.png").err, "nowhere/a.png: its folder does not exist");
    assert_contains(run(1, "mkdir a.png; mote render snow -o a.png; s=$?; rmdir a.png; exit $s").err, "directory");
    assert_only_the_old_file("out.png");
}

/* A limit on the size of files fails a write part of the way through, as a full disk does. */
TEST(a_full_disk_keeps_the_old_output) {
    static const char *const calls[][2] = {
        {"a.png", "render candle --size 256x256 -o a.png"},
        {"0.png", "render candle --size 256x256 --time 1 --duration 1 --threads 1 -o %d.png"},
        {"a.json", "render candle --size 128x128 --time 1 --sheet 2x2 -o a.png"},
        {"a.png", "render candle --size 1x1 --sheet 8x8 -o a.png"},
        {"a.webp", "render candle --size 128x128 --time 1 --duration 0.3 -o a.webp"},
        {"a.gif", "render candle --size 128x128 --time 1 --duration 0.3 -o a.gif"},
        {"a.mp4", "render snow --size 256x256 --time 1 --duration 0.3 -o a.mp4"},
        {"a.webm", "render snow --size 256x256 --time 1 --duration 0.3 -o a.webm"},
        {"a.mov", "render candle --size 128x128 --time 1 --duration 0.3 -o a.mov"},
        {"a.ply", "dump candle -o a.ply"},
    };
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        save(calls[i][0], "precious");
        assert_contains(run(1, "ulimit -f 4; mote %s", calls[i][1]).err, "mote: error: ");
        assert_only_the_old_file(calls[i][0]);
    }
}

TEST(a_failure_on_standard_output_is_told_unless_the_reader_left) {
    assert_contains(run(1, "mote list > /dev/full").err, "No space left");
    assert_contains(run(1, "mote dump candle > /dev/full").err, "No space left");
    outcome cut = run(0, "{ mote dump candle --set emitters.0.emit.rate=20000; echo $? > status; } | head -c 7");
    assert_string_equal(cut.out, "emitter");
    assert_string_equal(cut.err, "");
    assert_string_equal(load("status", NULL), "1\n");
}

static void interrupt(pid_t process, int number) {
    int status;
    kill(process, number);
    waitpid(process, &status, 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == number);
}

static void wait_until(const char *condition) {
    run(0, "for i in $(seq 6000); do %s && exit 0; sleep 0.01; done; exit 1", condition);
}

TEST(an_interrupt_keeps_the_old_output) {
    static const struct {
        const char *name, *started;
        int number;
    } cases[] = {{"a.webp", "-e", SIGINT}, {"a.mov", "-s", SIGINT}, {"a.mp4", "-s", SIGTERM}, {"a.gif", "-e", SIGHUP}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        save(cases[i].name, "precious");
        pid_t process = start(text(ENDLESS_WORK " --duration 10000 -o %s", cases[i].name), -1);
        wait_until(text("test %s .mote-*.part", cases[i].started));
        interrupt(process, cases[i].number);
        assert_only_the_old_file(cases[i].name);
    }
}

TEST(an_interrupted_sequence_leaves_only_whole_frames) {
    pid_t process = start(ENDLESS_WORK " --threads 4 -o %d.png", -1);
    wait_until("test -e 9.png");
    interrupt(process, SIGINT);
    assert_string_equal(run(0, "ls -A | grep -v '^[0-9]*.png$'; true").out, "");
    for (const char *name = run(0, "ls -t | head -n 20").out; *name; name = strchr(name, '\n') + 1) {
        assert_int_equal(load_picture(text("%.*s", (int)strcspn(name, "\n"), name)).width, 64);
    }
}

TEST(a_missing_or_failing_ffmpeg_is_named_and_leaves_no_file) {
    static const char *const stand_ins[][2] = {
        {"echo no such codec >&2; exit 3", "no such codec\nmote: error: ffmpeg failed with status 3"},
        {"for last; do :; done; head -c 99999 > \"${last#file:}\"; kill -KILL $$", "ffmpeg died"},
        {"cat > /dev/null; exit 4", "ffmpeg failed with status 4"},
        {"exit 0", "ffmpeg stopped before the last frame"},
        {"cat > /dev/null", "ffmpeg wrote nothing"},
    };
    const char *render = "render snow --size 128x128 --duration 1 -o a.mp4";
    save("a.mp4", "precious");
    assert_contains(run(1, "mote=$(command -v mote); PATH=/absent $mote %s", render).err, "needs the ffmpeg program");
    for (size_t i = 0; i < sizeof stand_ins / sizeof *stand_ins; i++) {
        save("ffmpeg", text("#!/bin/sh\n%s\n", stand_ins[i][0]));
        assert_contains(run(1, "chmod +x ffmpeg; PATH=$PWD:$PATH mote %s", render).err, stand_ins[i][1]);
    }
    assert_int_equal(unlink("ffmpeg"), 0);
    assert_only_the_old_file("a.mp4");
}

TEST(a_terminal_is_shown_the_time_left) {
    int screen = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0);
    int terminal = open(ptsname(screen), O_WRONLY | O_NOCTTY);
    pid_t process = start(ENDLESS_WORK " --duration 10000 -o a.webp", terminal);
    close(terminal);
    char shown[256] = "";
    for (size_t length = 0; length + 1 < sizeof shown && !strstr(shown, "left"); length++) {
        if (read(screen, shown + length, 1) != 1) break;
    }
    interrupt(process, SIGINT);
    close(screen);
    assert_contains(shown, " of 300000 (");
    assert_contains(shown, "left");
}

TEST(memory_does_not_grow_with_the_length_of_a_clip) {
    /* 300 more frames are 75 MiB of pixels. A sanitizer must not hoard what is freed. */
    const char *render =
        "ASAN_OPTIONS=$ASAN_OPTIONS:quarantine_size_mb=0 exec mote render smoke --size 256x256 --threads 2";
    static const char *const names[] = {"%d.png", "a.gif"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *line = text("%s --time 8 -o %s", render, names[i]);
        long brief = run(0, "%s --duration 1", line).peak_kilobytes;
        assert_true(run(0, "%s --duration 11", line).peak_kilobytes < brief + 16 * 1024);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(bad_input_keeps_the_old_output),
        IN_FOLDER(a_full_disk_keeps_the_old_output),
        IN_FOLDER(a_failure_on_standard_output_is_told_unless_the_reader_left),
        IN_FOLDER(an_interrupt_keeps_the_old_output),
        IN_FOLDER(an_interrupted_sequence_leaves_only_whole_frames),
        IN_FOLDER(a_missing_or_failing_ffmpeg_is_named_and_leaves_no_file),
        IN_FOLDER(a_terminal_is_shown_the_time_left),
        IN_FOLDER(memory_does_not_grow_with_the_length_of_a_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
