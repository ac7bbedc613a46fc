#include "modules/module.h"

static const field fields[] = {
    {"strength", NUMBER, "The acceleration at a distance of 1; a negative one repels.", .unit = "units/s^2"},
    CENTER_FIELD,
    {"falloff", NUMBER,
     "The pull is divided by the distance to this power: 0 is the same everywhere, and 2 is like gravity.",
     .fallback = "0", .min = -16, .max = 16},
    {"radius", NUMBER, "It has no effect beyond this distance. Endless if left out.", .absent = "endless", AT_LEAST(0),
     .unit = "units"},
    {"kill_radius", NUMBER, "A particle that comes this near dies.", .fallback = "0", AT_LEAST(0), .unit = "units"},
    END_OF_FIELDS,
};

/* The pull is that of a small cloud, and not of a point, so that it stays finite and has a simple potential. Near the
 * centre it is a spring too stiff for a step to follow; taking the spring where the particle will be, halfway through
 * the step, is what adds `stiffness` to the divisor. */
static const char pull[] =
    "let power = strength * unit;"
    "let softening = 0.01 * abs(falloff) / (abs(falloff) + 1);"
    "let offset = center - position;"
    "let squared = dot(offset, offset);"
    "let soft = squared + softening;"
    "let divisor = falloff == 0 ? sqrt(soft) : falloff == 1 ? soft : falloff == 2 ? soft * sqrt(soft)"
    "                                                                             : pow(soft, (falloff + 1) / 2);"
    "let stiffness = falloff > 0 ? max(power, 0) * (dt * dt / 4) : 0;"
    "let pull = offset * (squared < radius * radius ? power / max(divisor + stiffness, 1e-18) : 0);"
    "unscaled_acceleration += pull;";

static const char after[] =
    /* Where the step's path enters the ball, so that a fast particle cannot jump over. */
    "let from = previous - center; let to = position - center; let travel = position - previous;"
    "let span = max(dot(travel, travel), 1e-30);"
    "let nearest = -dot(from, travel) / span;"
    "let miss = from + travel * nearest;"
    "let room = kill_radius * kill_radius - dot(miss, miss);"
    "let chord = sqrt(max(room, 0) / span);"
    "let enters = (room > 0) * (nearest - chord < 1) * (nearest + chord > 0);"
    "let moment = max(age - dt * clamp(1 - nearest + chord, 0, 1), 0);"
    "life = kill_radius > 0 ? (enters ? min(moment, life) : life) : life;"

    /* One sample of a steep pull does far more or less work than the true one. So the speed is set by the potential at
     * both ends of the path, unless the difference is mere rounding. For a falloff of 1 that is half a logarithm. */
    "let ends = min([dot(from, from), dot(to, to)], radius * radius) + softening;"
    "let is_log = abs(falloff - 1) < 0.01;"
    "let raised = falloff == 2 ? 1 / sqrt(ends) : pow(ends, is_log ? 1 / 64 : (1 - falloff) / 2);"
    "let potential = power * (is_log ? 16 * (raised - 1 / raised) : raised / (1 - falloff));"
    "let owed = potential.x - potential.y - dot(pull, travel);"
    "owed = abs(owed) > 2e-5 * (abs(potential.x) + (is_log ? abs(power) : 0)) ? owed : 0;"
    "let energy = dot(velocity, velocity) / 2;"
    "velocity = falloff > 0 ? velocity * sqrt(max(1 + owed / max(energy, 1e-30), 0)) : velocity;"

    /* A particle that has gone farther than its energy allows is taken back, by one step of Newton's method. */
    "let slope = power * (is_log ? 1 : raised.y) / (2 * ends.y);"
    "let back = clamp(finite(min(energy + owed, 0) / slope), min(ends.x - ends.y, 0), max(ends.x - ends.y, 0));"
    "position = falloff > 0 ? position + to * (sqrt(max(1 + finite(back / dot(to, to)), 0)) - 1) : position;";

const module_type mote_attract_type = {
    .name = "attract",
    .help = "Pulls toward a point.",
    .fields = fields,
    .phase = PHASE_FORCE,
    .code = pull,
    .after = after,
};
