#include "sim/draw_options.h"

#include "sim/failure.h"

static const char *fault_of(const mote_draw_options *options) {
    if (!IS_CLEAR(options->reserved)) return RESERVED_FAULT;
    if (options->apart_count < 0 || options->apart_count > MOTE_MAX_APART)
        return "at most 32 names of draws can be kept apart";
    for (int i = 0; i < options->apart_count; i++) {
        if (!options->apart || !options->apart[i]) return "a name to keep apart is NULL";
    }
    return NULL;
}

mote_status mote_world_set_draw_options(mote_world *world, const mote_draw_options *options) {
    if (!world) return MOTE_ERROR_ARGUMENT;
    mote_draw_options given = options ? *options : (mote_draw_options){0};
    const char *fault = fault_of(&given);
    if (fault) return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "%s", fault);
    world->draw_options = (draw_options){.apart_count = given.apart_count, .keeps_meshes = given.keeps_meshes};
    for (int i = 0; i < given.apart_count; i++) world->draw_options.apart[i] = hash_of_name(given.apart[i]);
    return MOTE_OK;
}
