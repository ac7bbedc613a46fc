#include "modules/module.h"

static const field fields[] = {
    {"distance", NUMBER, "The depth, in front of the camera.", .fallback = "10", AT_LEAST(0), .unit = "units"},
    END_OF_FIELDS,
};

const module_type mote_screen_zone_type = {
    .name = "screen",
    .help = "The rectangle that the world's camera sees at some depth.",
    .fields = fields,
    .code = "let half = camera_half_height * (camera_parallel ? 1 : distance);"
            "point = camera_position + camera_forward * distance;"
            "point += camera_right * ((2 * chance(0) - 1) * half * camera_aspect) +"
            "         camera_up * ((2 * chance(1) - 1) * half);",
};
