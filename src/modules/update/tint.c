#include "modules/module.h"

static const field fields[] = {
    {"value", COLOR, "The colour to multiply by.", .min = 0, .max = 1, .flags = FORGIVING},
    MODEL_FIELD,
    END_OF_FIELDS,
};

const module_type mote_tint_type = {
    .name = "tint",
    .help = "Multiplies the colour that is drawn.",
    .fields = fields,
    .phase = PHASE_LOOK,
    .code = "shown_color *= model ? from_hsl(value) : value;",
};
