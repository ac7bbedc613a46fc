#include "modules/shade/map.h"

static const field fields[] = {
    {"map", MAP, "Its red and green, each taken from -1 to 1, push right and down."},
    {"strength", PAIR, "How far they push, as a share of the texture.", .fallback = "0.1"},
    MAP_SCALE_FIELD,
    MAP_OFFSET_FIELD("offset"),
    END_OF_FIELDS,
};

const module_type mote_warp_type = {
    .name = "warp",
    .help = "Bends the texture by a map.",
    .fields = fields,
    .phase = PHASE_PLACE,
    .build = mote_bind_map,
    .code = "place += (mapped * 2 - 1) * strength;",
};
