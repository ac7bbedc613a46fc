#include "language/maps.h"

void mote_survey_map(named_map *of) {
    if (!of->map.texture) return;
    const mote_image *image = &of->map.texture->image;
    const uint8_t *texel = image->pixels, *end = texel + (size_t)image->width * (size_t)image->height * 4;
    of->is_white = of->is_grey = of->is_opaque = true;
    for (; texel < end && (of->is_grey || of->is_opaque); texel += 4) {
        of->is_grey = of->is_grey && texel[0] == texel[1] && texel[0] == texel[2];
        of->is_white = of->is_white && of->is_grey && texel[0] == UINT8_MAX;
        of->is_opaque = of->is_opaque && texel[3] == UINT8_MAX;
    }
}

static named_map *add_built_in(compilation *c, map_list *list, const char *name, uint32_t offset) {
    if (!name) {
        c->graph.out_of_memory = true;
        return NULL;
    }
    if (list->count == MOTE_MAX_MAPS) {
        mote_problem(&c->problems, MOTE_ERROR_INPUT, offset, "a draw may read at most %d maps", MOTE_MAX_MAPS);
        return NULL;
    }
    const mote_image *image = mote_load_image(c, name, offset);
    if (!image) return NULL;
    mote_error error;
    const mote_texture *texture = mote_assets_texture(&c->assets, &image, 1, 1, 1, 1, &error);
    if (texture) texture = mote_assets_as_stored(&c->assets, texture, &error);
    if (!texture) {
        mote_problem(&c->problems, error.status, offset, "%s", error.message);
        return NULL;
    }
    named_map *made = &list->maps[list->count++];
    *made = (named_map){name, .map = {texture, .repeats = true}, .frames = 1};
    mote_survey_map(made);
    return made;
}

named_map *mote_find_map(compilation *c, map_list *list, const char *name, size_t length, uint32_t offset) {
    mote_spelling spelling = {name, length};
    for (named_map *each = list->maps; each < list->maps + list->count; each++) {
        if (mote_word_matches(name, length, each->name)) return each;
        mote_spelling_offer(&spelling, each->name);
    }
    if (mote_word_matches(name, length, "texture")) return &list->own;
    if (length > strlen("builtin:") && strncmp(name, "builtin:", strlen("builtin:")) == 0)
        return add_built_in(c, list, mote_arena_string(c->assets.arena, name, length), offset);
    mote_problem(&c->problems, MOTE_ERROR_INPUT, offset, "this draw has no map \"%.*s\"; %s", (int)MIN(length, 60),
                 name, spelling.nearest[0] ? mote_spelling_advice(&spelling) : "declare it under \"maps\"");
    return NULL;
}
