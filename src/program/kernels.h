/* The kernels: all the code that is compiled once for each instruction set. Each works on the machine's page. */
#ifndef MOTE_PROGRAM_KERNELS_H
#define MOTE_PROGRAM_KERNELS_H

#include "base/simd.h"
#include "mote/shader.h"
#include "program/lanes.h"

/* Every page begins with these columns. A birth moment is the sum of two floats, so that an age never drifts. */
enum { COLUMN_POSITION = 0, COLUMN_VELOCITY = 3, COLUMN_LIFE = 6, COLUMN_BIRTH_HIGH, COLUMN_BIRTH_LOW, FIXED_COLUMNS };

enum { MAX_GEOMETRY = 13, MAX_TRAIL_POINTS = 64 };

/* How a drawing's records become quads of a material that it shares with other drawings. */
typedef struct {
    float first_cell; /* of its own, in the shared sheet */
    float gain;       /* its intensity over the shared one */
    bool adds;        /* it adds light, so its records have no alpha */
} record_style;

/* Neighbouring lanes of the page, from the start of a block. The records of those that are alive go end to end. */
typedef struct {
    char *to;
    int first, living;
} record_run;

/* What follows each record of a shaded draw. */
typedef struct {
    int count; /* a multiple of 4 */
    stream streams[MOTE_MAX_CHANNELS];
} channel_streams;

/* The outputs of a drawing's program, after its geometry. Its shader's channels come last. A colour is from 0 to 1, an
 * angle is in degrees, and a cell is whole and below 65536. */
enum { RECORD_COLOR = 0, RECORD_ANGLE = 4, RECORD_CELL, RECORD_TAIL };

/* The writer can take sprites through their free flight itself, which spares four passes over the page. Their program
 * then gives these in place of a position, with the angle that they had at birth. The pull is half the acceleration
 * along y. */
enum { RECORD_AGE, RECORD_PULL, RECORD_SPIN };

typedef struct {
    const float *tail[RECORD_TAIL];
    const float *geometry[MAX_GEOMETRY]; /* the floats that a record of its kind begins with */
} record_arrays;

typedef struct {
    record_arrays arrays;
    mote_batch_kind kind;
    bool flies;    /* see RECORD_AGE; its columns are a whole PAGE apart */
    bool is_even;  /* of square sprites: the cell and any pull are uniforms, with one number for each block */
    bool turns;    /* some angle may not be 0 */
    bool is_large; /* the frame is too large for the cache */
    const record_style *style; /* NULL for the records as they are */
    const mote_view *view;     /* with a style: what sprites are turned to face */
    int run_count;
    record_run runs[PAGE_BLOCKS];
    channel_streams channels;
} record_job;

/* The moments at which an emitter's trails were sampled. Sample i is in the three columns from first_column + 3 * i. */
typedef struct {
    int first_column, count;
    int start_column;             /* the age at which a particle's trail last began */
    int newest;                   /* older samples come before it, wrapping round */
    int head_column;              /* the first of the three that are sampled */
    float ages[MAX_TRAIL_POINTS]; /* of the samples, newest first */
} trail_history;

typedef struct {
    stream position[3], width, color[4], cell;
    channel_streams channels;

    /* For trails that are not plain. The kernel runs their program, once for each point if it reads `along`. */
    const program *shaper;
    stream repeats; /* of the texture in each unit of length, if it `is_tiled` */
    stream side[3]; /* of a blade, one unit long. Its samples follow those of the position */
    bool is_tiled, is_blade;
} strip_streams;

typedef struct {
    /* Runs `count` of a program's instructions over `lanes`, a whole number of blocks. */
    void (*execute)(machine *m, const program *p, int first, int count, size_t lanes);

    /* Reads a program's inputs, and runs its uniform part. */
    void (*prepare)(machine *m, const program *p);

    /* Takes out of `set` those that are `overtime` past their life. Returns the seconds until the next one could be.
     * They are in order of birth, so it stops at the first block that is younger than the `shortest` life. */
    float (*expire)(machine *m, const float clock[2], float overtime, float shortest, lane_set *set);

    /* Takes out of `set` those whose position and velocity add up to over `limit`, or NaN, and returns whether there
     * were any. It adds their sizes, but for FLT_MAX, which asks only about overflow, it adds them as they are. */
    bool (*discard_beyond)(const machine *m, float limit, lane_set *set);

    /* Moves the particles of `set` to the front of the page, in order. If a page is ahead, it fetches those lanes of
     * it. */
    void (*compact)(const machine *m, const lane_set *set, int columns);

    /* Writes a record for each particle of the runs that is alive, and nothing beyond them. */
    void (*write_records)(machine *m, const record_job *job);

    /* Call it after the last records of a large frame that a task writes, so that other threads see them. */
    void (*finish_records)(void);

    /* Widens a box, its least corner and then its greatest, to hold a ball round each particle of `set`. */
    void (*enclose)(const machine *m, const stream position[3], stream reach, const lane_set *set, float box[6]);

    /* Stores the `fresh` newest samples, which fell in the step that has just moved the particles from `before`. */
    void (*sample_trails)(const machine *m, const float clock[2], float dt, const trail_history *history, int fresh,
                          float before[3][PAGE]);

    /* Writes the trails of `set`, each from its head, and returns how many points that is: a blade takes two records
     * for each. With a NULL `to` it only counts, which is quick, and needs no `heads`. `frame`, three rows of four,
     * carries the samples into the world; it is NULL if they are there already. */
    int (*write_trails)(machine *m, const float clock[2], float length, const trail_history *history,
                        const float *frame, const strip_streams *heads, const lane_set *set, char *to);
} kernels;

SIMD_DECLARE(const kernels, mote_kernels);

static inline const kernels *mote_kernels_for(mote_simd simd) {
#ifdef SIMD_X86
    extern const kernels mote_kernels_avx512;
    if (simd == MOTE_SIMD_AVX512) return &mote_kernels_avx512;
#endif
    return SIMD_PICK(mote_kernels, simd);
}

static inline size_t machine_lanes(const machine *m) {
    return ((size_t)m->count + BLOCK - 1) / BLOCK * BLOCK;
}

static inline float *machine_column(const machine *m, int column) {
    return m->banks[BANK_COLUMN] + (size_t)column * m->strides[BANK_COLUMN];
}

/* Runs the page part of a program that has been prepared. */
static inline void machine_run(const kernels *k, machine *m, const program *p) {
    k->execute(m, p, p->uniform_count, p->page_count, machine_lanes(m));
}

#endif
