#include "modules/module.h"

static const field fields[] = {
    {"amount", NUMBER, "How much of the way to go: 0 returns each to its distance at birth."},
    LENGTH_FIELD("radius", "The radius of the circle."),
    {"speed", NUMBER, "How fast the distance from the axis changes.", AT_LEAST(0), .unit = "units/s"},
    {"outside", NUMBER, "Multiplies the amount for those born outside the circle.", .fallback = "1"},
    {"inside", NUMBER, "Multiplies the amount for those born inside it.", .fallback = "1"},
    CENTER_FIELD,
    AXIS_FIELD("The line that the circle is round."),
    END_OF_FIELDS,
};

const module_type mote_gather_type = {
    .name = "gather",
    .help = "Moves particles toward a circle round an axis, and lets them return.",
    .fields = fields,
    .phase = PHASE_MOVE,
    .runs_at_birth = true,
    .code = "let spoke = across(axis, position - center);"
            "let distance = length(spoke);"
            "memory = at_birth ? distance : memory;"
            "let goal = max(memory + amount * (radius - memory) * (memory > radius ? outside : inside), 0);"
            "let step = clamp(goal - distance, -speed * dt, speed * dt);"
            "position += direction(spoke, angle_zero(axis)) * step * (1 - at_birth);",
};
