#include "modules/module.h"

static const field fields[] = {
    {"value", NUMBER, "How many cells further on.", .unit = "cells"},
    END_OF_FIELDS,
};

const module_type mote_animate_type = {
    .name = "animate",
    .help = "Adds to the cell of the sprite sheet that is drawn.",
    .fields = fields,
    .phase = PHASE_LOOK,
    .code = "shown_frame += value;",
};
