#include "modules/module.h"

static const field fields[] = {
    {"value", VECTOR, "The force, which is divided by a particle's mass.", .unit = "units/s^2"},
    END_OF_FIELDS,
};

const module_type mote_force_type = {
    .name = "force",
    .help = "Pushes light particles more than heavy ones.",
    .fields = fields,
    .phase = PHASE_FORCE,
    .space = SPACE_WORLD,
    .code = "acceleration += value / mass;",
};
