#include "modules/module.h"

static const field fields[] = {
    {"size", VECTOR, "The whole length of each edge.", AT_LEAST(0), .unit = "units"},
    SHELL_FIELD("Keeps to the faces."),
    END_OF_FIELDS,
};

const module_type mote_box_zone_type = {
    .name = "box",
    .help = "A box, with its edges along the axes.",
    .fields = fields,
    .code = "let inside = [chance(0), chance(1), chance(2)] - 0.5;"
            "let areas = [size.y * size.z, size.x * size.z, size.x * size.y];"
            "let pick = chance(3) * (areas.x + areas.y + areas.z);"
            "let face = pick < areas.x ? [1, 0, 0] : pick < areas.x + areas.y ? [0, 1, 0] : [0, 0, areas.z > 0];"
            "point = size * (shell ? (face ? (inside < 0 ? -0.5 : 0.5) : inside) : inside);",
};
