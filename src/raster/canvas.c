/* Filling a tile with its backdrop, and storing it in the picture. */
#include "base/srgb.h"
#include "raster/bytes.h"
#include "raster/paint.h"

/* Where a row of the tile starts in the picture, in pixels. */
static size_t row_start(const canvas *self, const drawing *job, int y) {
    return (size_t)(self->top + y) * (size_t)job->image.width + (size_t)self->left;
}

static void fill(float *row, wide value) {
    for (int x = 0; x < TILE_WIDTH + OVERHANG; x += WIDTH) wide_store(row + x, value);
}

static void load_pixels(canvas_row *row, const uint8_t *bytes, int width, bool premultiplied) {
    uint32_t pixels[TILE_WIDTH] = {0};
    memcpy(pixels, bytes, (size_t)width * 4);
    for (int x = 0; x < width; x += WIDTH) {
        wide_int packed = wide_int_load(pixels + x);
        wide alpha = wide_div(wide_from_int(wide_shift_right(packed, 24)), wide_set(255));
        wide scale = wide_div(premultiplied ? wide_set(1) : alpha, wide_set(255));
        for (int i = 0; i < 3; i++) {
            wide_int channel = wide_and(wide_shift_right(packed, 8 * i), wide_int_set(255));
            wide_store(row->values + i * CHANNEL_OFFSET + x,
                       wide_max(wide_mul(wide_from_int(channel), scale), wide_set(DARKEST)));
        }
        wide_store(row->values + 3 * CHANNEL_OFFSET + x, wide_max(alpha, wide_set(DARKEST)));
    }
}

static void load_floats(canvas_row *row, const float *pixels, int width, bool is_linear) {
    for (int x = 0; x < width; x += WIDTH) {
        wide column = wide_min(wide_add(lane_numbers(), wide_set((float)x)), wide_set((float)(width - 1)));
        wide_int starts = wide_shift_left(wide_truncate(column), 2);
        for (int i = 0; i < 4; i++) {
            wide value = wide_from_bits(wide_fetch(pixels + i, &starts));
            wide most = wide_set(is_linear && i < 3 ? MOST_LIGHT : 1);
            wide_store(row->values + i * CHANNEL_OFFSET + x, wide_clamp(value, wide_set(DARKEST), most));
        }
    }
}

void WIDE_NAME(mote_canvas_load)(canvas *self, const drawing *job) {
    const mote_raster_scene *scene = &job->scene;
    self->has_alpha = scene->backdrop != MOTE_BACKDROP_GRADIENT;
    self->has_depth = scene->depth != NULL;
    for (int y = 0; y < self->height; y++) {
        canvas_row *row = &self->rows[y];
        size_t start = row_start(self, job, y);
        if (scene->depth) memcpy(row->values + DEPTH_OFFSET, scene->depth + start, (size_t)self->width * sizeof(float));
        if (scene->backdrop == MOTE_BACKDROP_IMAGE && job->image.floats) {
            load_floats(row, job->image.floats + start * 4, self->width, job->image.is_linear);
        } else if (scene->backdrop == MOTE_BACKDROP_IMAGE) {
            load_pixels(row, job->image.bytes + start * 4, self->width, scene->premultiplied);
        } else if (scene->backdrop == MOTE_BACKDROP_TRANSPARENT) {
            for (int i = 0; i < 4; i++) fill(row->values + i * CHANNEL_OFFSET, wide_set(DARKEST));
        } else {
            double t = (self->top + y + 0.5) / job->image.height;
            for (int i = 0; i < 3; i++) {
                double top = scene->background[0][i], bottom = scene->background[1][i];
                wide color = wide_set((float)held(top + (bottom - top) * t, 0, 1));
                if (job->image.is_linear) color = srgb_decode(color);
                fill(row->values + i * CHANNEL_OFFSET, wide_max(color, wide_set(DARKEST)));
            }
        }
    }
}

void WIDE_NAME(mote_canvas_keep_depth)(canvas *self) {
    if (self->has_depth) return;
    self->has_depth = true;
    for (int y = 0; y < self->height; y++) fill(self->rows[y].values + DEPTH_OFFSET, wide_set(INFINITY));
}

WIDE_INLINE wide_int pack_pixels(const canvas_row *row, int x, bool has_alpha, bool premultiplied) {
    const float *red = row->values + x;
    const wide pixel[4] = {wide_load(red), wide_load(red + CHANNEL_OFFSET), wide_load(red + 2 * CHANNEL_OFFSET),
                           has_alpha ? wide_load(red + 3 * CHANNEL_OFFSET) : wide_set(1)};
    return pack_bytes(pixel, premultiplied || !has_alpha);
}

static void store_bytes(const canvas_row *row, uint8_t *bytes, int width, bool has_alpha, bool premultiplied) {
    size_t size = (size_t)width * 4, step = sizeof(wide_int);
    for (size_t at = 0; at < size; at += step) {
        wide_int pixels = pack_pixels(row, (int)(at / 4), has_alpha, premultiplied);
        if (at + step <= size) {
            wide_int_store(bytes + at, pixels);
        } else {
            uint8_t last[sizeof(wide_int)];
            wide_int_store(last, pixels);
            memcpy(bytes + at, last, size - at);
        }
    }
}

/* What stood for black on the canvas is stored as 0. */
static void store_floats(const canvas_row *row, float *pixels, int width, bool has_alpha) {
    for (int x = 0; x < width; x += WIDTH) {
        wide channels[4];
        for (int i = 0; i < 4; i++) {
            wide value = i < 3 || has_alpha ? wide_load(row->values + i * CHANNEL_OFFSET + x) : wide_set(1);
            channels[i] = wide_keep(wide_less(wide_set(DARKEST), value), value);
        }
        wide_row packed[WIDTH];
        wide_transpose(channels[0], channels[1], channels[2], channels[3], packed);
        for (int lane = 0; lane < WIDTH && x + lane < width; lane++) {
            wide_store_row(pixels + 4 * (x + lane), packed[lane]);
        }
    }
}

void WIDE_NAME(mote_canvas_store)(const canvas *self, const drawing *job) {
    for (int y = 0; y < self->height; y++) {
        size_t start = row_start(self, job, y) * 4;
        if (job->image.floats) {
            store_floats(&self->rows[y], job->image.floats + start, self->width, self->has_alpha);
        } else {
            store_bytes(&self->rows[y], job->image.bytes + start, self->width, self->has_alpha,
                        job->scene.premultiplied);
        }
    }
}
