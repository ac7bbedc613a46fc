#include "bitmap.h"

#include "messages.h"

#include "base/numbers.h"

#include <stdlib.h>

#define EACH_PIXEL(at, picture)                                                                                        \
    for (size_t at = 0, end = (size_t)(picture)->width * (size_t)(picture)->height * 4; (at) < end; (at) += 4)

bool allocate_picture(mote_image *picture, int width, int height) {
    *picture = (mote_image){width, height, allocate((size_t)width * height, 4)};
    return picture->pixels != NULL;
}

bool allocate_floats(mote_float_image *picture, int width, int height, bool is_linear) {
    *picture = (mote_float_image){width, height, allocate((size_t)width * height, sizeof(float[4])), is_linear};
    return picture->pixels != NULL;
}

void free_bitmap(bitmap *self) {
    free(self->bytes.pixels);
    free(self->floats.pixels);
}

void shrink_floats(const mote_float_image *small, const mote_float_image *large) {
    int factor = large->width / small->width;
    float *out = small->pixels;
    for (size_t y = 0; y < (size_t)small->height; y++) {
        for (size_t x = 0; x < (size_t)small->width; x++, out += 4) {
            float sum[4] = {0};
            for (int row = 0; row < factor; row++) {
                const float *in = large->pixels + ((y * factor + row) * large->width + x * factor) * 4;
                for (int column = 0; column < factor; column++, in += 4) {
                    for (int i = 0; i < 4; i++) sum[i] += in[i];
                }
            }
            for (int i = 0; i < 4; i++) out[i] = sum[i] / (float)(factor * factor);
        }
    }
}

void mix_floats(const mote_float_image *picture, const mote_float_image *other, float share) {
    EACH_PIXEL(at, picture) {
        for (size_t i = at; i < at + 4; i++) picture->pixels[i] += (other->pixels[i] - picture->pixels[i]) * share;
    }
}

void darken_behind(const mote_float_image *picture, const mote_float_image *filter) {
    EACH_PIXEL(at, picture) {
        const float *passed = filter->pixels + at;
        float luma = 0.2126f * passed[0] + 0.7152f * passed[1] + 0.0722f * passed[2]; /* BT.709 */
        picture->pixels[at + 3] = 1 - (1 - picture->pixels[at + 3]) * MIN(luma, 1);
    }
}

void divide_by_alpha(const mote_float_image *picture, const float outside[3]) {
    EACH_PIXEL(at, picture) {
        float *pixel = picture->pixels + at;
        if (pixel[3] < 1e-4f) pixel[3] = 0;
        EACH_AXIS(i) pixel[i] = pixel[3] > 0 ? pixel[i] / pixel[3] : outside[i];
    }
}

static float *pixel_over(const mote_float_image *half, const mote_float_image *picture, size_t at) {
    size_t x = at / 4 % (size_t)picture->width, y = at / 4 / (size_t)picture->width;
    return half->pixels + (y / 2 * (size_t)half->width + x / 2) * 4;
}

/* Each level is the one before at half the size, and a clear pixel takes its value from the level above it. */
bool spread_outward(const mote_float_image *picture, const float outside[3]) {
    enum { MOST_LEVELS = 32 };
    mote_float_image levels[MOST_LEVELS] = {*picture};
    int top = 0;
    bool done = true;
    for (; done && (levels[top].width > 1 || levels[top].height > 1); top++) {
        const mote_float_image *level = &levels[top];
        done = allocate_floats(&levels[top + 1], (level->width + 1) / 2, (level->height + 1) / 2, false);
        if (!done) continue;
        EACH_PIXEL(at, level) {
            for (int i = 0; i < 4; i++) pixel_over(level + 1, level, at)[i] += level->pixels[at + i];
        }
    }
    for (const mote_float_image *level = &levels[top]; done; level--) {
        divide_by_alpha(level, outside);
        EACH_PIXEL(at, level) {
            if (level == &levels[top] || level->pixels[at + 3] > 0) continue;
            memcpy(level->pixels + at, pixel_over(level + 1, level, at), sizeof(float[3]));
        }
        if (level == levels) break;
    }
    while (top > 0) free(levels[top--].pixels);
    return done;
}

void store_bytes(const mote_image *picture, const mote_float_image *from, alpha_mode alpha) {
    EACH_PIXEL(at, picture) {
        const float *in = from->pixels + at;
        float opacity = in[3], scale = 255;
        if (alpha == ALPHA_STRAIGHT) {
            EACH_AXIS(i) opacity = MAX(opacity, in[i]);
            scale = opacity * 255 > 0.5f ? 255 / opacity : 0;
        }
        EACH_AXIS(i) picture->pixels[at + i] = (uint8_t)clamp(in[i] * scale + 0.5f, 0, 255);
        picture->pixels[at + 3] = (uint8_t)clamp(opacity * 255 + 0.5f, 0, 255);
    }
}
