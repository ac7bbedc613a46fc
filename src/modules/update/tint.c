#include "modules/module.h"

static const field fields[] = {
    {"value", COLOR, "The colour to multiply by. An alpha, as in \"#ff800080\", multiplies the opacity.", .min = 0,
     .max = 1, .flags = FORGIVING | WITH_ALPHA},
    MODEL_FIELD,
    END_OF_FIELDS,
};

const module_type mote_tint_type = {
    .name = "tint",
    .help = "Multiplies the colour that is drawn.",
    .fields = fields,
    .phase = PHASE_LOOK,
    .code = "shown_color *= model ? from_hsl(value) : value; shown_opacity *= alpha;",
};
