#include "modules/module.h"

static const field fields[] = {
    {"value", NUMBER, "The factor.", AT_LEAST(0)},
    END_OF_FIELDS,
};

const module_type mote_fade_type = {
    .name = "fade",
    .help = "Multiplies the opacity that is drawn.",
    .fields = fields,
    .phase = PHASE_LOOK,
    .code = "shown_opacity *= value;",
};
