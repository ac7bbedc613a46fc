#include "modules/module.h"

static const field fields[] = {
    {"value", NUMBER, "Counter-clockwise.", .unit = "degrees/s"},
    END_OF_FIELDS,
};

const module_type mote_spin_type = {
    .name = "spin",
    .help = "Sets how fast the angle changes.",
    .fields = fields,
    .code = "spin = value;",
};
