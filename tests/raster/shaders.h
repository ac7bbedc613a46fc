/* Shaders that are built directly, with no effect. */
#ifndef MOTE_TESTS_RASTER_SHADERS_H
#define MOTE_TESTS_RASTER_SHADERS_H

#include "frames.h"
#include "program/graph.h"
#include "program/shader.h"

typedef struct {
    mote_shader shader;
    shader_code code;
    mote_map maps[2];
    graph *graph;
    mote_batch_kind kind;
    node outputs[SHADED_OUTPUTS]; /* at first solid black */
} test_shader;

/* Begin one, set its outputs and any flags, and finish it. It lasts until free_shaders, which is a group's teardown. */
test_shader *begin_shader(mote_batch_kind kind);
const mote_shader *finish_shader(test_shader *self);
int free_shaders(void **state);

/* A lane if it can vary within a record of the shader's kind, and else a uniform. */
node pixel_input(test_shader *self, int index);

/* input * scale + offset */
node scaled_input(test_shader *self, int index, float scale, float offset);

/* Reads a map at the pixel's uv times `scale`, in the record's cell. */
void sample_map(test_shader *self, int map, float scale, node results[SAMPLE_RESULTS]);

/* What is done without a shader: the texel times the record's colour. */
test_shader *begin_plain_shader(mote_batch_kind kind);

/* One that reads two maps and every sort of input but channels. */
const mote_shader *busy_shader(mote_batch_kind kind, bool refracts, bool is_linear);

#endif
