#include "modules/module.h"

static const field fields[] = {
    {"value", VECTOR, "About x, then y, then z.", .unit = "degrees"},
    END_OF_FIELDS,
};

const module_type mote_rotation_type = {
    .name = "rotation",
    .help = "Sets a mesh's or free sprite's turn.",
    .fields = fields,
    .code = "rotation = value;",
};
