/* What the steps of finishing one picture share. Each step works on one row, so threads can share a level's rows. */
#ifndef MOTE_RASTER_FINISH_JOB_H
#define MOTE_RASTER_FINISH_JOB_H

#include "base/simd.h"
#include "mote/finish.h"

/* Floats that may be read and written before and after a row of one channel: a vector's worth in any set. */
enum { ROW_MARGIN = 16 };

/* The rows of one channel that a step may use for its own work. */
enum { SPARE_ROWS = 4 };

/* One level of bloom: see geometry/bloom.h. Each row is its red, its green and then its blue. */
typedef struct {
    int width, height;
    size_t pitch;  /* floats from one channel's row to the next */
    float *values; /* NULL for level 0, whose rows are worked out from the picture when they are needed */
    float from_next;
} bloom_level;

typedef struct {
    mote_float_image light;
    mote_finish finish;
    const bloom_level *levels;
    mote_image image; /* with no pixels, the result goes back into `light` */
    bool premultiplied;
} finish_job;

/* `spare` has SPARE_ROWS rows, at the pitch of level 0. */
typedef void finish_step(const finish_job *job, int level, int y, float *spare);

/* Makes a row of a level from the level before. */
SIMD_DECLARE(finish_step, mote_bloom_shrink);

/* Mixes the next level into a row. */
SIMD_DECLARE(finish_step, mote_bloom_gather);

/* Makes a row of the result. Its level is 0. */
SIMD_DECLARE(finish_step, mote_finish_row);

#endif
