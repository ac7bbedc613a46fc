#include "modules/module.h"

static const field fields[] = {
    {"speed", NUMBER, "How fast; a negative one is toward the point.", .unit = "units/s"},
    CENTER_FIELD,
    END_OF_FIELDS,
};

const module_type mote_radial_velocity_type = {
    .name = "radial_velocity",
    .help = "Adds a velocity away from a point, in a random direction for a particle exactly there.",
    .fields = fields,
    .code = "velocity += speed * direction(position - center, on_sphere([0, 1, 0], 2 * chance(0) - 1, chance(1)));",
};
