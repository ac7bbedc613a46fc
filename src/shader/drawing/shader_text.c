/* A material's shaders, as a host gets them. */
#include "base/lean.h"
#include "geometry/layouts.h"
#include "shader/drawing/description.h"
#include "shader/drawing/source.h"

enum { VERTEX, FRAGMENT, DESCRIPTION, TEXTS };

typedef struct {
    mote_shader_text given;
    mote_allocator allocator;
    shader_text texts[TEXTS];
} owned_text;

static const char *fault_in(const mote_material *material, mote_batch_kind kind, const mote_shader_options *options) {
    if (!material || !material->texture) return "the material or its texture is NULL";
    if ((unsigned)material->blend >= BLEND_COUNT) return "the material's blend is no mote_blend";
    if ((unsigned)kind >= KIND_COUNT) return "the kind is no mote_batch_kind";
    if ((unsigned)options->language > MOTE_LANGUAGE_WGSL) return "the language is no mote_language";
    if ((unsigned)options->variant > MOTE_VARIANT_PLAIN) return "the variant is no mote_shader_variant";
    return IS_CLEAR(options->reserved) ? NULL : RESERVED_FAULT;
}

mote_shader_text *mote_shader_text_create(const mote_material *material, mote_batch_kind kind,
                                          const mote_shader_options *options, mote_error *error) {
    mote_shader_options chosen = options ? *options : (mote_shader_options){0};
    const char *fault = fault_in(material, kind, &chosen);
    if (fault) {
        mote_fail(error, MOTE_ERROR_ARGUMENT, "%s", fault);
        return NULL;
    }
    owned_text *made = mote_allocate_zeroed(&chosen.allocator, 1, sizeof *made);
    if (made) {
        shader_text *texts = made->texts;
        made->allocator = chosen.allocator;
        for (int i = 0; i < TEXTS; i++) texts[i].allocator = &made->allocator;
        mote_print_drawing(&texts[VERTEX], kind, material->shader, &chosen, STAGE_VERTEX);
        mote_print_drawing(&texts[FRAGMENT], kind, material->shader, &chosen, STAGE_FRAGMENT);
        if (HAS_DESCRIPTIONS) mote_describe_drawing(&texts[DESCRIPTION], material, kind, chosen.language);
        made->given = (mote_shader_text){text_string(&texts[VERTEX]), text_string(&texts[FRAGMENT]),
                                         text_string(&texts[DESCRIPTION])};
        if (!texts[VERTEX].out_of_memory && !texts[FRAGMENT].out_of_memory && !texts[DESCRIPTION].out_of_memory) {
            return &made->given;
        }
        mote_shader_text_destroy(&made->given);
    }
    mote_fail_memory(error);
    return NULL;
}

void mote_shader_text_destroy(mote_shader_text *text) {
    owned_text *owned = (owned_text *)text;
    if (!owned) return;
    for (int i = 0; i < TEXTS; i++) mote_text_free(&owned->texts[i]);
    mote_free(&owned->allocator, owned);
}
