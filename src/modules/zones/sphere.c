#include "modules/module.h"

static const field fields[] = {
    LENGTH_FIELD("radius", "The radius."),
    SHELL_FIELD("Keeps to the surface."),
    END_OF_FIELDS,
};

const module_type mote_sphere_zone_type = {
    .name = "sphere",
    .help = "A ball.",
    .fields = fields,
    .code =
        "point = on_sphere([0, 1, 0], 2 * chance(0) - 1, chance(1)) * (radius * (shell ? 1 : cube_root(chance(2))));",
};
