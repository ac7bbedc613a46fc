#include "modules/module.h"

static const field fields[] = {
    END_OF_FIELDS,
};

const module_type mote_point_zone_type = {
    .name = "point",
    .help = "One point.",
    .fields = fields,
};
