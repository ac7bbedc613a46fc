#include "modules/module.h"

static const field fields[] = {
    {"color", COLOR, "A gradient. It goes over the texel's `brightness`, unless it has an `over`. Above 1, it blooms.",
     AT_LEAST(0), .flags = OVER_BRIGHTNESS},
    END_OF_FIELDS,
};

const module_type mote_ramp_type = {
    .name = "ramp",
    .help = "Colours the texel by its brightness. The particle's colour still multiplies it.",
    .fields = fields,
    .phase = PHASE_SURFACE,
    .code = "shaded_color = color * tint;",
};
