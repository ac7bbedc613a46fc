/* The last step: adding the glow to a row of the picture, and storing it. */
#include "base/numbers.h"
#include "raster/bytes.h"
#include "raster/finish/tone_maps.h"

#include <string.h>

WIDE_INLINE void add_glow(const finish_job *job, const float *spread, wide color[3]) {
    wide share = glowing_share(job, color), strength = wide_set(job->finish.bloom.strength);
    for (int i = 0; i < 3; i++, spread += job->levels->pitch) {
        wide glow = wide_mul(color[i], share);
        if (job->levels->from_next > 0) glow = wide_mix(glow, wide_load(spread), wide_set(job->levels->from_next));
        color[i] = wide_mul_add(glow, strength, color[i]);
    }
}

/* From 0 to 1. */
WIDE_INLINE wide encode_srgb(wide light) {
    wide knee = wide_set(0.0031308F), held = wide_clamp(light, wide_set(0), wide_set(1));
    wide power = wide_exp(wide_mul(wide_log(wide_max(held, knee)), wide_set(1 / 2.4F)));
    wide curved = wide_mul_add(power, wide_set(1.055F), wide_set(-0.055F));
    return wide_select(wide_less(knee, held), curved, wide_mul(held, wide_set(12.92F)));
}

/* The curves are not linear, so they must see a surface's own colour, which is the pixel's divided by its alpha. Added
 * light has no alpha, and is taken as it is. A pixel that is brighter than its alpha has some of each. */
WIDE_INLINE void develop(const finish_job *job, wide pixel[4]) {
    wide one = wide_set(1), least = wide_set(1e-12F), alpha = pixel[3];
    wide covering = wide_div(alpha, wide_max(wide_max(brightest_of(pixel), alpha), least));
    wide weight = wide_max(wide_mul_add(alpha, covering, wide_sub(one, covering)), least);
    wide inverse = wide_div(one, weight);
    for (int i = 0; i < 3; i++) pixel[i] = wide_mul(pixel[i], inverse);
    map_tones(job->finish.tone_map, pixel);
    for (int i = 0; i < 3; i++) pixel[i] = wide_mul(encode_srgb(pixel[i]), weight);
}

void WIDE_NAME(mote_finish_row)(const finish_job *job, int level, int y, float *spare) {
    int width = job->light.width;
    if (job->levels->from_next > 0) WIDE_NAME(mote_bloom_enlarge)(job, level + 1, y, spare);
    for (int x = 0; x < width; x += WIDTH) {
        size_t at = ((size_t)y * (size_t)width + (size_t)x) * 4, count = (size_t)MIN(width - x, WIDTH);
        wide pixel[4];
        read_pixels(job, x, y, pixel);
        if (job->finish.bloom.strength > 0) add_glow(job, spare + x, pixel);
        if (job->image.pixels) {
            uint8_t last[sizeof(wide_int)], *bytes = job->image.pixels + at;
            develop(job, pixel);
            wide_int_store(count == WIDTH ? bytes : last, pack_bytes(pixel, job->premultiplied));
            if (count < WIDTH) memcpy(bytes, last, 4 * count);
        } else {
            wide_row rows[WIDTH];
            wide_transpose(pixel[0], pixel[1], pixel[2], pixel[3], rows);
            for (size_t lane = 0; lane < count; lane++) wide_store_row(job->light.pixels + at + 4 * lane, rows[lane]);
        }
    }
}
