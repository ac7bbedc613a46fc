/* The compiled shaders, found by what they draw, and their uniforms. */
#ifndef MOTE_GL_PROGRAMS_H
#define MOTE_GL_PROGRAMS_H

#include "api.h"

#include "base/memory.h"
#include "geometry/bindings.h"
#include "mote/shader_text.h"

typedef struct {
    uint64_t shader; /* its id, or 0 for none */
    mote_batch_kind kind;
    mote_shader_variant variant;
    uint64_t last_used;

    unsigned name, vertex_array; /* both 0 if the driver refused it */
    vertex_layout layout;
    int locations[UNIFORM_COUNT];
    uniform_block uniforms; /* what it holds now */
} gl_program;

/* Set the first two members and leave the rest zero. */
typedef struct {
    const gl_api *gl;
    const mote_gl_options *options;
    ARRAY(gl_program *) all;
    uint64_t clock; /* counts searches */
} gl_programs;

static inline mote_language language_of(const gl_api *gl) {
    return gl->embedded ? MOTE_LANGUAGE_GLSL_ES : MOTE_LANGUAGE_GLSL;
}

/* Makes a program with a shader for each of the stages. On failure it returns 0. */
unsigned mote_gl_link(const gl_api *gl, const unsigned *stages, const char *const *texts, int count, mote_error *error);

/* Compiles it if need be, which changes the program and the vertex array that are bound. It lasts until the next call.
 */
mote_status mote_gl_find_program(gl_programs *programs, const mote_material *material, mote_batch_kind kind,
                                 mote_shader_variant variant, gl_program **found, mote_error *error);

/* Sends those that have changed. The program must be in use. */
void mote_gl_set_uniforms(const gl_api *gl, gl_program *program, const uniform_block *uniforms);

void mote_gl_free_programs(gl_programs *programs);

#endif
