/* Drawing a frame, and looking at the result. */
#ifndef MOTE_TESTS_RASTER_PICTURE_H
#define MOTE_TESTS_RASTER_PICTURE_H

#include "frames.h"
#include "mote/raster.h"

/* Each gives a picture that lasts until the next call. It is SIDE pixels a side unless the call says otherwise. */
const mote_image *draw(const test_frame *frame);
const mote_image *draw_over(const test_frame *frame, mote_raster_scene scene);
const mote_image *draw_sized(const mote_frame *frame, mote_raster_scene scene, int width, int height);

const uint8_t *pixel_at(const mote_image *image, int x, int y);

/* The sum of the red channel, in whole pixels' worth. */
double light_of(const mote_image *image);

/* The left, top, right and bottom edges of the pixels that are over half red. */
void find_lit_box(const mote_image *image, int box[4]);

#define assert_pixel(image, x, y, ...)                                                                                 \
    do {                                                                                                               \
        const uint8_t *pixel = pixel_at(image, x, y);                                                                  \
        double wanted[4] = {__VA_ARGS__};                                                                              \
        for (int channel = 0; channel < 4; channel++) assert_near(pixel[channel], wanted[channel], 1);                 \
    } while (0)

#define assert_lit_box(image, ...)                                                                                     \
    do {                                                                                                               \
        int box[4], wanted[4] = {__VA_ARGS__};                                                                         \
        find_lit_box(image, box);                                                                                      \
        if (memcmp(box, wanted, sizeof box) != 0) fail_with("the box is %d %d %d %d", box[0], box[1], box[2], box[3]); \
    } while (0)

#endif
