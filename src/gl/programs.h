/* The shaders, built twice for each kind of batch, and their uniforms. */
#ifndef MOTE_GL_PROGRAMS_H
#define MOTE_GL_PROGRAMS_H

#include "api.h"

enum { TEXTURE_UNIT, SCENE_DEPTH_UNIT };

/* Most materials need only the plain one. It never discards, so a GPU can test its depth before shading. */
typedef enum { PROGRAM_PLAIN, PROGRAM_FULL, PROGRAM_VARIANTS } program_variant;

typedef struct {
    unsigned name;
    int view, projection, viewport; /* these and the rest are locations of uniforms */
    int blend, intensity, softness, cell_scale, frames, pivot, attenuation, reference_height, line_width, shading;
} gl_program;

/* Leaves the program in use. The caller deletes program->name, even after a failure. */
mote_status mote_gl_build_program(const gl_api *gl, mote_batch_kind kind, program_variant variant,
                                  const mote_gl_options *options, gl_program *program, mote_error *error);

/* `soft` says whether there is a scene's depth for the material's softness. */
program_variant mote_gl_variant_for(const mote_material *material, bool soft);

/* Both need the program in use. The target must have its matrices. */
void mote_gl_set_target(const gl_api *gl, const gl_program *program, const mote_gl_target *target);
void mote_gl_set_material(const gl_api *gl, const gl_program *program, const mote_material *material, bool soft);

#endif
