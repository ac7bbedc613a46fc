/* Frames that are built directly, with no effect or world. */
#ifndef MOTE_TESTS_RASTER_FRAMES_H
#define MOTE_TESTS_RASTER_FRAMES_H

#include "support/test.h"

enum { SIDE = 64, MOST_BATCHES = 64, RECORD_BYTES = 1 << 18 };

/* Colours of records. */
#define WHITE                                                                                                          \
    { 65535, 65535, 65535, 65535 }
#define RED                                                                                                            \
    { 65535, 0, 0, 65535 }
#define GREEN                                                                                                          \
    { 0, 65535, 0, 65535 }
#define HALF_WHITE                                                                                                     \
    { 32768, 32768, 32768, 32768 }

typedef struct {
    mote_frame frame;
    mote_batch batches[MOST_BATCHES];
    mote_material materials[MOST_BATCHES];
    uint32_t records[RECORD_BYTES / 4];
} test_frame;

/* Each empties and returns the one test frame. Its camera is at z = 100, and looks down the z axis. In a picture of
 * SIDE pixels a side, a unit at z = 0 is a pixel. */
test_frame *flat_frame(void);
test_frame *perspective_frame(void);

/* Adds a batch, and returns its material to change: opaque white, blended by alpha, centred, and depth-tested. */
mote_material *add_batch(test_frame *self, mote_batch_kind kind, const void *records, int count);

#define add_sprite(frame, ...) add_batch(frame, MOTE_BATCH_SPRITES, &(mote_sprite){__VA_ARGS__}, 1)
#define add_point(frame, ...) add_batch(frame, MOTE_BATCH_POINTS, &(mote_sprite){__VA_ARGS__}, 1)
#define add_quad(frame, ...) add_batch(frame, MOTE_BATCH_QUADS, &(mote_quad){__VA_ARGS__}, 1)
#define add_line(frame, ...) add_batch(frame, MOTE_BATCH_LINES, &(mote_quad){__VA_ARGS__}, 1)
#define add_strip(frame, ...)                                                                                          \
    add_batch(frame, MOTE_BATCH_STRIPS, (mote_strip_point[]){__VA_ARGS__},                                             \
              (int)(sizeof((mote_strip_point[]){__VA_ARGS__}) / sizeof(mote_strip_point)))
#define add_model(frame, ...) add_batch(frame, MOTE_BATCH_MESHES, &(mote_model){__VA_ARGS__}, 1)

/* With an id that follows from its pixels, which it keeps. */
mote_texture texture_of(uint8_t *pixels, int width, int height, int columns, int rows);

/* 16 pixels a side: red and green above, blue and white below. With 2 `cells` a side, each is a cell. */
const mote_texture *quarters_texture(int cells);

/* 32 pixels a side, fading to clear at the rim: white, or in colours. */
const mote_texture *spot_texture(bool colored);

/* The unit square in the xy plane, as `cuts` by `cuts` uneven quadrilaterals; at most 16. Its normal is +z. */
const mote_mesh *grid_mesh(int cuts);

/* Quads that cover and quads that add light, by turns: each in a batch of its own, or all in one by their weights. */
test_frame *smoke_and_sparks(bool merged);

/* From `low` to `high`; it moves the seed on. */
float random_between(uint32_t *seed, float low, float high);

/* Adds batches of every kind, with all sorts of materials, in and round the view. */
void add_random_batches(test_frame *self, uint32_t seed);

#endif
