#include "programs.h"

#include "layouts.h"

#include "base/error.h"

/* Editing an effect makes a new shader with each change, so beyond this many the one that was used longest ago goes. */
enum { MOST_PROGRAMS = 1024 };

enum { LONGEST_LOG = 900 };

static bool attach(const gl_api *gl, unsigned program, unsigned stage, const char *text, char log[LONGEST_LOG]) {
    unsigned shader = gl->CreateShader(stage);
    int compiled = 0;
    gl->ShaderSource(shader, 1, &text, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, LONGEST_LOG, NULL, log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader); /* it goes when the program does */
    return compiled;
}

unsigned mote_gl_link(const gl_api *gl, const unsigned *stages, const char *const *texts, int count,
                      mote_error *error) {
    char log[LONGEST_LOG] = "";
    int linked = 0, attached = 0;
    unsigned name = gl->CreateProgram();
    while (attached < count && attach(gl, name, stages[attached], texts[attached], log)) attached++;
    if (attached == count) {
        gl->LinkProgram(name);
        gl->GetProgramiv(name, GL_LINK_STATUS, &linked);
        gl->GetProgramInfoLog(name, LONGEST_LOG, NULL, log);
    }
    if (linked) return name;
    gl->DeleteProgram(name);
    mote_fail(error, MOTE_ERROR_UNSUPPORTED, "the OpenGL driver refused a shader: %s", log);
    return 0;
}

static void connect(const gl_api *gl, gl_program *program, const mote_shader *shader) {
    gl->UseProgram(program->name);
    for (int i = 0; i < UNIFORM_COUNT; i++) {
        program->locations[i] = gl->GetUniformLocation(program->name, uniform_at(i)->name);
    }
    for (int unit = 0; unit < slots_of(shader); unit++) {
        gl->Uniform1i(gl->GetUniformLocation(program->name, slot_name(unit)), unit);
    }
    program->layout = lay_out_vertex(program->kind, shader);
    gl->GenVertexArrays(1, &program->vertex_array);
    gl->BindVertexArray(program->vertex_array);
    mote_gl_enable_attributes(gl, &program->layout);
}

static void remove_program(gl_programs *programs, size_t index) {
    gl_program *program = programs->all.items[index];
    programs->gl->DeleteProgram(program->name);
    programs->gl->DeleteVertexArrays(1, &program->vertex_array);
    mote_free(&programs->options->allocator, program);
    array_remove(&programs->all, index);
}

static void remove_oldest(gl_programs *programs) {
    gl_program **all = programs->all.items;
    size_t oldest = programs->all.count - 1;
    for (size_t i = 0; i < programs->all.count; i++) {
        if (all[i]->shader && all[i]->last_used < all[oldest]->last_used) oldest = i;
    }
    remove_program(programs, oldest);
}

/* One that the driver refuses is kept too, so that it is not compiled again in every frame. */
static mote_status add_program(gl_programs *programs, const mote_material *material, const gl_program *wanted,
                               gl_program **added, mote_error *error) {
    const mote_gl_options *options = programs->options;
    const mote_allocator *allocator = &options->allocator;
    if (programs->all.count >= MOST_PROGRAMS) remove_oldest(programs);
    mote_shader_options form = {language_of(programs->gl), wanted->variant, options->linear, options->log_depth_far > 0,
                                *allocator};
    mote_shader_text *text = mote_shader_text_create(material, wanted->kind, &form, NULL);
    gl_program *program = text ? mote_allocate(allocator, sizeof *program) : NULL;
    mote_status status = MOTE_OK;
    if (program && array_push(allocator, &programs->all, program)) {
        *program = *wanted;
        *added = program;
        program->name = mote_gl_link(programs->gl, (const unsigned[]){GL_VERTEX_SHADER, GL_FRAGMENT_SHADER},
                                     (const char *const[]){text->vertex, text->fragment}, 2, error);
        status = program->name ? MOTE_OK : MOTE_ERROR_UNSUPPORTED;
        if (status == MOTE_OK) connect(programs->gl, program, material->shader);
    } else {
        mote_free(allocator, program);
        status = mote_fail_memory(error);
    }
    mote_shader_text_destroy(text);
    return status;
}

mote_status mote_gl_find_program(gl_programs *programs, const mote_material *material, mote_batch_kind kind,
                                 mote_shader_variant variant, gl_program **found, mote_error *error) {
    uint64_t shader = material->shader ? material->shader->id : 0;
    programs->clock++;
    for (size_t i = 0; i < programs->all.count; i++) {
        gl_program *program = programs->all.items[i];
        if (program->shader != shader || program->kind != kind || program->variant != variant) continue;
        program->last_used = programs->clock;
        *found = program;
        return program->name ? MOTE_OK : mote_fail(error, MOTE_ERROR_UNSUPPORTED, "the OpenGL driver refused a shader");
    }
    return add_program(programs, material, &(gl_program){shader, kind, variant, programs->clock}, found, error);
}

static void send(const gl_api *gl, int location, const uniform_info *uniform, const void *value) {
    switch (uniform->type) {
    case UNIFORM_int: gl->Uniform1i(location, *(const int32_t *)value); break;
    case UNIFORM_float: gl->Uniform1f(location, *(const float *)value); break;
    case UNIFORM_vec2: gl->Uniform2fv(location, 1, value); break;
    case UNIFORM_vec3: gl->Uniform3fv(location, 1, value); break;
    case UNIFORM_vec4: gl->Uniform4fv(location, uniform->length, value); break;
    case UNIFORM_mat4: gl->UniformMatrix4fv(location, 1, false, value); break;
    }
}

void mote_gl_set_uniforms(const gl_api *gl, gl_program *program, const uniform_block *uniforms) {
    for (int i = 0; i < UNIFORM_COUNT; i++) {
        const uniform_info *uniform = uniform_at(i);
        const char *value = (const char *)uniforms + uniform->offset;
        char *held = (char *)&program->uniforms + uniform->offset;
        if (program->locations[i] < 0 || memcmp(held, value, uniform->size) == 0) continue;
        memcpy(held, value, uniform->size);
        send(gl, program->locations[i], uniform, value);
    }
}

void mote_gl_free_programs(gl_programs *programs) {
    while (programs->all.count) remove_program(programs, programs->all.count - 1);
    array_free(&programs->options->allocator, &programs->all);
}
