/* What a host has asked of its world's frames, with mote_world_set_draw_options. */
#ifndef MOTE_SIM_DRAW_OPTIONS_H
#define MOTE_SIM_DRAW_OPTIONS_H

#include "base/hash.h"
#include "mote/world.h"

typedef struct {
    uint64_t apart[MOTE_MAX_APART]; /* the hashes of the names */
    int apart_count;
    bool keeps_meshes;
} draw_options;

static inline uint64_t hash_of_name(const char *name) {
    return hash_bytes(0, name, strlen(name));
}

static inline bool is_kept_apart(const draw_options *options, const char *name) {
    for (int i = 0; i < options->apart_count; i++) {
        if (*name && options->apart[i] == hash_of_name(name)) return true;
    }
    return false;
}

#endif
