#include "modules/module.h"

static const field fields[] = {
    {"speed", NUMBER, "Counter-clockwise, seen from the tip of the axis.", .unit = "degrees/s"},
    CENTER_FIELD,
    AXIS_FIELD("The line that it turns round."),
    END_OF_FIELDS,
};

const module_type mote_orbit_type = {
    .name = "orbit",
    .help = "Carries a particle round an axis.",
    .fields = fields,
    .phase = PHASE_MOVE,
    .is_rate = true,
    .code = /* As a change, since a cosine so near 1 would round the same way at every step and the radius would drift.
             */
    "let half = sin(radians(speed) * dt / 2);"
    "let spoke = across(axis, position - center);"
    "position += cross(axis, spoke) * sin(radians(speed) * dt) - spoke * (2 * half * half);",
};
