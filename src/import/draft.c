#include "import/draft.h"

#include "import/print.h"
#include "mote/preview.h"

#define MOST_WRITTEN_BYTES ((size_t)1 << 30)

static mote_json *tall(mote_json *container) {
    if (container) container->is_tall = true;
    return container;
}

mote_effect_draft mote_effect_begin(mote_importer *importer) {
    return (mote_effect_draft){importer, mote_json_of(importer, "{}"), mote_json_of(importer, "{}"),
                               mote_json_of(importer, "[]")};
}

const char *mote_emitter_name(mote_effect_draft *effect, const char *wanted) {
    if (!*wanted) wanted = "particles";
    return mote_unique_name(effect->importer, &effect->emitter_names, wanted, strlen(wanted));
}

mote_emitter_draft mote_emitter_begin(mote_importer *importer, const char *name) {
    return (mote_emitter_draft){.importer = importer,
                                .keys = mote_json_of(importer, "{name: %s}", name),
                                .variables = tall(mote_json_of(importer, "{}")),
                                .emit = mote_json_of(importer, "{}"),
                                .init = tall(mote_json_of(importer, "[]")),
                                .update = tall(mote_json_of(importer, "[]")),
                                .draws = mote_json_of(importer, "[]")};
}

void mote_add_init(mote_emitter_draft *emitter, const char *type, const mote_json *value) {
    if (value) mote_json_add(emitter->importer, emitter->init, "{type: %s, value: %v}", type, value);
}

void mote_add_update(mote_emitter_draft *emitter, const char *type, const mote_json *value) {
    if (value) mote_json_add(emitter->importer, emitter->update, "{type: %s, value: %v}", type, value);
}

void mote_add_code(mote_importer *importer, mote_json *modules, const mote_json *code) {
    if (code) mote_json_add(importer, modules, "{type: 'formula', code: %v}", code);
}

void mote_add_draw(mote_emitter_draft *emitter, const mote_json *draw) {
    mote_json_add(emitter->importer, emitter->draws, draw && draw->first ? "%v" : "{type: 'sprite'}", draw);
}

static bool holds_object(const mote_json *value) {
    for (const mote_json *member = value->first; member; member = member->next) {
        if (holds_object(member)) return true;
    }
    return value->kind == JSON_OBJECT;
}

mote_json *mote_as_operand(mote_emitter_draft *emitter, const char *name, mote_json *value) {
    if (!value || !holds_object(value)) return value;
    mote_json_add(emitter->importer, emitter->variables, "%s: %v", name, value);
    return mote_formula_of(emitter->importer, "%s", name);
}

void mote_emitter_finish(mote_effect_draft *effect, const mote_emitter_draft *emitter) {
    mote_importer *importer = effect->importer;
    mote_json *draws = emitter->draws;
    mote_json *whole = mote_json_of(importer, "{...%v, variables: %v, emit: %v, init: %v, update: %v, draw: %v}",
                                    emitter->keys, emitter->variables, emitter->emit, emitter->init, emitter->update,
                                    draws && draws->first == draws->last ? draws->first : tall(draws));
    mote_json_add(importer, effect->emitters, "%v", tall(whole));
}

static bool print_effect(const mote_effect_draft *effect, bool stand_ins, mote_bytes *text) {
    mote_importer *importer = effect->importer;
    mote_json *whole = mote_json_of(importer, "{mote: 1, name: %s, ...%v, emitters: %v, preview: %v}",
                                    importer->effect_name, effect->keys, effect->emitters, effect->preview);
    return mote_json_print(importer, tall(whole), stand_ins, text);
}

static double round_to(double value, double grain) {
    return clamp(round(value / grain) * grain, -LARGEST_NUMBER, LARGEST_NUMBER);
}

void mote_frame_flat_effect(mote_effect_draft *effect) {
    mote_importer *importer = effect->importer;
    mote_bytes text = {0};
    mote_error error = {0};
    mote_effect_options compiling = {.allocator = *importer->allocator};
    mote_effect *compiled =
        print_effect(effect, true, &text) ? mote_effect_parse(text.items, &compiling, &error) : NULL;
    mote_preview preview = compiled ? *mote_effect_preview(compiled) : (mote_preview){0};
    mote_preview_options framing = {.aspect = 4.0F / 3, .allocator = *importer->allocator};
    if (compiled && mote_preview_complete(&preview, compiled, &framing, &error) == MOTE_OK) {
        const mote_camera *camera = &preview.camera;
        double back[3];
        EACH_AXIS(i) back[i] = camera->position[i] - camera->target[i];
        double height = clamp(2 * normalize3(back) * tan(camera->fov * PI / 360), 1, LARGEST_NUMBER);
        double grain = pow(10, floor(log10(height)) - 1);
        double x = round_to(camera->target[0], grain), y = round_to(camera->target[1], grain);
        height = ceil(height / grain) * grain;
        mote_json_add(importer, effect->preview, "camera: {position: [%g, %g, %g], target: [%g, %g, 0], height: %g}", x,
                      y, height, x, y, height);
    }
    if (error.status == MOTE_ERROR_MEMORY) mote_importer_out_of_memory(importer);
    mote_effect_release(compiled);
    mote_free(importer->allocator, text.items);
}

bool mote_effect_finish(const mote_effect_draft *effect, const char *origin) {
    mote_importer *importer = effect->importer;
    mote_import *result = importer->result;
    mote_bytes text = {0};
    const char *comment = mote_importer_format(importer, "// Imported from %s.\n", origin);
    if (mote_importer_append(importer, &text, comment, strlen(comment)) && print_effect(effect, false, &text)) {
        mote_imported_effect *imported = &result->effects.items[result->effects.count - 1];
        imported->text = mote_arena_string(&result->arena, text.items, text.count);
        if (!imported->text) mote_importer_out_of_memory(importer);
    }
    importer->written_bytes += text.count;
    if (importer->written_bytes > MOST_WRITTEN_BYTES)
        mote_importer_refuse(importer, NOWHERE, "its effects would be larger than the limit of 1 GiB; split it");
    mote_free(importer->allocator, text.items);
    return !has_failed(importer);
}
