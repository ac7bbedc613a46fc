#include "modules/module.h"

static const field fields[] = {
    {"value", NUMBER, "Counter-clockwise.", .unit = "degrees"},
    END_OF_FIELDS,
};

const module_type mote_turn_type = {
    .name = "turn",
    .help = "Adds to the angle that is drawn.",
    .fields = fields,
    .phase = PHASE_LOOK,
    .code = "shown_angle += value;",
};
