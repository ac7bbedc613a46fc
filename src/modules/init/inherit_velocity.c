#include "modules/module.h"

static const field fields[] = {
    {"value", VECTOR, "The share, for each axis: 1 keeps pace with the instance."},
    END_OF_FIELDS,
};

const module_type mote_inherit_velocity_type = {
    .name = "inherit_velocity",
    .help = "Adds a share of the instance's own velocity.",
    .fields = fields,
    .code = /* A particle in local space is born with the whole of it already. */
    "velocity += (value - share_inherited) * instance_velocity; share_inherited = 0;",
};
