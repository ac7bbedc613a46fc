#include "modules/module.h"

static const field fields[] = {
    {"value", NUMBER, "The mass.", AT_LEAST(1e-12)},
    END_OF_FIELDS,
};

const module_type mote_mass_type = {
    .name = "mass",
    .help = "Sets what a force is divided by.",
    .fields = fields,
    .code = "mass = value;",
};
