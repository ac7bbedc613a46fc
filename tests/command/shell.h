/* Driving the command as a user does: through a shell, with `mote` on the PATH, in a fresh folder for each test.
 * What these functions return lasts until the test ends. */
#ifndef MOTE_TESTS_SHELL_H
#define MOTE_TESTS_SHELL_H

#include "support/test.h"

#include <sys/types.h>

int enter_fresh_folder(void **state);
int leave_fresh_folder(void **state);

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_fresh_folder, leave_fresh_folder)
#define FORMATS(index) __attribute__((format(printf, index, (index) + 1)))

/* A parallel view 64 units high, so that in a picture 64 high one unit is one pixel. */
#define FLAT_CAMERA "camera: {position: [0, 0, 10], target: [0, 0, 0], height: 64}"
#define ONE_BIRTH "emit: {bursts: [{time: 0, count: 1}]}"

/* Zeroed. */
void *scratch(size_t size);
FORMATS(1) char *text(const char *format, ...);

typedef struct {
    const char *out, *err;
    long peak_kilobytes;
} outcome;

/* Requires this exit status. */
FORMATS(2) outcome run(int status, const char *format, ...);

/* Starts a command line, with standard error on `terminal` unless that is -1, and does not wait. */
pid_t start(const char *line, int terminal);

/* Terminated. `size` may be NULL. */
char *load(const char *path, size_t *size);
void save(const char *path, const char *content);

/* Saves a.mote.json. `rest` is the effect's other members. */
void save_effect(const char *emitters, const char *rest);

/* The names in the folder, hidden ones too, in order, each followed by a space. */
const char *folder_listing(void);

mote_image load_picture(const char *path);
mote_float_image load_exr(const char *path, int width, int height); /* through ffmpeg */
void save_picture(const char *path, mote_image picture);
const uint8_t *pixel_at(mote_image picture, int x, int y);
mote_image crop(mote_image picture, int left, int top, int width, int height);

/* The mean over all channels. */
double difference(mote_image a, mote_image b);

/* The left, top, right and bottom edges of the pixels with a colour channel above `threshold`. */
typedef struct {
    int edges[4];
} pixel_box;

pixel_box lit_box(mote_image picture, int threshold);

#define assert_four(found, tolerance, ...)                                                                             \
    do {                                                                                                               \
        const int four[] = {__VA_ARGS__};                                                                              \
        for (int each = 0; each < 4; each++) assert_near((found)[each], four[each], tolerance);                        \
    } while (0)

#define assert_pixel(picture, x, y, ...)                                                                               \
    do {                                                                                                               \
        const uint8_t *pixel = pixel_at(picture, x, y);                                                                \
        assert_four(pixel, 1, __VA_ARGS__);                                                                            \
    } while (0)

#endif
