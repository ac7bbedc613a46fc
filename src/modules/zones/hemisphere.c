#include "modules/module.h"

static const field fields[] = {
    LENGTH_FIELD("radius", "The radius."),
    AXIS_FIELD("The side that the dome is on."),
    SHELL_FIELD("Keeps to the dome."),
    END_OF_FIELDS,
};

const module_type mote_hemisphere_zone_type = {
    .name = "hemisphere",
    .help = "Half of a ball.",
    .fields = fields,
    .code = "point = on_sphere(axis, chance(0), chance(1)) * (radius * (shell ? 1 : cube_root(chance(2))));",
};
