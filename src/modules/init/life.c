#include "modules/module.h"

static const field fields[] = {
    {"value", NUMBER, "The time from birth to death.", AT_LEAST(0), .unit = "s"},
    END_OF_FIELDS,
};

const module_type mote_life_type = {
    .name = "life",
    .help = "Sets how long a particle lives. Without it, a particle never dies.",
    .fields = fields,
    .code = "life = value;",
};
