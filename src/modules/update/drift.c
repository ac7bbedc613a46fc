#include "modules/module.h"

static const field fields[] = {
    {"value", VECTOR, "The velocity that it is carried at.", .fallback = "[0, 0, 0]", .unit = "units/s"},
    {"outward", NUMBER, "A speed away from the centre. A negative one pulls particles in, and they stop at the centre.",
     .fallback = "0", .unit = "units/s"},
    CENTER_FIELD,
    END_OF_FIELDS,
};

const module_type mote_drift_type = {
    .name = "drift",
    .help = "Carries a particle along, and leaves its own velocity as it is.",
    .fields = fields,
    .phase = PHASE_MOVE,
    .is_rate = true,
    .code = "let away = position - center;"
            "position += value * dt + away * max(outward * dt / max(length(away), 1e-12), -1);",
};
