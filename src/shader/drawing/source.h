/* Puts together the shaders that draw one kind of batch with one pixel's program, or with none. */
#ifndef MOTE_SHADER_DRAWING_SOURCE_H
#define MOTE_SHADER_DRAWING_SOURCE_H

#include "mote/shader_text.h"
#include "shader/translate.h"

/* Adds one stage to `out`. `shader` may be NULL. */
void mote_print_drawing(shader_text *out, mote_batch_kind kind, const mote_shader *shader,
                        const mote_shader_options *options, shader_stage stage);

/* The parts of that which are not written by hand. */

/* records.c: the vertex inputs, and for each record a struct and a function that reads it from its rows. */
void mote_print_records(shader_text *source, mote_batch_kind kind, const mote_shader *shader);

/* pixel.c: `shaded run_program(pixel here)`, whose types are in pixel.glsl. */
void mote_print_pixel_program(shader_text *source, mote_batch_kind kind, const mote_shader *shader,
                              mote_shader_variant variant);

#endif
