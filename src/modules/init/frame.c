#include "modules/module.h"

static const field fields[] = {
    {"value", NUMBER, "Counted from 0, at the top left."},
    END_OF_FIELDS,
};

const module_type mote_frame_type = {
    .name = "frame",
    .help = "Sets the cell of the sprite sheet.",
    .fields = fields,
    .code = "frame = value;",
};
