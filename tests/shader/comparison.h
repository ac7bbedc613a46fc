/* Comparing a renderer's pictures with the CPU renderer's. docs/rendering.md states the tolerances. */
#ifndef MOTE_TESTS_SHADER_COMPARISON_H
#define MOTE_TESTS_SHADER_COMPARISON_H

#include "mote/finish.h"
#include "mote/raster.h"
#include "raster/frames.h"

enum { WIDTH = 320, HEIGHT = 180 };

/* How far apart two pictures are, in steps of 1/255. */
typedef struct {
    double mean;   /* over every channel of every pixel */
    double strays; /* the share of pixels that have a channel more than 8 steps away */
} difference;

difference difference_of(const mote_image *a, const mote_image *b);

/* Each program that compares defines this, as mote_raster_draw_floats for the renderer that it tests. */
mote_status draw_on_gpu(const mote_frame *frame, const mote_float_image *image, const mote_raster_scene *scene,
                        mote_error *error);

/* From the latest comparison: by the CPU, by the GPU, and with no particles. */
extern uint8_t pixels[3][WIDTH * HEIGHT * 4];

/* Draws with both, and prints how far apart they are. `form` has a size of at most WIDTH x HEIGHT, and no pixels. */
bool agree(const char *name, const mote_frame *frame, const mote_raster_scene *scene, mote_float_image form);

/* The same for an effect as its preview shows it. It releases the effect. */
bool effect_agrees(const char *name, mote_effect *effect, mote_float_image form);

/* Tests for every such program to list. The last tries the cases of looks.txt. */
void every_kind_and_material_agrees(void **state);
void a_sheet_may_have_more_cells_than_the_gpu_has_layers(void **state);
void every_look_agrees(void **state);

#endif
