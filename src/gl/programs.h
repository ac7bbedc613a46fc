/* The shaders, built twice for each kind of batch, and their uniforms. */
#ifndef MOTE_GL_PROGRAMS_H
#define MOTE_GL_PROGRAMS_H

#include "cache.h"
#include "state.h"

#include "geometry/layouts.h"

/* Most materials need only the plain one. It never discards, so a GPU can test its depth before shading. */
typedef enum { PROGRAM_PLAIN, PROGRAM_FULL, PROGRAM_VARIANTS } program_variant;

typedef struct {
    unsigned name;
    int view, projection, viewport, stack, blend; /* these and the rest are locations of uniforms */
#define DECLARE(type, member, ...) int member;
    MATERIAL_MEMBERS(DECLARE)
#undef DECLARE
} gl_program;

/* Leaves the program in use. The caller deletes program->name, even after a failure. */
mote_status mote_gl_build_program(const gl_api *gl, mote_batch_kind kind, program_variant variant,
                                  const mote_gl_options *options, gl_program *program, mote_error *error);

program_variant mote_gl_variant_for(const mote_material *material, const sheet_layout *sheet);

/* Both need the program in use. The target must have its matrices. */
void mote_gl_set_target(const gl_api *gl, const gl_program *program, const mote_gl_target *target);
void mote_gl_set_material(const gl_api *gl, const gl_program *program, const mote_material *material,
                          const sheet_layout *sheet);

#endif
