#include "state.h"

static const unsigned switches[SWITCHES] = {GL_DEPTH_TEST, GL_BLEND, GL_CULL_FACE};
static const unsigned blend_equations[2] = {GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
static const unsigned blend_factors[4] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA};
static const unsigned unpacking[UNPACK_SETTINGS] = {GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT,
                                                    GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,  GL_UNPACK_SKIP_IMAGES};

gl_state mote_gl_plain_state(bool reversed_depth, int units) {
    return (gl_state){
        .active_texture = GL_TEXTURE0,
        .units = units,
        .switches = {true, false, false},
        .blend_equations = {GL_FUNC_ADD, GL_FUNC_ADD},
        .blend_factors = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        .culled_face = GL_BACK,
        .front_face = GL_CCW,
        .depth_mask = true,
        .depth_function = reversed_depth ? GL_GEQUAL : GL_LEQUAL,
        .unpacking = {4},
    };
}

static void read_each(const gl_api *gl, const unsigned *names, int *values, int count) {
    for (int i = 0; i < count; i++) gl->GetIntegerv(names[i], &values[i]);
}

void mote_gl_read_units(const gl_api *gl, gl_state *state, int units) {
    for (int unit = state->units; unit < units; unit = ++state->units) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(slot_has_layers(unit) ? GL_TEXTURE_BINDING_2D_ARRAY : GL_TEXTURE_BINDING_2D,
                        &state->textures[unit]);
        gl->GetIntegerv(GL_SAMPLER_BINDING, &state->samplers[unit]);
    }
    gl->ActiveTexture(state->active_texture);
}

gl_state mote_gl_read_state(const gl_api *gl, int units) {
    gl_state state = {0};
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &state.program);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &state.vertex_array);
    gl->GetIntegerv(GL_ARRAY_BUFFER_BINDING, &state.array_buffer);
    gl->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &state.unpack_buffer);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &state.active_texture);
    mote_gl_read_units(gl, &state, units);
    read_each(gl, switches, state.switches, SWITCHES);
    read_each(gl, blend_equations, state.blend_equations, 2);
    read_each(gl, blend_factors, state.blend_factors, 4);
    gl->GetIntegerv(GL_CULL_FACE_MODE, &state.culled_face);
    gl->GetIntegerv(GL_FRONT_FACE, &state.front_face);
    gl->GetIntegerv(GL_DEPTH_WRITEMASK, &state.depth_mask);
    gl->GetIntegerv(GL_DEPTH_FUNC, &state.depth_function);
    read_each(gl, unpacking, state.unpacking, UNPACK_SETTINGS);
    return state;
}

void mote_gl_write_state(const gl_api *gl, const gl_state *state) {
    /* A program that the host deleted while it was in use went when another took its place. */
    gl->UseProgram(state->program && gl->IsProgram(state->program) ? state->program : 0);
    gl->BindVertexArray(state->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, state->array_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, state->unpack_buffer);
    for (int unit = 0; unit < state->units; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(slot_has_layers(unit) ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, state->textures[unit]);
        gl->BindSampler(unit, state->samplers[unit]);
    }
    gl->ActiveTexture(state->active_texture);
    for (int i = 0; i < SWITCHES; i++) (state->switches[i] ? gl->Enable : gl->Disable)(switches[i]);
    gl->BlendEquationSeparate(state->blend_equations[0], state->blend_equations[1]);
    const int *factors = state->blend_factors;
    gl->BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    gl->CullFace(state->culled_face);
    gl->FrontFace(state->front_face);
    gl->DepthMask(state->depth_mask != 0);
    gl->DepthFunc(state->depth_function);
    for (int i = 0; i < UNPACK_SETTINGS; i++) gl->PixelStorei(unpacking[i], state->unpacking[i]);
}
