#include "modules/module.h"

static const field fields[] = {
    {"value", NUMBER, "Counter-clockwise.", .unit = "degrees/s^2"},
    END_OF_FIELDS,
};

const module_type mote_spin_acceleration_type = {
    .name = "spin_acceleration",
    .help = "Sets how fast the spin changes.",
    .fields = fields,
    .code = "spin_acceleration = value;",
};
