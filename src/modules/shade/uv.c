#include "modules/module.h"

static const field fields[] = {
    {"scale", PAIR, "How many times the texture fits across and down.", .fallback = "[1, 1]"},
    {"offset", PAIR, "Scrolls the texture.", .fallback = "[0, 0]"},
    {"swap", BOOLEAN, "First exchanges x and y, so that the texture's left is at the top.", .fallback = "false"},
    END_OF_FIELDS,
};

const module_type mote_uv_type = {
    .name = "uv",
    .help = "Reads the texture at uv * scale + offset.",
    .fields = fields,
    .phase = PHASE_PLACE,
    .code = "place = (swap ? place.yx : place) * scale + offset;",
};
