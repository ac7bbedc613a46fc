/* The fixed state, the inputs and the textures that go with a material's shaders. */
#include "geometry/bindings.h"

static void describe_blend(mote_pipeline *pipeline, const mote_material *material) {
    static const struct {
        mote_blend_factor source, behind;
        bool covers;
    } blends[] = {
#define FACTORS(NAME, name, number, source, behind, covers) {MOTE_FACTOR_##source, MOTE_FACTOR_##behind, covers},
        BLENDS(FACTORS)
#undef FACTORS
    };
    mote_blend blend = pipeline->refracts ? MOTE_BLEND_ALPHA : material->blend;
    bool covers = blends[blend].covers && !pipeline->refracts;
    pipeline->color_factors[0] = blends[blend].source;
    pipeline->color_factors[1] = blends[blend].behind;
    pipeline->alpha_factors[0] = covers ? blends[blend].source : MOTE_FACTOR_ZERO;
    pipeline->alpha_factors[1] = covers ? blends[blend].behind : MOTE_FACTOR_ONE;
    pipeline->depth_write = material->depth_test && blend == MOTE_BLEND_OPAQUE;
}

bool mote_describe_pipeline(const mote_material *material, mote_batch_kind kind, mote_pipeline *pipeline) {
    if (!material || !material->texture || !pipeline) return false;
    if ((unsigned)material->blend >= BLEND_COUNT || (unsigned)kind >= KIND_COUNT) return false;
    const mote_shader *shader = material->shader;
    vertex_layout layout = lay_out_vertex(kind, shader);
    *pipeline = (mote_pipeline){
        .depth_test = material->depth_test,
        .refracts = shader && shader->refracts,
        .stride = (int)(record_size(kind) + (shader ? (size_t)shader->channel_count * sizeof(float) : 0)),
        .input_count = layout.count,
        .slot_count = slots_of(shader),
    };
    describe_blend(pipeline, material);
    for (int i = 0; i < layout.count; i++) pipeline->inputs[i] = layout.rows[i];
    for (int slot = 0; slot < pipeline->slot_count; slot++) pipeline->slots[slot] = map_in_slot(material, slot);
    return true;
}
