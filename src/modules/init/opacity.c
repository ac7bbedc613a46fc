#include "modules/module.h"

static const field fields[] = {
    {"value", NUMBER, "From clear to solid.", .min = 0, .max = 1, .flags = FORGIVING},
    END_OF_FIELDS,
};

const module_type mote_opacity_type = {
    .name = "opacity",
    .help = "Sets the opacity.",
    .fields = fields,
    .code = "opacity = value;",
};
