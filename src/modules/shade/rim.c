#include "modules/module.h"

static const field fields[] = {
    {"color", COLOR, "What is added where the surface is edge on. Above 1, it blooms.", .fallback = "'#ffffff'",
     AT_LEAST(0)},
    {"power", NUMBER, "The higher, the thinner the rim.", .fallback = "2", AT_LEAST(0)},
    END_OF_FIELDS,
};

const module_type mote_rim_type = {
    .name = "rim",
    .help = "Brightens a surface as it turns from the camera, as a shield or a bubble does.",
    .fields = fields,
    .phase = PHASE_SURFACE,
    .code = "let turned = saturate(1 - abs(dot(shaded_normal, view)));"
            "shaded_color += color * (power == 1 ? turned : power == 2 ? turned * turned : pow(turned, power));",
};
