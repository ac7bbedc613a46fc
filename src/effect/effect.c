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

const mote_material *mote_effect_material(const mote_effect *effect, int index, mote_batch_kind *kind) {
    if (!effect || index < 0 || index >= effect->drawing_count) return NULL;
    if (kind) *kind = effect->drawings[index]->kind;
    return &effect->drawings[index]->material;
}
