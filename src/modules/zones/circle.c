#include "modules/module.h"

static const field fields[] = {
    LENGTH_FIELD("radius", "The radius."),
    AXIS_FIELD("The disc lies across this."),
    SHELL_FIELD("Keeps to the rim."),
    END_OF_FIELDS,
};

const module_type mote_circle_zone_type = {
    .name = "circle",
    .help = "A flat disc.",
    .fields = fields,
    .takes_along = true,
    .code = "point = around(axis, along) * (radius * (shell ? 1 : sqrt(chance(0))));",
};
