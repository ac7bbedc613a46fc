#include "modules/module.h"

static const field fields[] = {
    {"value", NUMBER, "The radius.", AT_LEAST(0), .unit = "units"},
    END_OF_FIELDS,
};

const module_type mote_radius_type = {
    .name = "radius",
    .help = "Sets the radius that collides. With no size, the size is twice this.",
    .fields = fields,
    .code = "radius = value;",
};
