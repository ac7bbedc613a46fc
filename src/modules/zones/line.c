#include "modules/module.h"

static const field fields[] = {
    {"start", VECTOR, "Where it begins.", .unit = "units"},
    {"end", VECTOR, "Where it ends.", .unit = "units"},
    END_OF_FIELDS,
};

const module_type mote_line_zone_type = {
    .name = "line",
    .help = "A straight line.",
    .fields = fields,
    .takes_along = true,
    .code = "point = mix(start, end, along);",
};
