#include "modules/module.h"

static const field fields[] = {
    {"value", COLOR, "The colour.", .min = 0, .max = 1, .flags = FORGIVING},
    MODEL_FIELD,
    END_OF_FIELDS,
};

const module_type mote_color_type = {
    .name = "color",
    .help = "Sets the colour.",
    .fields = fields,
    .code = "color = model ? clamp(from_hsl(value), 0, 1) : value;",
};
