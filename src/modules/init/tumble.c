#include "modules/module.h"

static const field fields[] = {
    {"value", VECTOR, "The rates about x, y and z.", .unit = "degrees/s"},
    END_OF_FIELDS,
};

const module_type mote_tumble_type = {
    .name = "tumble",
    .help = "Sets how fast the rotation changes.",
    .fields = fields,
    .code = "tumble = value;",
};
