#include "modules/module.h"

static const field fields[] = {
    {"value", NUMBER, "The greatest speed.", AT_LEAST(0), .unit = "units/s"},
    END_OF_FIELDS,
};

const module_type mote_limit_speed_type = {
    .name = "limit_speed",
    .help = "Caps the speed, and how far a particle goes in a step.",
    .fields = fields,
    .phase = PHASE_MOVE,
    .is_not_travel = true,
    .code = "velocity *= min(value / max(length(velocity), 1e-30), 1);"
            "let travel = position - previous;"
            "position += travel * (min(value * dt / max(length(travel), 1e-30), 1) - 1);",
};
