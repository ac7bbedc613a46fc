/* What the kernels of finishing share. */
#ifndef MOTE_RASTER_FINISH_ROWS_H
#define MOTE_RASTER_FINISH_ROWS_H

#include "base/wide_math.h"
#include "raster/finish/job.h"

/* The most that a 16-bit float holds, so that the GPU agrees. */
#define LARGEST_HALF 65504.0F

/* Reads WIDTH pixels of the picture from x on, and exposes them. Past the row's end it repeats the last. */
WIDE_INLINE void read_pixels(const finish_job *job, int x, int y, wide pixel[4]) {
    static const float lanes[] = {0, 1, 2, 3, 4, 5, 6, 7};
    const float *first = job->light.pixels + ((size_t)y * (size_t)job->light.width + (size_t)x) * 4;
    wide last = wide_set((float)(job->light.width - 1 - x)), zero = wide_set(0);
    wide_int places = wide_shift_left(wide_truncate(wide_min(wide_load(lanes), last)), 2);
    for (int i = 0; i < 3; i++) {
        wide exposed = wide_mul(wide_from_bits(wide_gather(first + i, places)), wide_set(job->finish.exposure));
        pixel[i] = wide_clamp(exposed, zero, wide_set(LARGEST_HALF));
    }
    pixel[3] = wide_clamp(wide_from_bits(wide_gather(first + 3, places)), zero, wide_set(1));
}

WIDE_INLINE wide brightest_of(const wide color[3]) {
    return wide_max(wide_max(color[0], color[1]), color[2]);
}

/* The share of a colour that is above the threshold. It is the same for each channel, so a glow keeps its hue. */
WIDE_INLINE wide glowing_share(const finish_job *job, const wide color[3]) {
    wide brightest = brightest_of(color);
    wide above = wide_max(wide_sub(brightest, wide_set(job->finish.bloom.threshold)), wide_set(0));
    return wide_div(above, wide_max(brightest, wide_set(1e-12F)));
}

/* Writes row y of a level, enlarged to twice its size, into the first three spare rows. */
void WIDE_NAME(mote_bloom_enlarge)(const finish_job *job, int level, int y, float *spare);

#endif
