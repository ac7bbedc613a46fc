#include "modules/shade/map.h"

static const field fields[] = {
    {"map", MAP, "The pattern. Its level is its red times its alpha. If left out, the draw's own texture.",
     .flags = OPTIONAL},
    {"threshold", NUMBER, "Pixels whose level is under this are cleared.", .fallback = "0.5"},
    {"softness", NUMBER, "How far above the threshold a pixel becomes whole.", .fallback = "0", AT_LEAST(0)},
    {"edge", NUMBER, "How far above the threshold the edge glows.", .fallback = "0", AT_LEAST(0)},
    {"edge_color", COLOR, "The colour of that glow, which takes no light. Above 1, it blooms.", .fallback = "'#ff9030'",
     AT_LEAST(0)},
    MAP_SCALE_FIELD,
    MAP_OFFSET_FIELD("offset"),
    END_OF_FIELDS,
};

const module_type mote_erode_type = {
    .name = "erode",
    .help = "Eats away the pixels where a map is dark, as a dissolve or a dying flame does.",
    .fields = fields,
    .phase = PHASE_SURFACE,
    .build = mote_bind_map,
    .code = "let above = level - threshold;"
            "shaded_opacity *= softness > 0 ? saturate(above * (1 / max(softness, 1e-6))) : above >= 0;"
            "let burning = edge > 0 ? saturate(1 - above * (1 / max(edge, 1e-6))) : 0;"
            "shaded_color = mix(shaded_color, edge_color, burning);"
            "glowing = max(glowing, burning);",
};
