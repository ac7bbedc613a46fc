/* A pixel's program as a function of the fragment shader. */
#include "geometry/bindings.h"
#include "program/shader.h"
#include "shader/drawing/source.h"
#include "shader/print.h"

/* Where each run of inputs is in the `pixel` of pixel.glsl. */
static const struct {
    int first;
    const char *member;
} pixel_members[] = {
    {PIXEL_UV, "uv"},       {PIXEL_FOOTPRINT, "footprint"}, {PIXEL_COLOR, "color"}, {PIXEL_CELL, "cells"},
    {PIXEL_POINT, "point"}, {PIXEL_NORMAL, "normal"},       {PIXEL_RIGHT, "right"}, {PIXEL_UP, "up"},
};

static void print_input(shader_text *source, mote_batch_kind kind, int input) {
    int index = input / SOURCES;
    if (input % SOURCES != FROM_PIXEL) {
        mote_text_print(source, "u_surroundings[%d][%d]", index / 4, index % 4);
    } else if (index >= PIXEL_CHANNELS) {
        int row = (index - PIXEL_CHANNELS) / 4, part = (index - PIXEL_CHANNELS) % 4;
        mote_text_print(source, "v_channels%d[%d]", row, part);
        if (kind == MOTE_BATCH_STRIPS) mote_text_print(source, " + v_changes%d[%d]", row, part);
    } else if (index == PIXEL_SUNLIGHT) {
        mote_text_add(source, "mote_sunlight");
    } else {
        int row = COUNT_OF(pixel_members) - 1;
        while (pixel_members[row].first > index) row--;
        mote_text_print(source, "here.%s[%d]", pixel_members[row].member, index - pixel_members[row].first);
    }
}

static void load(const program_printer *printer, operand at) {
    const int *inputs = at.bank == BANK_UNIFORM ? printer->p->inputs : printer->p->lanes;
    if (at.type == TYPE_INTEGER) mote_text_add(printer->text, "floatBitsToUint(");
    print_input(printer->text, *(const mote_batch_kind *)printer->user, inputs[at.index]);
    if (at.type == TYPE_INTEGER) mote_text_add(printer->text, ")");
}

#define WORD(operand) mote_operand_word(printer->p, operand).text

static void sample(const program_printer *printer, int index) {
    const call *c = &printer->p->calls[index];
    const operand *uv = c->arguments + SAMPLE_UV, *footprint = c->arguments + SAMPLE_FOOTPRINT;
    assert(c->kind == CALL_SAMPLE);
    mote_text_print(printer->text,
                    "    spot = find_texel(u_sheets[%d], vec2(%s, %s), vec2(%s, %s), %s);\n"
                    "    texel = textureLod(%s, spot.xyz, spot.w);\n",
                    c->map - OWN_TEXTURE, WORD(uv[0]), WORD(uv[1]), WORD(footprint[0]), WORD(footprint[1]),
                    WORD(c->arguments[SAMPLE_CELL]),
                    slot_name(c->map == OWN_TEXTURE ? MOTE_SLOT_TEXTURE : MOTE_SLOT_FIRST_MAP + c->map));
    for (int i = 0; i < SAMPLE_RESULTS; i++) {
        mote_text_print(printer->text, "    %s = texel[%d];\n", WORD(c->results[i]), i);
    }
}

static void print_function(const program_printer *printer) {
    const operand *out = printer->p->outputs;
    mote_print_tables(printer);
    mote_text_add(printer->text, "\nshaded run_program(pixel here) {\n    vec4 spot, texel;\n");
    mote_print_statements(printer);
    mote_text_print(printer->text, "    return shaded(vec3(%s, %s, %s), %s, %s, vec2(%s, %s), %s);\n}\n",
                    WORD(out[SHADED_COLOR]), WORD(out[SHADED_COLOR + 1]), WORD(out[SHADED_COLOR + 2]),
                    WORD(out[SHADED_OPACITY]), WORD(out[SHADED_COVER]), WORD(out[SHADED_SHIFT]),
                    WORD(out[SHADED_SHIFT + 1]), WORD(out[SHADED_INTENSITY]));
}

void mote_print_pixel_program(shader_text *source, mote_batch_kind kind, const mote_shader *shader,
                              mote_shader_variant variant) {
    int tier = variant == MOTE_VARIANT_SUN_ONLY ? 0 : variant == MOTE_VARIANT_FEW_LIGHTS ? 1 : LIGHT_TIERS - 1;
    mote_text_add(source, "#define WIDE_QUICK\n");
    mote_text_add(source, mote_wide_source);
    print_function(
        &(program_printer){source, &shader->code->pixel[tier], "pixel", .user = &kind, .load = load, .call = sample});
}
