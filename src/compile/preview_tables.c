#include "compile/preview_tables.h"

#include "effect/effect.h"

const field mote_camera_fields[] = {
    {"position", VECTOR, "Where it is.", .unit = "units", .flags = FIXED},
    {"target", VECTOR, "What it looks at.", .fallback = "[0, 0, 0]", .unit = "units", .flags = FIXED},
    {"up", VECTOR, "The top of the picture.", .fallback = "[0, 1, 0]", .flags = FIXED | DIRECTION},
    {"fov", NUMBER, "The angle from the bottom of the picture to its top.", .fallback = "45", .min = 0.01, .max = 179,
     .unit = "degrees", .flags = FIXED},
    {"height", NUMBER, "In place of fov: a parallel view this high.", AT_LEAST(1e-6), .unit = "units",
     .flags = FIXED | OPTIONAL},
    END_OF_FIELDS,
};

#define FIXED_COLOR .min = 0, .max = 1, .flags = FIXED
#define INTENSITY_FIELD                                                                                                \
    { "intensity", NUMBER, "Multiplies its linear light.", .fallback = "1", .min = 0, .max = 1e9, .flags = FIXED }

const field mote_sun_fields[] = {
    {"direction", VECTOR, "Points at the sun.", .fallback = "[-0.55, 0.7, 0.45]", .flags = FIXED | DIRECTION},
    {"color", COLOR, "Its colour.", .fallback = "'#ffffff'", FIXED_COLOR},
    INTENSITY_FIELD,
    END_OF_FIELDS,
};

const field mote_lamp_fields[] = {
    {"position", VECTOR, "Where it is.", .fallback = "[0, 0, 0]", .min = -1e30, .max = 1e30, .unit = "units",
     .flags = FIXED},
    {"range", NUMBER, "Its light fades to nothing at this distance.", .fallback = "10", .min = 0, .max = 1e18,
     .unit = "units", .flags = FIXED},
    {"color", COLOR, "Its colour.", .fallback = "'#ffffff'", FIXED_COLOR},
    INTENSITY_FIELD,
    END_OF_FIELDS,
};

const field mote_lights_fields[] = {
    {"ambient", COLOR, "The light that comes from all sides. If left out, daylight's.", .min = 0, .max = 1,
     .flags = FIXED | OPTIONAL},
    {"sun", OBJECT, "Light from one direction. If left out, there is none.", .flags = OPTIONAL,
     .table = mote_sun_fields},
    {"points", LIST, "Up to 8 point lights.", .flags = OPTIONAL, .table = mote_lamp_fields},
    END_OF_FIELDS,
};

const field mote_fog_fields[] = {
    {"color", COLOR, "What distant things turn to.", .fallback = "'#ffffff'", FIXED_COLOR},
    {"near", NUMBER, "The depth at which it begins.", .fallback = "0", .min = -1e30, .max = 1e30, .unit = "units",
     .flags = FIXED},
    {"far", NUMBER, "The depth at which it hides everything.", .min = -1e30, .max = 1e30, .unit = "units",
     .flags = FIXED | OPTIONAL},
    {"density", NUMBER, "In place of near and far: it hides 1 - exp(-(density * depth)^2).", .min = 0, .max = 1e9,
     .unit = "1/unit", .flags = FIXED | OPTIONAL},
    END_OF_FIELDS,
};

const field mote_bloom_fields[] = {
    {"strength", NUMBER, "The share of the light above the threshold that is added as a glow.", .fallback = "0.5",
     .min = 0, .max = 1000, .flags = FIXED},
    {"radius", NUMBER, "How far the widest part of the glow spreads.", .fallback = "0.1", .min = 0, .max = 1,
     .unit = "picture heights", .flags = FIXED},
    {"threshold", NUMBER, "Only light above this spreads. White is 1, after the exposure.", .fallback = "1",
     AT_LEAST(0), .flags = FIXED},
    END_OF_FIELDS,
};

const field mote_preview_fields[] = {
    {"camera", OBJECT, "If left out, it frames the effect.", .flags = OPTIONAL, .table = mote_camera_fields},
    {"background", BACKGROUND, "A colour, or the colours at the top and the bottom.", .fallback = "'#000000'"},
    {"time", NUMBER, "The moment for a still. If left out, one at which particles show.", .min = 0, .max = 86400,
     .unit = "s", .flags = FIXED | OPTIONAL},
    {"duration", NUMBER, "The length of a clip.", .min = SHORTEST_PERIOD, .max = 86400, .unit = "s",
     .flags = FIXED | OPTIONAL},
    {"path", PATH, "Pairs of a time and a position, which the instance moves between.", .flags = OPTIONAL},
    {"scene", MESH, "A mesh that is drawn solid, and that `host` colliders hit and `shelter` looks for.",
     .flags = OPTIONAL},
    {"light", OBJECT, "What falls on lit draws and the scene. If left out, daylight.", .flags = OPTIONAL,
     .table = mote_lights_fields},
    {"fog", OBJECT, "Tints distant alpha and opaque draws, and fades the others.", .flags = OPTIONAL,
     .table = mote_fog_fields},
    {"linear", BOOLEAN,
     "Blends in linear light with no upper limit, as an HDR game does. `exposure`, `tone_map` and `bloom` turn it on.",
     .fallback = "false"},
    {"exposure", NUMBER, "Multiplies the light.", .fallback = "1", .min = 1e-6, .max = 1e6, .flags = FIXED},
    {"tone_map", CHOICE, "How bright light is brought within what a screen shows. With none, it clips.",
     .fallback = "'none'", .choices = "none|aces|agx|neutral"},
    {"bloom", OBJECT, "A glow round what is brighter than white.", .flags = OPTIONAL, .table = mote_bloom_fields},
    END_OF_FIELDS,
};
