#include "modules/module.h"

static const field fields[] = {
    {"value", COLOR, "The colour. An alpha, as in \"#ff800080\", multiplies the opacity.", .min = 0, .max = 1,
     .flags = FORGIVING | WITH_ALPHA},
    MODEL_FIELD,
    END_OF_FIELDS,
};

const module_type mote_color_type = {
    .name = "color",
    .help = "Sets the colour.",
    .fields = fields,
    .code = "color = model ? clamp(from_hsl(value), 0, 1) : value; opacity *= alpha;",
};
