#include "modules/module.h"

static const field fields[] = {
    {"value", NUMBER, "Counter-clockwise.", .unit = "degrees"},
    END_OF_FIELDS,
};

const module_type mote_angle_type = {
    .name = "angle",
    .help = "Sets a sprite's or point's turn in the picture.",
    .fields = fields,
    .code = "angle = value;",
};
