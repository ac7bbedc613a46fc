#include "bake/faint.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

/* Of 255. A pixel that differs from the background by no more than FAINT is faint. So is a speck: a pixel that,
 * with the eight around it, differs by no more than SPECK in all. */
enum { FAINT = 12, SPECK = 64 };

/* The fade reaches in by this share of the picture's shorter side. */
#define FADE_SHARE 0.125

/* With straight alpha, the faintest pixel still has a full colour. */
static int first_telling_channel(const clip *wanted) {
    return wanted->style.background.transparent && wanted->style.alpha == ALPHA_STRAIGHT ? 3 : 0;
}

static int contrast(const uint8_t *pixel, const uint8_t *bare, int first_channel) {
    int most = 0;
    for (int i = first_channel; i < 4; i++) most = MAX(most, abs(pixel[i] - bare[i]));
    return most;
}

static int contrast_at(const clip *wanted, const mote_image *picture, const mote_image *empty, int x, int y) {
    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height) return 0;
    size_t at = ((size_t)y * picture->width + x) * 4;
    return contrast(picture->pixels + at, empty->pixels + at, first_telling_channel(wanted));
}

static bool can_be_seen(const clip *wanted, const mote_image *picture, const mote_image *empty, int x, int y) {
    if (contrast_at(wanted, picture, empty, x, y) <= FAINT) return false;
    int sum = 0;
    for (int i = 0; i < 9; i++) sum += contrast_at(wanted, picture, empty, x + i % 3 - 1, y + i / 3 - 1);
    return sum > SPECK;
}

void cover_pixels(pixel_box *box, const clip *wanted, const mote_image *picture, const mote_image *empty,
                  bool however_faint) {
    const uint8_t *pixel = picture->pixels, *bare = empty->pixels;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++, pixel += 4, bare += 4) {
            if (x >= box->low[0] && x < box->high[0] && y >= box->low[1] && y < box->high[1]) continue;
            if (!memcmp(pixel, bare, 4) || !(however_faint || can_be_seen(wanted, picture, empty, x, y))) continue;
            const int place[2] = {x, y};
            for (int axis = 0; axis < 2; axis++) {
                if (place[axis] < box->low[axis]) box->low[axis] = place[axis];
                if (place[axis] >= box->high[axis]) box->high[axis] = place[axis] + 1;
            }
        }
    }
}

static void lower_contrast(uint8_t *pixel, const uint8_t *bare, int first_channel, int amount) {
    int before = contrast(pixel, bare, first_channel);
    if (before == 0 || before <= amount) {
        memcpy(pixel, bare, 4);
        return;
    }
    for (int i = first_channel; i < 4; i++) pixel[i] = (uint8_t)(pixel[i] - (pixel[i] - bare[i]) * amount / before);
}

bool can_fade_toward_rim(const clip *wanted) {
    return wanted->style.pass == MOTE_PASS_COLOR && !wanted->style.in_floats && !wanted->stage->preview.scene;
}

void fade_toward_rim(const clip *wanted, mote_image *picture, const mote_image *empty) {
    int width = picture->width, height = picture->height, first_channel = first_telling_channel(wanted);
    int reach = 1 + (int)(FADE_SHARE * MIN(width, height));
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int inside = MIN(MIN(x, width - 1 - x), MIN(y, height - 1 - y)) + 1 - wanted->rim;
            if (inside >= reach) continue;
            size_t at = ((size_t)y * width + x) * 4;
            int amount = inside > 0 ? FAINT * (reach - inside) / reach : UINT8_MAX;
            lower_contrast(picture->pixels + at, empty->pixels + at, first_channel, amount);
        }
    }
}
