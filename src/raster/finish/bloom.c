/* Making the levels of bloom, and mixing them. Halving filters by 1 3 3 1, and doubling by 1 5 10 10 5 1. Both keep
 * the middle and the spread of a light wherever it lies among the pixels, so a moving glow does not shimmer. */
#include "base/numbers.h"
#include "raster/finish/rows.h"

#include <string.h>

static float *row_of(const bloom_level *level, int y, int channel) {
    return level->values + (size_t)(3 * y + channel) * level->pitch;
}

static void add_glow_of_picture(const finish_job *job, int y, wide weight, float *sums) {
    for (int x = 0; x < job->light.width; x += WIDTH) {
        wide pixel[4];
        read_pixels(job, x, y, pixel);
        wide share = wide_mul(glowing_share(job, pixel), weight);
        float *sum = sums + x;
        for (int i = 0; i < 3; i++, sum += job->levels->pitch)
            wide_store(sum, wide_mul_add(pixel[i], share, wide_load(sum)));
    }
}

static void add_row(const bloom_level *from, int y, wide weight, float *sums, size_t pitch) {
    for (int i = 0; i < 3; i++, sums += pitch) {
        const float *row = row_of(from, y, i);
        for (int x = 0; x < from->width; x += WIDTH)
            wide_store(sums + x, wide_mul_add(wide_load(row + x), weight, wide_load(sums + x)));
    }
}

/* No light lies outside the picture. */
void WIDE_NAME(mote_bloom_shrink)(const finish_job *job, int level, int y, float *spare) {
    static const float even_places[] = {0, 2, 4, 6, 8, 10, 12, 14};
    const bloom_level *to = &job->levels[level], *from = to - 1;
    size_t pitch = job->levels->pitch;
    for (int i = 0; i < 3; i++)
        memset(spare + i * pitch - 1, 0, (size_t)(from->width + 1 + ROW_MARGIN) * sizeof *spare);
    for (int row = MAX(2 * y - 1, 0); row < MIN(2 * y + 3, from->height); row++) {
        wide weight = wide_set(row >> 1 == y ? 3.0F / 64 : 1.0F / 64);
        from->values ? add_row(from, row, weight, spare, pitch) : add_glow_of_picture(job, row, weight, spare);
    }
    wide_int places = wide_truncate(wide_load(even_places));
    for (int i = 0; i < 3; i++, spare += pitch) {
        spare[from->width] = spare[from->width + 1] = 0;
        for (int x = 0; x < to->width; x += WIDTH) {
            wide taps[4];
            for (int k = 0; k < 4; k++) taps[k] = wide_from_bits(wide_gather(spare + (2 * x + k - 1), places));
            wide_store(row_of(to, y, i) + x,
                       wide_mul_add(wide_add(taps[1], taps[2]), wide_set(3), wide_add(taps[0], taps[3])));
        }
    }
}

/* What lies a quarter of the way from `middle` toward `nearer`. */
WIDE_INLINE wide quarter_toward(const float *nearer, const float *middle, const float *farther) {
    wide sum = wide_mul_add(wide_load(nearer), wide_set(5), wide_load(farther));
    return wide_mul(wide_mul_add(wide_load(middle), wide_set(10), sum), wide_set(1.0F / 16));
}

/* The glow at the picture's edge goes on beyond it. */
void WIDE_NAME(mote_bloom_enlarge)(const finish_job *job, int level, int y, float *spare) {
    const bloom_level *from = &job->levels[level];
    size_t pitch = job->levels->pitch;
    int middle = y >> 1, above = MAX(middle - 1, 0), below = MIN(middle + 1, from->height - 1);
    float *narrow = spare + 3 * pitch;
    for (int i = 0; i < 3; i++, spare += pitch) {
        const float *nearer = row_of(from, y & 1 ? below : above, i), *farther = row_of(from, y & 1 ? above : below, i);
        for (int x = 0; x < from->width; x += WIDTH)
            wide_store(narrow + x, quarter_toward(nearer + x, row_of(from, middle, i) + x, farther + x));
        narrow[-1] = narrow[0];
        narrow[from->width] = narrow[from->width - 1];
        float *out = spare;
        for (const float *at = narrow; at < narrow + from->width; at += WIDTH) {
            float left[WIDTH], right[WIDTH];
            wide_store(left, quarter_toward(at - 1, at, at + 1));
            wide_store(right, quarter_toward(at + 1, at, at - 1));
            for (int lane = 0; lane < WIDTH; lane++, out += 2) out[0] = left[lane], out[1] = right[lane];
        }
    }
}

void WIDE_NAME(mote_bloom_gather)(const finish_job *job, int level, int y, float *spare) {
    const bloom_level *to = &job->levels[level];
    WIDE_NAME(mote_bloom_enlarge)(job, level + 1, y, spare);
    for (int i = 0; i < 3; i++, spare += job->levels->pitch) {
        float *row = row_of(to, y, i);
        for (int x = 0; x < to->width; x += WIDTH)
            wide_store(row + x, wide_mix(wide_load(row + x), wide_load(spare + x), wide_set(to->from_next)));
    }
}
