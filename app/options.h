/* The command line. A new option takes an id here, a member of `options`, and a row in option_table.c. */
#ifndef MOTE_APP_OPTIONS_H
#define MOTE_APP_OPTIONS_H

#include "mote/mote.h"

typedef enum {
    OPTION_OUTPUT,
    OPTION_TIME,
    OPTION_FPS,
    OPTION_SEED,
    OPTION_PARAM,
    OPTION_SET,
    OPTION_ENDLESS,
    OPTION_SOLO,
    OPTION_SIZE,
    OPTION_THREADS,
    OPTION_SIMULATE,
    OPTION_ASSET_ROOT,
    OPTION_DURATION,
    OPTION_BACKGROUND,
    OPTION_ALPHA,
    OPTION_PASS,
    OPTION_SUPERSAMPLE,
    OPTION_SHEET,
    OPTION_FIT,
    OPTION_LOOP,
    OPTION_FRAME_RANGE,
    OPTION_RENDERER,
    OPTION_FRAME_COUNT,
    OPTION_RASTER,
    OPTION_JSON,
    OPTION_LANGUAGE,
    OPTION_LINEAR,
    OPTION_COUNT
} option_id;

typedef uint64_t option_set;

#define OPTION(name) ((option_set)1 << OPTION_##name)
#define PLAY_OPTIONS                                                                                                   \
    (OPTION(TIME) | OPTION(FPS) | OPTION(SEED) | OPTION(PARAM) | OPTION(SET) | OPTION(ENDLESS) | OPTION(SOLO) |        \
     OPTION(SIZE) | OPTION(THREADS) | OPTION(SIMULATE) | OPTION(ASSET_ROOT))

typedef struct {
    const char **items;
    int count;
} word_list;

typedef enum { ALPHA_STRAIGHT, ALPHA_PREMULTIPLIED } alpha_mode;
typedef enum { RENDERER_CPU, RENDERER_GL } renderer_kind;

typedef struct {
    bool transparent;
    float colors[2][3]; /* at the top and the bottom */
} backdrop;

/* Every value is checked. One that was not typed holds its default, or zero where the preview decides. */
typedef struct {
    option_set typed;
    word_list operands, parameters, edits, solos;
    const char *output, *asset_root;
    double time, fps, duration;
    uint32_t seed;
    int size[2], sheet[2], frame_range[2];
    int threads, frame_count, supersampling;
    int alpha;    /* an alpha_mode */
    int pass;     /* a mote_pass */
    int renderer; /* a renderer_kind */
    int language; /* a mote_language */
    int simulate; /* a mote_simulate */
    backdrop background;
    mote_simd simd; /* from MOTE_SIMD */
} options;

/* Whether an option was typed, which is all that there is to a flag: has_option(given, LOOP). */
#define has_option(given, name) (((given)->typed & OPTION(name)) != 0)

#endif
