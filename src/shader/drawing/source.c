#include "shader/drawing/source.h"

#include "geometry/bindings.h"
#include "program/shader.h"
#include "shader/print.h"

static const char varyings_source[] = {
#include "varyings.glsl.inc"
};

static const char vertex_source[] = {
#include "vertex.glsl.inc"
};

static const char pixel_source[] = {
#include "pixel.glsl.inc"
};

static const char fragment_source[] = {
#include "fragment.glsl.inc"
};

static void print_flag(shader_text *source, const char *name, bool is_set) {
    if (is_set) mote_text_print(source, "#define %s\n", name);
}

static void print_boolean(shader_text *source, const char *name, bool value) {
    mote_text_print(source, "const bool %s = %s;\n", name, value ? "true" : "false");
}

static void print_uniforms(shader_text *source) {
#define BLEND(NAME, name, number, ...) "const int MOTE_" #NAME " = " #number ";\n"
    mote_text_add(source, BLENDS(BLEND) "\n");
#undef BLEND
    for (int i = 0; i < UNIFORM_COUNT; i++) {
        const uniform_info *uniform = uniform_at(i);
        mote_text_print(source, "uniform %s %s", uniform_type_name(uniform->type), uniform->name);
        if (uniform->length) mote_text_print(source, "[%d]", uniform->length);
        mote_text_add(source, ";\n");
    }
}

/* Interpolating a number that is the same at every vertex may change it a little, which a test for equality would show.
 * So channels are flat, and a strip interpolates only their change along a piece. */
static void print_channel_varyings(shader_text *source, mote_batch_kind kind, const mote_shader *shader) {
    for (int row = 0; shader && row < shader->channel_count / 4; row++) {
        mote_text_print(source, "flat varying vec4 v_channels%d;\n", row);
        if (kind == MOTE_BATCH_STRIPS) mote_text_print(source, "varying vec4 v_changes%d;\n", row);
    }
}

static void print_fragment(shader_text *source, mote_batch_kind kind, const mote_shader *shader,
                           mote_shader_variant variant) {
    for (int slot = 0; slot < slots_of(shader); slot++) {
        mote_text_print(source, "uniform sampler2D%s %s;\n", slot_has_layers(slot) ? "Array" : "", slot_name(slot));
    }
    mote_text_add(source, pixel_source);
    if (shader) {
        print_flag(source, "MOTE_REFRACTS", shader->refracts);
        print_boolean(source, "MOTE_SHADED_LINEAR", shader->code->is_linear);
        mote_print_pixel_program(source, kind, shader, variant);
    }
    mote_text_add(source, fragment_source);
}

void mote_print_drawing(shader_text *out, mote_batch_kind kind, const mote_shader *shader,
                        const mote_shader_options *options, shader_stage stage) {
#define KIND(NAME, ...) "MOTE_" #NAME,
    static const char *const kinds[] = {BATCH_KINDS(KIND)};
#undef KIND
    shader_text source = {out->allocator};
    bool is_part = options->is_part;
    print_flag(&source, kinds[kind], true);
    print_flag(&source, "MOTE_SHADED", shader);
    print_flag(&source, "MOTE_PLAIN", !shader && options->variant == MOTE_VARIANT_PLAIN);
    print_flag(&source, "MOTE_PART", is_part);
    print_flag(&source, "MOTE_WRITES_DEPTH", options->log_depth);
    if (!is_part) {
        print_boolean(&source, "MOTE_LINEAR", options->linear);
        print_boolean(&source, "MOTE_LOG_DEPTH", options->log_depth);
    }
    print_uniforms(&source);
    mote_text_add(&source, varyings_source);
    print_channel_varyings(&source, kind, shader);
    if (stage == STAGE_VERTEX) {
        mote_print_records(&source, kind, shader);
        mote_text_add(&source, vertex_source);
    } else {
        print_fragment(&source, kind, shader, options->variant);
    }
    out->out_of_memory |= source.out_of_memory;
    if (!out->out_of_memory) {
        mote_translate(out, text_string(&source), (shader_form){options->language, stage, 0, is_part});
    }
    mote_text_free(&source);
}
