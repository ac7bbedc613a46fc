#include "modules/module.h"

static const field fields[] = {
    {"scale", PAIR, "How many times the texture fits across and down.", .fallback = "[1, 1]"},
    {"offset", PAIR, "Scrolls the texture.", .fallback = "[0, 0]"},
    END_OF_FIELDS,
};

const module_type mote_uv_type = {
    .name = "uv",
    .help = "Reads the texture at uv * scale + offset.",
    .fields = fields,
    .phase = PHASE_PLACE,
    .code = "place = place * scale + offset;",
};
