#include "modules/module.h"

static const field fields[] = {
    LENGTH_FIELD("radius", "The radius of its mouth."),
    LENGTH_FIELD("height", "The length along the axis."),
    AXIS_FIELD("The way that it opens."),
    SHELL_FIELD("Keeps to the side."),
    END_OF_FIELDS,
};

const module_type mote_cone_zone_type = {
    .name = "cone",
    .help = "A cone, with its tip at the centre.",
    .fields = fields,
    .code = "let depth = shell ? sqrt(chance(0)) : cube_root(chance(0));"
            "point = depth * (axis * height + around(axis, chance(1)) * (radius * (shell ? 1 : sqrt(chance(2)))));",
};
