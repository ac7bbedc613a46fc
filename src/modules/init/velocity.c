#include "modules/module.h"

static const field fields[] = {
    {"value", VECTOR, "What is added.", .unit = "units/s"},
    END_OF_FIELDS,
};

const module_type mote_velocity_type = {
    .name = "velocity",
    .help = "Adds to the starting velocity.",
    .fields = fields,
    .code = "velocity += value;",
};
