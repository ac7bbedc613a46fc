#include "modules/module.h"

static const field fields[] = {
    {"value", VECTOR, "The velocity along the middle of the cone.", .unit = "units/s"},
    {"angle", NUMBER, "The most that it is tilted.", .min = 0, .max = 180, .unit = "degrees"},
    {"speed", NUMBER, "Multiplies the velocity.", .fallback = "1"},
    {"even", BOOLEAN, "Spreads the directions evenly across the cone. Otherwise they crowd its middle.",
     .fallback = "false"},
    END_OF_FIELDS,
};

const module_type mote_cone_velocity_type = {
    .name = "cone_velocity",
    .help = "Adds a velocity that is tilted at random, within a cone.",
    .fields = fields,
    /* The sine of half the tilt keeps its digits in a narrow cone, where the cosine would not. */
    .code =
        "let half = even ? sin(radians(angle) / 2) * sqrt(chance(0)) : sin(radians(angle) / 2 * chance(0));"
        "let sideways = around(direction(value, [0, 1, 0]), chance(1)) * length(value);"
        "velocity += speed * (value * (1 - 2 * half * half) + sideways * 2 * half * sqrt(max(1 - half * half, 0)));",
};
