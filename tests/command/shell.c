#include "shell.h"

#include "mote/media.h"

#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "scratch-XXXXXX";
static void *kept[1 << 14];
static size_t kept_count;

void *scratch(size_t size) {
    void *memory = kept_count < sizeof kept / sizeof *kept ? calloc(1, size + 1) : NULL;
    if (!memory) fail_with("out of scratch memory");
    return kept[kept_count++] = memory;
}

static char *format_list(const char *format, va_list arguments) {
    enum { LONGEST = 4096 };
    char *made = scratch(LONGEST);
    assert_in_range(vsnprintf(made, LONGEST, format, arguments), 0, LONGEST - 1);
    return made;
}

char *text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *made = format_list(format, arguments);
    va_end(arguments);
    return made;
}

static pid_t spawn(const char *line, int out, int err) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (out >= 0) posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
    if (err >= 0) posix_spawn_file_actions_adddup2(&actions, err, STDERR_FILENO);

    /* Tests that run in the background inherit an ignored Ctrl-C. */
    posix_spawnattr_t attributes;
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    char *words[] = {"sh", "-c", text("PATH='%s':$PATH; %s", PROGRAM_FOLDERS, line), NULL};
    pid_t process;
    assert_int_equal(posix_spawn(&process, "/bin/sh", &actions, &attributes, words, environ), 0);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return process;
}

pid_t start(const char *line, int terminal) {
    return spawn(line, -1, terminal);
}

static char *read_and_close(FILE *stream, size_t *size) {
    fseek(stream, 0, SEEK_END);
    size_t length = (size_t)ftell(stream);
    rewind(stream);
    char *bytes = scratch(length);
    assert_int_equal(fread(bytes, 1, length, stream), length);
    fclose(stream);
    if (size) *size = length;
    return bytes;
}

outcome run(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = format_list(format, arguments);
    va_end(arguments);
    FILE *out = tmpfile(), *err = tmpfile();
    int ended;
    struct rusage usage;
    wait4(spawn(line, fileno(out), fileno(err)), &ended, 0, &usage);
    outcome result = {read_and_close(out, NULL), read_and_close(err, NULL), usage.ru_maxrss};
    if (!WIFEXITED(ended) || WEXITSTATUS(ended) != status) {
        fail_with("%s\nended with %d, not %d:\n%s", line, WIFEXITED(ended) ? WEXITSTATUS(ended) : -1, status,
                  result.err);
    }
    if (strstr(result.err, "Sanitizer") || strstr(result.err, "runtime error")) fail_with("%s\n%s", line, result.err);
    return result;
}

int enter_fresh_folder(void **state) {
    (void)state;
    memset(strchr(folder, '-') + 1, 'X', 6);
    return mkdtemp(folder) ? chdir(folder) : -1;
}

int leave_fresh_folder(void **state) {
    (void)state;
    if (chdir("..") != 0) return -1;
    run(0, "rm -r %s", folder);
    while (kept_count) free(kept[--kept_count]);
    return 0;
}

char *load(const char *path, size_t *size) {
    FILE *stream = fopen(path, "rb");
    if (!stream) fail_with("there is no %s", path);
    return read_and_close(stream, size);
}

void save(const char *path, const char *content) {
    FILE *stream = fopen(path, "wb");
    fputs(content, stream);
    assert_int_equal(fclose(stream), 0);
}

void save_effect(const char *emitters, const char *rest) {
    save("a.mote.json", text("{mote: 1, emitters: [%s], %s}", emitters, rest));
}

const char *folder_listing(void) {
    return run(0, "LC_ALL=C ls -A | tr '\\n' ' '").out;
}

mote_image load_picture(const char *path) {
    size_t size;
    const char *bytes = load(path, &size);
    mote_image picture = {0};
    assert_true(mote_image_decode(NULL, bytes, size, &picture, NULL));
    assert_memory_equal(bytes + 24, "\x08\x06", 2); /* 8-bit RGBA */
    picture.pixels = scratch((size_t)picture.width * picture.height * 4);
    assert_true(mote_image_decode(NULL, bytes, size, &picture, NULL));
    return picture;
}

static bool write_stream(void *stream, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, stream) == size;
}

mote_float_image load_exr(const char *path, int width, int height) {
    static const int channels[] = {1, 2, 0, 3};
    size_t size, count = (size_t)width * height;
    run(0, "ffmpeg -v error -xerror -i '%s' -f rawvideo -pix_fmt gbrapf32le planes", path);
    const char *planes = load("planes", &size);
    assert_int_equal(size, count * sizeof(float[4]));
    run(0, "rm planes");
    float *pixels = scratch(size);
    for (size_t i = 0; i < 4 * count; i++) memcpy(pixels + i % count * 4 + channels[i / count], planes + 4 * i, 4);
    return (mote_float_image){width, height, pixels, true};
}

void save_picture(const char *path, mote_image picture) {
    FILE *stream = fopen(path, "wb");
    assert_int_equal(mote_png_encode(&picture, write_stream, stream, NULL), MOTE_OK);
    fclose(stream);
}

const uint8_t *pixel_at(mote_image picture, int x, int y) {
    return picture.pixels + ((size_t)y * picture.width + x) * 4;
}

mote_image crop(mote_image picture, int left, int top, int width, int height) {
    size_t row = (size_t)width * 4;
    mote_image part = {width, height, scratch(row * height)};
    for (int y = 0; y < height; y++) memcpy(part.pixels + y * row, pixel_at(picture, left, top + y), row);
    return part;
}

double difference(mote_image a, mote_image b) {
    assert_true(a.width == b.width && a.height == b.height);
    size_t size = (size_t)a.width * a.height * 4;
    double sum = 0;
    for (size_t i = 0; i < size; i++) sum += abs(a.pixels[i] - b.pixels[i]);
    return sum / (double)size;
}

pixel_box lit_box(mote_image picture, int threshold) {
    pixel_box box = {{picture.width, picture.height, 0, 0}};
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            const uint8_t *pixel = pixel_at(picture, x, y);
            if (pixel[0] <= threshold && pixel[1] <= threshold && pixel[2] <= threshold) continue;
            if (x < box.edges[0]) box.edges[0] = x;
            if (y < box.edges[1]) box.edges[1] = y;
            if (x >= box.edges[2]) box.edges[2] = x + 1;
            box.edges[3] = y + 1;
        }
    }
    return box;
}
