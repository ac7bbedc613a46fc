#include "modules/module.h"

static const field fields[] = {
    {"value", SIZE, "One factor, or one for each of width, height and depth.", AT_LEAST(0)},
    END_OF_FIELDS,
};

const module_type mote_scale_type = {
    .name = "scale",
    .help = "Multiplies the size that is drawn.",
    .fields = fields,
    .phase = PHASE_LOOK,
    .code = "shown_size *= value;",
};
