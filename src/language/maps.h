/* The textures that a draw's pixels can read: its own, and its maps. */
#ifndef MOTE_LANGUAGE_MAPS_H
#define MOTE_LANGUAGE_MAPS_H

#include "language/compilation.h"
#include "program/shader.h"

typedef struct {
    const char *name;
    const mote_node *given; /* NULL for the draw's own texture */
    mote_map map;
    int frames;
    bool fades; /* between them */
    bool is_read;

    /* Whether these hold for all its texels, so that a shader need not read those channels. */
    bool is_white, is_grey, is_opaque;
} named_map;

typedef struct {
    named_map own, maps[MOTE_MAX_MAPS];
    int count;
} map_list;

static inline int map_index(const map_list *list, const named_map *of) {
    return of == &list->own ? OWN_TEXTURE : (int)(of - list->maps);
}

/* Fills in what a map's texture says of it. */
void mote_survey_map(named_map *of);

/* The map of a name that stands at `offset` in the file. "texture" is the draw's own, and a built-in texture needs no
 * declaring. NULL, with a problem, if there is none. */
named_map *mote_find_map(compilation *c, map_list *list, const char *name, size_t length, uint32_t offset);

#endif
