#include "effect/effect.h"

#include "mote/shader.h"

void mote_effect_hold(mote_effect *effect) {
    atomic_add(&effect->holders, 1);
}

void mote_effect_release(mote_effect *effect) {
    if (!effect || atomic_add(&effect->holders, -1) > 1) return;
    mote_arena arena = effect->arena;
    mote_names_free(&effect->parameter_names, &arena.allocator);
    mote_names_free(&effect->emitter_names, &arena.allocator);
    mote_arena_free(&arena);
}

const mote_effect_info *mote_effect_describe(const mote_effect *effect) {
    return effect ? &effect->info : NULL;
}

const mote_preview *mote_effect_preview(const mote_effect *effect) {
    return effect ? &effect->preview : NULL;
}

const mote_parameter_info *mote_effect_parameter(const mote_effect *effect, int index) {
    return effect && index >= 0 && index < effect->info.parameter_count ? &effect->parameters[index] : NULL;
}

const char *mote_effect_emitter(const mote_effect *effect, int index) {
    return effect && index >= 0 && index < effect->info.emitter_count ? effect->emitters[index].name : NULL;
}

const char *mote_effect_file(const mote_effect *effect, int index) {
    return effect && index >= 0 && index < effect->info.file_count ? effect->files[index] : NULL;
}

/* Counts the joint materials in the order of their first use. */
static const mote_material *joint_material(const mote_effect *effect, int index) {
    for (int i = 0; i < effect->drawing_count; i++) {
        const mote_material *joint = effect->drawings[i]->joint;
        int first = 0;
        while (joint && effect->drawings[first]->joint != joint) first++;
        if (joint && first == i && index-- == 0) return joint;
    }
    return NULL;
}

const mote_material *mote_effect_material(const mote_effect *effect, int index, mote_batch_kind *kind) {
    if (!effect || index < 0) return NULL;
    if (index >= effect->drawing_count) {
        if (kind) *kind = MOTE_BATCH_QUADS;
        return joint_material(effect, index - effect->drawing_count);
    }
    if (kind) *kind = effect->drawings[index]->kind;
    return &effect->drawings[index]->material;
}
