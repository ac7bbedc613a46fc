#include "shader/drawing/description.h"

#include "geometry/bindings.h"

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static void describe_name(shader_text *out, const char *name) {
    mote_text_add(out, "  \"name\": \"");
    for (const char *at = name ? name : ""; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '"' || *at == '\\') {
            mote_text_print(out, "\\u%04x", (unsigned)*at);
        } else {
            mote_text_add_bytes(out, at, 1);
        }
    }
    mote_text_add(out, "\",\n");
}

static void describe_state(shader_text *out, const mote_pipeline *pipeline, bool is_mesh) {
    static const char *const factors[] = {"zero", "one", "one-minus-src-alpha", "one-minus-src", "dst"};
    mote_text_print(out, "  \"blend\": {\"color\": [\"%s\", \"%s\"], \"alpha\": [\"%s\", \"%s\"]},\n",
                    factors[pipeline->color_factors[0]], factors[pipeline->color_factors[1]],
                    factors[pipeline->alpha_factors[0]], factors[pipeline->alpha_factors[1]]);
    mote_text_print(out, "  \"depth\": {\"test\": %s, \"write\": %s},\n", truth(pipeline->depth_test),
                    truth(pipeline->depth_write));
    mote_text_print(out, "  \"topology\": \"triangle-%s\",\n  \"cull\": \"%s\",\n", is_mesh ? "list" : "strip",
                    is_mesh ? "back" : "none");
    mote_text_print(out, "  \"refracts\": %s,\n", truth(pipeline->refracts));
}

static void describe_inputs(shader_text *out, const mote_pipeline *pipeline) {
    mote_text_print(out, "  \"stride\": %d,\n  \"inputs\": [", pipeline->stride);
    for (int i = 0; i < pipeline->input_count; i++) {
        const mote_vertex_input *input = &pipeline->inputs[i];
        mote_text_print(
            out, "%s\n    {\"name\": \"a_row%d\", \"location\": %d, \"format\": \"uint32x4\", \"from\": \"%s\", ",
            i ? "," : "", i, i, input->from_mesh ? "mesh" : "records");
        if (!input->from_mesh) mote_text_print(out, "\"record\": %d, ", input->record);
        mote_text_print(out, "\"offset\": %d}", input->offset);
    }
    mote_text_add(out, "\n  ],\n");
}

static void describe_uniforms(shader_text *out, mote_language language) {
    mote_text_print(out, "  \"uniforms\": {\n    \"size\": %d,\n", (int)sizeof(uniform_block));
    if (language >= MOTE_LANGUAGE_VULKAN) {
        bool has_sets = language == MOTE_LANGUAGE_VULKAN;
        mote_text_print(out, "    \"vertex_set\": %d, \"fragment_set\": %d, \"binding\": 0,\n", has_sets, 3 * has_sets);
    }
    mote_text_add(out, "    \"members\": [");
    for (int i = 0; i < UNIFORM_COUNT; i++) {
        const uniform_info *uniform = uniform_at(i);
        mote_text_print(out, "%s\n      {\"name\": \"%s\", \"type\": \"%s\", \"count\": %d, \"offset\": %d}",
                        i ? "," : "", uniform->name, uniform_type_name(uniform->type),
                        uniform->length ? uniform->length : 1, (int)uniform->offset);
    }
    mote_text_add(out, "\n    ]\n  },\n");
}

static void describe_texture(shader_text *out, mote_map map, int slot, mote_language language) {
    mote_text_print(out, "%s\n    {\"name\": \"%s\", ", slot ? "," : "", slot_name(slot));
    if (language == MOTE_LANGUAGE_VULKAN) mote_text_print(out, "\"set\": 2, \"binding\": %d, ", slot);
    if (language == MOTE_LANGUAGE_WGSL) {
        mote_text_print(out, "\"set\": 0, \"binding\": %d, \"sampler_binding\": %d, ", 2 * slot + 1, 2 * slot + 2);
    }
    mote_text_print(out, "\"type\": \"2d%s\", \"filter\": \"%s\", \"wrap\": \"%s\"", map.texture ? "-array" : "",
                    map.nearest ? "nearest" : "linear", map.repeats ? "repeat" : "clamp");
    if (map.texture) {
        mote_texture_array array = mote_texture_to_array(map.texture, 0, NULL);
        mote_text_print(out, ",\n     \"width\": %d, \"height\": %d, \"layers\": %d, \"levels\": %d", array.width,
                        array.height, array.layers, array.levels);
    }
    mote_text_add(out, "}");
}

void mote_describe_drawing(shader_text *out, const mote_material *material, mote_batch_kind kind,
                           mote_language language) {
#define NAME_OF(NAME, name, ...) #name,
    static const char *const kinds[] = {BATCH_KINDS(NAME_OF)};
#undef NAME_OF
    mote_pipeline pipeline;
    if (!mote_describe_pipeline(material, kind, &pipeline)) return;
    mote_text_add(out, "{\n");
    describe_name(out, material->name);
    mote_text_print(out, "  \"kind\": \"%s\",\n  \"shader\": \"%016llx\",\n", kinds[kind],
                    material->shader ? (unsigned long long)material->shader->id : 0);
    describe_state(out, &pipeline, kind == MOTE_BATCH_MESHES);
    if (kind == MOTE_BATCH_MESHES) mote_text_print(out, "  \"both_sides\": %s,\n", truth(!material->culls_back));
    describe_inputs(out, &pipeline);
    describe_uniforms(out, language);
    mote_text_add(out, "  \"textures\": [");
    for (int slot = 0; slot < pipeline.slot_count; slot++) describe_texture(out, pipeline.slots[slot], slot, language);
    mote_text_add(out, "\n  ]\n}\n");
}
