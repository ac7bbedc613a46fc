#include "programs.h"

#include "base/error.h"
#include "base/memory.h"
#include "geometry/glsl.h"

#include <math.h>

static const char vertex_text[] = {
#include "vertex.inc"
};

static const char fragment_text[] = {
#include "fragment.inc"
};

#define KIND_LINE(NAME, ...) "#define MOTE_" #NAME "\n",
static const char *const kind_lines[] = {BATCH_KINDS(KIND_LINE)};
#undef KIND_LINE

enum { LONGEST_LOG = 900 };

static bool attach(const gl_api *gl, unsigned program, unsigned stage, mote_batch_kind kind, program_variant variant,
                   const mote_gl_options *options, char log[LONGEST_LOG]) {
    const char *parts[] = {
        gl->embedded ? "#version 300 es\n" : "#version 330 core\n",
        "#define MOTE_MATERIAL " GLSL_MATERIAL "\n",
        "#define MOTE_RECORDS " GLSL_RECORDS "\n",
        kind_lines[kind],
        variant == PROGRAM_PLAIN ? "#define MOTE_PLAIN\n" : "",
        options->linear ? "#define MOTE_LINEAR\n" : "",
        options->log_depth_far > 0 ? "#define MOTE_LOG_DEPTH\n" : "",
        stage == GL_VERTEX_SHADER ? vertex_text : fragment_text,
    };
    unsigned shader = gl->CreateShader(stage);
    int compiled = 0;
    gl->ShaderSource(shader, COUNT_OF(parts), parts, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, LONGEST_LOG, NULL, log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader); /* it goes when the program does */
    return compiled;
}

static void find_uniforms(const gl_api *gl, gl_program *program) {
    program->view = gl->GetUniformLocation(program->name, "u_view");
    program->projection = gl->GetUniformLocation(program->name, "u_projection");
    program->viewport = gl->GetUniformLocation(program->name, "u_viewport");
    program->stack = gl->GetUniformLocation(program->name, "u_stack");
    program->blend = gl->GetUniformLocation(program->name, "u_blend");
#define FIND(type, member, ...) program->member = gl->GetUniformLocation(program->name, "u_" #member);
    MATERIAL_MEMBERS(FIND)
#undef FIND
}

static void set_constants(const gl_api *gl, unsigned name, const mote_gl_options *options) {
    bool reversed = options->reversed_depth;
    gl->Uniform1i(gl->GetUniformLocation(name, "u_texture"), TEXTURE_UNIT);
    gl->Uniform1i(gl->GetUniformLocation(name, "u_scene_depth"), SCENE_DEPTH_UNIT);
    gl->Uniform2f(gl->GetUniformLocation(name, "u_depth_to_clip"), reversed ? 1 : 2, reversed ? 0 : -1);
    if (options->log_depth_far > 0) {
        gl->Uniform1f(gl->GetUniformLocation(name, "u_log_depth"), 1 / log2f(1 + options->log_depth_far));
    }
}

mote_status mote_gl_build_program(const gl_api *gl, mote_batch_kind kind, program_variant variant,
                                  const mote_gl_options *options, gl_program *program, mote_error *error) {
    char log[LONGEST_LOG] = "";
    int linked = 0;
    unsigned name = program->name = gl->CreateProgram();
    if (attach(gl, name, GL_VERTEX_SHADER, kind, variant, options, log) &&
        attach(gl, name, GL_FRAGMENT_SHADER, kind, variant, options, log)) {
        gl->LinkProgram(name);
        gl->GetProgramiv(name, GL_LINK_STATUS, &linked);
        gl->GetProgramInfoLog(name, LONGEST_LOG, NULL, log);
    }
    if (!linked) return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "the OpenGL driver refused a shader: %s", log);
    gl->UseProgram(name);
    find_uniforms(gl, program);
    set_constants(gl, name, options);
    return MOTE_OK;
}

program_variant mote_gl_variant_for(const mote_material *material, const sheet_layout *sheet) {
    bool full = material->blend == MOTE_BLEND_OPAQUE || material->cell_scale != 1 || material->softness > 0 ||
                sheet->stacked > 1;
    return full ? PROGRAM_FULL : PROGRAM_PLAIN;
}

void mote_gl_set_target(const gl_api *gl, const gl_program *program, const mote_gl_target *target) {
    gl->UniformMatrix4fv(program->view, 1, false, target->view);
    gl->UniformMatrix4fv(program->projection, 1, false, target->projection);
    gl->Uniform2f(program->viewport, (float)target->width, (float)target->height);
}

void mote_gl_set_material(const gl_api *gl, const gl_program *program, const mote_material *material,
                          const sheet_layout *sheet) {
    gl->Uniform3f(program->stack, (float)sheet->stacked, (float)sheet->height,
                  material->nearest ? 0 : (float)sheet->last_level);
    gl->Uniform1i(program->blend, (int)material->blend);
#define SET_boolean gl->Uniform1i
#define SET_int gl->Uniform1i
#define SET_float gl->Uniform1f
#define SET_vec2(location, value) gl->Uniform2f(location, (value)[0], (value)[1])
#define SET(type, member, ...) SET_##type(program->member, material->member);
    MATERIAL_MEMBERS(SET)
#undef SET
}
