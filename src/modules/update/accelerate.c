#include "modules/module.h"

static const field fields[] = {
    {"value", VECTOR, "The acceleration.", .unit = "units/s^2"},
    END_OF_FIELDS,
};

const module_type mote_accelerate_type = {
    .name = "accelerate",
    .help = "Accelerates every particle alike, as gravity does.",
    .fields = fields,
    .phase = PHASE_FORCE,
    .space = SPACE_WORLD,
    .code = "acceleration += value;",
};
