/* The host's own modules, as types like any other. */
#ifndef MOTE_MODULES_HOST_H
#define MOTE_MODULES_HOST_H

#include "modules/module.h"

/* The host's modules as types, ending with one that has no name. NULL, with an error, if they are not well formed. */
const module_type *mote_host_types(const mote_effect_options *options, mote_arena *arena, mote_error *error);

#endif
