#include "compile/shade_plan.h"

#include "base/hash.h"
#include "compile/tables.h"
#include "compile/textures.h"
#include "language/identifier.h"
#include "language/objects.h"

static void read_map(compilation *c, emitter_layout *layout, const mote_node *given, named_map *made) {
    const mote_node *object = given->type == MOTE_NODE_STRING ? NULL : given;
    *made = (named_map){given->key, given, .frames = 1};
    if (!*given->key || mote_name_length(given->key) != strlen(given->key))
        refuse_key(c, given, "a formula could not spell \"%.60s\"; use letters, digits and _", given->key);
    if (object && !mote_check_object(c, object, "a map", mote_map_fields, NULL)) return;
    const mote_node *name = object ? mote_text(c, object, "texture") : given;
    if (!name) return;
    sheet_texture read = mote_read_sheet_texture(c, layout, name, mote_node_member(object, "sheet"), NULL, true);
    made->map = (mote_map){read.texture, mote_read_choice(c, object, mote_map_fields, "wrap"),
                           mote_read_choice(c, object, mote_map_fields, "filter")};
    made->frames = read.frames;
    made->fades = read.fades;
}

static void read_maps(compilation *c, emitter_layout *layout, const mote_node *maps, map_list *list) {
    if (!mote_expect(c, maps, MOTE_NODE_OBJECT, "maps")) return;
    EACH_MEMBER(member, maps) {
        if (mote_words_equal(member->key, "extras")) continue;
        if (list->count == MOTE_MAX_MAPS) {
            refuse_key(c, member, "a draw may have at most %d maps", MOTE_MAX_MAPS);
            return;
        }
        for (int i = 0; i < list->count; i++) {
            if (mote_words_equal(list->maps[i].name, member->key))
                refuse_key(c, member, "\"%.60s\" is declared twice; keep one", member->key);
        }
        named_map *made = &list->maps[list->count++];
        read_map(c, layout, member, made);
        /* A sheet like the draw's own keeps in step with it. */
        if (made->frames == list->own.frames) made->fades = list->own.fades;
        mote_survey_map(made);
    }
}

shade_plan *mote_read_shade_plan(compilation *c, emitter_layout *layout, const mote_node *object, int index,
                                 const mote_material *material, bool has_own_intensity) {
    const mote_node *maps = mote_node_member(object, "maps"), *modules = mote_node_member(object, "shade");
    if (!mote_expect_list(c, modules, MAX_SHADE_MODULES, "shade")) modules = NULL;
    bool is_needed = (modules && modules->count) || pass_of(c) != MOTE_PASS_COLOR ||
                     (material->texture && material->texture->as_stored);
    shade_plan *plan = is_needed || has_own_intensity || maps ? mote_keep(c, 1, sizeof *plan) : NULL;
    if (!plan) return NULL;
    plan->is_needed = is_needed;
    plan->adds_light = material->blend == MOTE_BLEND_ADD || material->blend == MOTE_BLEND_SCREEN;
    plan->textures.own = (named_map){"texture", .map = {material->texture, material->repeats, material->nearest},
                                     material->frames, material->cell_scale != 1};
    mote_survey_map(&plan->textures.own);
    read_maps(c, layout, maps, &plan->textures);
    EACH_MEMBER(member, modules) {
        const module_type *type = mote_check_module(c, member, FAMILY_SHADE);
        if (!type) continue;
        uint32_t salt = hash_join(mote_word_hash(type->name, strlen(type->name)), FAMILIES + (uint32_t)index);
        EACH_USE(earlier, plan) salt += earlier->type == type;
        plan->uses[plan->count++] = (module_use){type, member, hash_mix(salt), SPACE_WORLD};
    }
    if (!is_needed && plan->textures.count) warn(c, maps, "only \"shade\" reads maps, and this draw has none");
    return is_needed || has_own_intensity ? plan : NULL;
}
