#include "shader/drawing/description.h"

#include "geometry/bindings.h"
#include "geometry/sheets.h"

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

static void describe_state(shader_text *out, const mote_material *material, mote_batch_kind kind) {
    static const struct {
        const char *source, *behind;
        bool covers;
    } blends[] = {
#define FACTORS(NAME, name, number, source, behind, covers) {#source, #behind, covers},
        BLENDS(FACTORS)
#undef FACTORS
    };
    bool refracts = material->shader && material->shader->refracts, is_mesh = kind == MOTE_BATCH_MESHES;
    mote_blend blend = refracts ? MOTE_BLEND_ALPHA : material->blend;
    bool covers = blends[blend].covers && !refracts;
    mote_text_print(out, "  \"blend\": {\"color\": [\"%s\", \"%s\"], \"alpha\": [\"%s\", \"%s\"]},\n",
                    blends[blend].source, blends[blend].behind, covers ? blends[blend].source : "ZERO",
                    covers ? blends[blend].behind : "ONE");
    mote_text_print(out, "  \"depth\": {\"test\": %s, \"write\": %s},\n", truth(material->depth_test),
                    truth(material->depth_test && blend == MOTE_BLEND_OPAQUE));
    mote_text_print(out, "  \"topology\": \"triangle-%s\",\n  \"cull\": \"%s\",\n", is_mesh ? "list" : "strip",
                    is_mesh ? "back" : "none");
    if (is_mesh) mote_text_print(out, "  \"both_sides\": %s,\n", truth(!material->culls_back));
    mote_text_print(out, "  \"refracts\": %s,\n", truth(refracts));
}

static void describe_inputs(shader_text *out, mote_batch_kind kind, const mote_shader *shader) {
    vertex_layout layout = lay_out_vertex(kind, shader);
    size_t stride = record_size(kind) + (shader ? (size_t)shader->channel_count * sizeof(float) : 0);
    mote_text_print(out, "  \"stride\": %d,\n  \"inputs\": [", (int)stride);
    for (int i = 0; i < layout.count; i++) {
        const vertex_row *row = &layout.rows[i];
        mote_text_print(
            out, "%s\n    {\"name\": \"a_row%d\", \"location\": %d, \"format\": \"uint32x4\", \"from\": \"%s\", ",
            i ? "," : "", i, i, row->of_mesh ? "mesh" : "records");
        if (!row->of_mesh) mote_text_print(out, "\"record\": %d, ", row->record);
        mote_text_print(out, "\"offset\": %d}", row->offset);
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

static void describe_texture(shader_text *out, const mote_material *material, int unit, mote_language language) {
    mote_text_print(out, "%s\n    {\"name\": \"%s\", ", unit ? "," : "", unit_name(unit));
    if (language == MOTE_LANGUAGE_VULKAN) mote_text_print(out, "\"set\": 2, \"binding\": %d, ", unit);
    if (language == MOTE_LANGUAGE_WGSL) {
        mote_text_print(out, "\"set\": 0, \"binding\": %d, \"sampler_binding\": %d, ", 2 * unit + 1, 2 * unit + 2);
    }
    mote_map map =
        unit_has_layers(unit) ? map_in_unit(material, unit) : (mote_map){.nearest = unit == SCENE_DEPTH_UNIT};
    mote_text_print(out, "\"type\": \"2d%s\", \"filter\": \"%s\", \"wrap\": \"%s\"", map.texture ? "-array" : "",
                    map.nearest ? "nearest" : "linear", map.repeats ? "repeat" : "clamp");
    if (map.texture) {
        sheet_layout sheet = lay_out_sheet(map.texture, 0);
        mote_text_print(out,
                        ",\n     \"width\": %d, \"height\": %d, \"layers\": %d, \"levels\": %d, \"premultiply\": %s",
                        sheet.width, sheet.height, sheet.layers, sheet.last_level + 1, truth(!map.texture->as_stored));
    }
    mote_text_add(out, "}");
}

void mote_describe_drawing(shader_text *out, const mote_material *material, mote_batch_kind kind,
                           mote_language language) {
#define NAME_OF(NAME, name, ...) #name,
    static const char *const kinds[] = {BATCH_KINDS(NAME_OF)};
#undef NAME_OF
    mote_text_add(out, "{\n");
    describe_name(out, material->name);
    mote_text_print(out, "  \"kind\": \"%s\",\n  \"shader\": \"%016llx\",\n", kinds[kind],
                    material->shader ? (unsigned long long)material->shader->id : 0);
    describe_state(out, material, kind);
    describe_inputs(out, kind, material->shader);
    describe_uniforms(out, language);
    mote_text_add(out, "  \"textures\": [");
    for (int unit = 0; unit < units_of(material->shader); unit++) describe_texture(out, material, unit, language);
    mote_text_add(out, "\n  ]\n}\n");
}
