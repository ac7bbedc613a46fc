#include "language/objects.h"
#include "language/pixel.h"
#include "modules/shade/map.h"

static const field fields[] = {
    {"offset", PAIR, "Each pixel shows what lies this far to its right, and this far down.", .fallback = "[0, 0]",
     .unit = "picture heights"},
    {"map", MAP, "Its red and green, each taken from -1 to 1, add to the offset.", .flags = OPTIONAL},
    {"strength", PAIR, "How much the map adds.", .fallback = "0.02", .unit = "picture heights"},
    {"scale", PAIR, "The map is read at uv * scale + map_offset.", .fallback = "[1, 1]"},
    MAP_OFFSET_FIELD("map_offset"),
    END_OF_FIELDS,
};

static void build(module_run *run) {
    const site *at = &run->at;
    named_map *map = mote_map_field(at, "map");
    term place = mote_run_code(at, "uv * scale + map_offset", &run->names);
    BIND(&run->names, {"mapped", map ? mote_read_texture(at, map, place).color : constant_term(at->s->g, 0.5)});
    at->s->pixel->refracts = true;
}

const module_type mote_refract_type = {
    .name = "refract",
    .help = "Shows the picture behind, shifted, in place of the colour: heat haze, a shock wave or glass.",
    .fields = fields,
    .phase = PHASE_LIGHT,
    .build = build,
    .code = "shift += offset + (mapped * 2 - 1) * strength;",
};
