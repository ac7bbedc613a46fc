/* The three dialects of GLSL, which need only a version, and a layout for what is bound. */
#include "shader/translator.h"

static void write_version(translator *t) {
    static const char *const versions[][2] = {
        [MOTE_LANGUAGE_GLSL] = {"330 core", "430 core"},
        [MOTE_LANGUAGE_GLSL_ES] = {"300 es", "310 es"},
        [MOTE_LANGUAGE_VULKAN] = {"450", "450"},
    };
    static const char *const types[] = {"float", "int", "sampler2D", "sampler2DArray"};
    bool computes = t->form.stage == STAGE_COMPUTE;
    if (!t->form.is_part) mote_text_print(t->out, "#version %s\n", versions[t->form.language][computes]);
    for (int i = 0; t->form.language == MOTE_LANGUAGE_GLSL_ES && i < COUNT_OF(types); i++) {
        mote_text_print(t->out, "precision highp %s;\n", types[i]);
    }
    if (computes) mote_text_print(t->out, "layout(local_size_x = %d) in;\n", t->form.workgroup_size);
}

/* The descriptor set that SDL 3 expects. */
static int set_of(const translator *t, const declaration *d) {
    if (t->form.stage != STAGE_COMPUTE) return 2 * (t->form.stage == STAGE_FRAGMENT) + (d->kind == DECLARES_UNIFORM);
    return d->kind == DECLARES_UNIFORM ? 2 : d->kind == DECLARES_BUFFER && !is_at(t, d->first, "readonly");
}

static void write_binding(translator *t, const declaration *d, const char *packing) {
    if (t->form.language != MOTE_LANGUAGE_VULKAN) {
        mote_text_print(t->out, "layout(%sbinding = %d) ", packing, d->number);
        return;
    }
    int binding = 0;
    for (const declaration *other = t->declarations; other < d; other++) {
        binding +=
            (other->kind == DECLARES_TEXTURE || other->kind == DECLARES_BUFFER) && set_of(t, other) == set_of(t, d);
    }
    mote_text_print(t->out, "layout(%sset = %d, binding = %d) ", packing, set_of(t, d), binding);
}

static void write_uniform_block(translator *t, const declaration *first) {
    write_binding(t, first, "std140, ");
    mote_text_add(t->out, "uniform uniforms {");
    EACH_DECLARATION(d, t) {
        if (d->kind == DECLARES_UNIFORM) mote_write_after(t, "\n    ", d->type, d->end);
    }
    mote_text_add(t->out, "\n};");
}

static void write_declaration(translator *t, const declaration *d) {
    bool is_vulkan = t->form.language == MOTE_LANGUAGE_VULKAN, is_in_block = is_vulkan && d->kind == DECLARES_UNIFORM;
    if (d->kind == DECLARES_NOTHING || (is_in_block && d->number > 0)) return;
    mote_write_instead(t, d->first, "");
    if (is_in_block) {
        write_uniform_block(t, d);
    } else if (d->kind == DECLARES_BUFFER) {
        write_binding(t, d, "std430, ");
        mote_write_after(t, "", d->first, d->type);
        mote_text_print(t->out, " buffer%d", d->number);
        mote_write_after(t, " { ", d->type, d->end);
        mote_text_add(t->out, " };");
    } else {
        /* OpenGL matches what goes from one stage to the next by name. */
        bool is_outer = (d->kind == DECLARES_INPUT) == (t->form.stage == STAGE_VERTEX);
        if ((d->kind == DECLARES_INPUT || d->kind == DECLARES_OUTPUT) && (is_outer || is_vulkan)) {
            mote_text_print(t->out, "layout(location = %d) ", d->number);
        }
        if (d->kind == DECLARES_TEXTURE && is_vulkan) write_binding(t, d, "");
        mote_write_after(t, "", d->first, d->end);
    }
}

void mote_write_glsl(translator *t) {
    write_version(t);
    EACH_DECLARATION(d, t) write_declaration(t, d);
}
