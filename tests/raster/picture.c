#include "picture.h"

const mote_image *draw_sized(const mote_frame *frame, mote_raster_scene scene, int width, int height) {
    static uint8_t pixels[512 * 512 * 4];
    static mote_image image;
    assert_true(width * height <= 512 * 512);
    image = (mote_image){width, height, pixels};
    mote_error error;
    mote_raster *raster = mote_raster_create(NULL, &error);
    if (!raster || mote_raster_draw(raster, frame, &image, &scene, &error)) fail_with("%s", error.message);
    mote_raster_destroy(raster);
    return &image;
}

const mote_image *draw_over(const test_frame *frame, mote_raster_scene scene) {
    return draw_sized(&frame->frame, scene, SIDE, SIDE);
}

const mote_image *draw(const test_frame *frame) {
    return draw_over(frame, (mote_raster_scene){0});
}

const uint8_t *pixel_at(const mote_image *image, int x, int y) {
    return image->pixels + (size_t)(y * image->width + x) * 4;
}

double light_of(const mote_image *image) {
    int sum = 0;
    for (int i = 0; i < image->width * image->height; i++) sum += pixel_at(image, i, 0)[0];
    return sum / 255.0;
}

void find_lit_box(const mote_image *image, int box[4]) {
    box[0] = box[1] = INT32_MAX;
    box[2] = box[3] = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            if (pixel_at(image, x, y)[0] <= 127) continue;
            if (x < box[0]) box[0] = x;
            if (y < box[1]) box[1] = y;
            if (x >= box[2]) box[2] = x + 1;
            box[3] = y + 1;
        }
    }
}
