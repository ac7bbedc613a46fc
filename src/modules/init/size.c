#include "modules/module.h"

static const field fields[] = {
    {"value", SIZE, "One number gives all three; two give width and height, and a depth like the width.", AT_LEAST(0),
     .unit = "units"},
    END_OF_FIELDS,
};

const module_type mote_size_type = {
    .name = "size",
    .help = "Sets the width, height and depth.",
    .fields = fields,
    .code = "size = value;",
};
