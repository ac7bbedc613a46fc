#include "modules/module.h"

static const field fields[] = {
    {"strength", NUMBER, "The acceleration at a distance of 1; a negative one repels.", .unit = "units/s^2"},
    CENTER_FIELD,
    {"falloff", NUMBER, "The power of the distance that divides it: 2 is like gravity.", .fallback = "0", .min = -16,
     .max = 16},
    {"radius", NUMBER, "It has no effect beyond this distance. Endless if left out.", .absent = "endless", AT_LEAST(0),
     .unit = "units"},
    {"kill_radius", NUMBER, "A particle that comes this near dies.", .fallback = "0", AT_LEAST(0), .unit = "units"},
    END_OF_FIELDS,
};

const module_type mote_attract_type = {
    .name = "attract",
    .help = "Pulls toward a point.",
    .fields = fields,
    .phase = PHASE_FORCE,
    .code = "offset = center - position;"
            "squared = dot(offset, offset);"
            "soft = squared + 0.01;"
            "divisor = falloff == 0 ? 1 : falloff == 1 ? sqrt(soft) : falloff == 2 ? soft : pow(soft, falloff / 2);"
            "pull = strength / (divisor * max(sqrt(squared), 1e-12));"
            "acceleration += offset * (squared < radius * radius ? pull : 0);"
            /* Where the step's path enters the ball, so that a fast particle cannot jump over. */
            "travel = velocity * dt;"
            "span = max(dot(travel, travel), 1e-30);"
            "nearest = dot(offset, travel) / span;"
            "miss = offset - travel * nearest;"
            "room = kill_radius * kill_radius - dot(miss, miss);"
            "chord = sqrt(max(room, 0) / span);"
            "enters = (room > 0) * (nearest - chord < 0.5) * (nearest + chord > -0.5);"
            "moment = max(age - dt * clamp(0.5 - nearest + chord, 0, 1), 0);"
            "life = kill_radius > 0 ? (enters ? min(moment, life) : life) : life;",
};
