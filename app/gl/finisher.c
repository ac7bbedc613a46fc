#include "gl/finisher.h"

#include "base/error.h"
#include "geometry/bloom.h"

_Static_assert((int)GL_FINISHER_LEVELS == MOST_BLOOM_LEVELS, "each level of bloom needs a texture");

enum { SHRINK, GATHER, RESULT };

static const char shader_text[] = {
#include "finish.glsl.inc"
};

static void add_stage(const gl_functions *gl, GLuint program, GLenum stage, const char *definition) {
    const char *parts[] = {"#version 330 core\n#define ", definition, "\n", shader_text};
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 4, parts, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
}

mote_status gl_finisher_open(gl_finisher *self, const gl_functions *gl, mote_error *error) {
    static const char *const passes[] = {[SHRINK] = "MOTE_SHRINK", [GATHER] = "MOTE_GATHER", [RESULT] = "MOTE_RESULT"};
    *self = (gl_finisher){gl};
    gl->GenVertexArrays(1, &self->vertex_array);
    gl->GenFramebuffers(1, &self->framebuffer);
    for (int i = 0; i < GL_FINISHER_PASSES; i++) {
        GLuint program = self->programs[i] = gl->CreateProgram();
        add_stage(gl, program, GL_VERTEX_SHADER, "MOTE_VERTEX");
        add_stage(gl, program, GL_FRAGMENT_SHADER, passes[i]);
        gl->LinkProgram(program);
        GLint linked = 0;
        char log[900] = "";
        gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
        gl->GetProgramInfoLog(program, sizeof log, NULL, log);
        if (!linked)
            return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "the OpenGL driver refused bloom's shader: %s", log);
    }
    return MOTE_OK;
}

typedef struct {
    GLuint source, glow; /* textures */
    const mote_finish *finish;
    float from_next;
} pass_inputs;

static void draw_pass(const gl_finisher *self, int pass, const attachment *size, pass_inputs inputs) {
    const gl_functions *gl = self->gl;
    GLuint program = self->programs[pass];
    gl->UseProgram(program);
    gl->Uniform1i(gl->GetUniformLocation(program, "u_glow"), 1);
    gl->Uniform1i(gl->GetUniformLocation(program, "u_tone_map"), (GLint)inputs.finish->tone_map);
    gl->Uniform1f(gl->GetUniformLocation(program, "u_exposure"), inputs.finish->exposure);
    gl->Uniform1f(gl->GetUniformLocation(program, "u_threshold"), inputs.finish->bloom.threshold);
    gl->Uniform1f(gl->GetUniformLocation(program, "u_strength"), inputs.finish->bloom.strength);
    gl->Uniform1f(gl->GetUniformLocation(program, "u_from_next"), inputs.from_next);
    gl->ActiveTexture(GL_TEXTURE1);
    gl->BindTexture(GL_TEXTURE_2D, inputs.glow);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindTexture(GL_TEXTURE_2D, inputs.source);
    gl->Viewport(0, 0, size->width, size->height);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
}

static const attachment *draw_to_level(gl_finisher *self, const attachment *light, int level) {
    attachment *into = &self->levels[level];
    attach(self->gl, into, GL_RGBA16F, bloom_side(light->width, level), bloom_side(light->height, level), NULL);
    return into;
}

void gl_finisher_run(gl_finisher *self, const attachment *light, const mote_finish *finish, GLuint into) {
    static const mote_finish unchanged = {.exposure = 1};
    const gl_functions *gl = self->gl;
    const attachment *levels = self->levels;
    bloom_plan plan = plan_bloom(&finish->bloom, light->height);
    gl->BindVertexArray(self->vertex_array);
    gl->BindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    for (int i = 1; i <= plan.last_level; i++) {
        pass_inputs inputs = {i == 1 ? light->texture : levels[i - 1].texture, .finish = i == 1 ? finish : &unchanged};
        draw_pass(self, SHRINK, draw_to_level(self, light, i), inputs);
    }
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (int i = plan.last_level - 1; i > 0; i--) {
        pass_inputs inputs = {0, levels[i + 1].texture, finish, plan.from_next[i]};
        draw_pass(self, GATHER, draw_to_level(self, light, i), inputs);
    }
    gl->Disable(GL_BLEND);
    gl->BindFramebuffer(GL_FRAMEBUFFER, into);
    draw_pass(self, RESULT, light, (pass_inputs){light->texture, levels[1].texture, finish, plan.from_next[0]});
}
