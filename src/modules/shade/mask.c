#include "modules/shade/map.h"

static const field fields[] = {
    {"map", MAP, "The mask. Its level is its red times its alpha. If left out, the draw's own texture.",
     .flags = OPTIONAL},
    MAP_SCALE_FIELD,
    MAP_OFFSET_FIELD("offset"),
    END_OF_FIELDS,
};

const module_type mote_mask_type = {
    .name = "mask",
    .help = "Multiplies the opacity by a map's level.",
    .fields = fields,
    .phase = PHASE_SURFACE,
    .build = mote_bind_map,
    .code = "shaded_opacity *= level;",
};
