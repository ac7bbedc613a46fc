#include "modules/module.h"

static const field fields[] = {
    LENGTH_FIELD("radius", "The radius."),
    LENGTH_FIELD("height", "The length along the axis."),
    AXIS_FIELD("The way that it runs."),
    SHELL_FIELD("Keeps to the side."),
    END_OF_FIELDS,
};

const module_type mote_cylinder_zone_type = {
    .name = "cylinder",
    .help = "A cylinder, about its centre.",
    .fields = fields,
    .code = "point = axis * (height * (chance(0) - 0.5)) +"
            "        around(axis, chance(1)) * (radius * (shell ? 1 : sqrt(chance(2))));",
};
