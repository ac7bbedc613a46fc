#include "modules/module.h"

static const field fields[] = {
    {"value", NUMBER, "How quickly speed is lost.", AT_LEAST(0), .unit = "1/s"},
    {"wind", VECTOR, "The velocity of the air.", .fallback = "[0, 0, 0]", .unit = "units/s"},
    END_OF_FIELDS,
};

const module_type mote_drag_type = {
    .name = "drag",
    .help = "Slows a particle toward the velocity of the air.",
    .fields = fields,
    .phase = PHASE_FORCE,
    .space = SPACE_WORLD,
    .code = "all_damping += value;"
            "unscaled_acceleration += value * wind;",
};
