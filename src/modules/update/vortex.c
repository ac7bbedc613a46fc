#include "modules/module.h"

static const field fields[] = {
    {"strength", NUMBER, "The acceleration, counter-clockwise seen from the tip of the axis.", .unit = "units/s^2"},
    CENTER_FIELD,
    AXIS_FIELD("The line that it turns round."),
    END_OF_FIELDS,
};

const module_type mote_vortex_type = {
    .name = "vortex",
    .help = "Accelerates round an axis.",
    .fields = fields,
    .phase = PHASE_FORCE,
    .code = "let sideways = cross(axis, position - center);"
            "acceleration += sideways * (strength / max(length(sideways), 1e-12));",
};
