#include "language/objects.h"
#include "language/pixel.h"
#include "modules/module.h"

static const field fields[] = {
    {"normal", CHOICE,
     "`flat` uses the surface's own normal. `round` lights a sprite as if it were a ball, and a strip as a tube.",
     .fallback = "'flat'", .choices = "flat|round"},
    {"normal_map", MAP, "Bends the normal. It is read where the texture is, with red right and green up.",
     .flags = OPTIONAL},
    {"bump", NUMBER, "How much the normal map bends it.", .fallback = "1"},
    {"positive", MAP,
     "Half of a six-way map, which replaces the normal. Its red, green and blue show the texture lit from the right, the top and behind.",
     .flags = OPTIONAL},
    {"negative", MAP,
     "The other half. Its red, green and blue show the texture lit from the left, the bottom and the front.",
     .flags = OPTIONAL},
    {"wrap", NUMBER, "How far light reaches round to the side that faces away, as in smoke.", .fallback = "0", .min = 0,
     .max = 1},
    {"back", NUMBER, "How much a light behind shines through, most where the texture is thin.", .fallback = "0",
     AT_LEAST(0)},
    {"glow", NUMBER, "The share of the colour that shines by itself, as in fire.", .fallback = "0", .min = 0, .max = 1},
    END_OF_FIELDS,
};

static void bend_normal(module_run *run) {
    const site *at = &run->at;
    const pixel *self = at->s->pixel;
    BIND(&run->names, {"roundness", vector_term(self->kind == MOTE_BATCH_STRIPS ? ZERO : ONE, ONE, ZERO)});
    if (field_is_true(run, "normal") && self->kind != MOTE_BATCH_MESHES) {
        mote_run_code(at,
                      "let disc = (uv * 2 - 1) * roundness; let squared = dot(disc, disc);"
                      "shaded_normal = (right * disc.x - up * disc.y + shaded_normal * sqrt(max(1 - squared, 0))) *"
                      "                (1 / sqrt(max(squared, 1)));",
                      &run->names);
    }
    named_map *map = mote_map_field(at, "normal_map");
    if (!map) return;
    BIND(&run->names, {"mapped", mote_read_texture(at, map, self->place).color});
    mote_run_code(at,
                  "let slope = mapped * 2 - 1;"
                  "let bent = (right * slope.x + up * slope.y) * bump + shaded_normal * max(slope.z, 0.01);"
                  "shaded_normal = bent * (1 / max(length(bent), 1e-12));",
                  &run->names);
}

/* Binds the two maps, and returns whether there are any. */
static bool read_six_ways(module_run *run) {
    static const char *const keys[] = {"positive", "negative"};
    const site *at = &run->at;
    int given = 0;
    for (int i = 0; i < 2; i++) {
        given += mote_node_member(at->object, keys[i]) != NULL;
        BIND(&run->names, {keys[i], mote_read_texture(at, mote_map_field(at, keys[i]), at->s->pixel->place).color});
    }
    if (given == 1) refuse(at->s->c, at->object, "a six-way map is two maps: give both \"positive\" and \"negative\"");
    return given > 0;
}

/* The share of a light that the pixel shows. `toward` is the unit vector to the light. */
static term response(const module_run *run, bool has_six_ways, term toward) {
    binding_list names = run->names;
    BIND(&names, GIVEN(toward));
    term direct =
        mote_run_code(&run->at,
                      has_six_ways ? "let way = [dot(toward, right), dot(toward, up), -dot(toward, shaded_normal)];"
                                     "dot(way * way, way > 0 ? positive : negative)"
                                   : "max((dot(shaded_normal, toward) + wrap) * (1 / (1 + wrap)), 0)",
                      &names);
    BIND(&names, GIVEN(direct));
    return mote_run_code(&run->at,
                         "let behind = 0.5 - 0.5 * dot(toward, view); let sharper = behind * behind;"
                         "direct + back * (1 - 0.75 * texel_alpha) * (sharper * sharper)",
                         &names);
}

static term point_light(const module_run *run, bool has_six_ways, int index) {
    stage *s = run->at.s;
    const int first = SURROUNDINGS_POINTS + index * POINT_FLOATS;
    term away = COMBINE(s->g, OP_SUB, mote_pixel_input(s, FROM_WORLD, first + POINT_POSITION, 3), s->pixel->point);
    term squared = mote_dot(s->g, away, away);
    term toward = COMPUTE(&run->at, "away * (1 / sqrt(max(squared, 1e-12)))", GIVEN(away), GIVEN(squared));
    return COMPUTE(&run->at,
                   "let left = max(1 - squared * (1 / (range * range)), 0);"
                   "shine * (share * left * left / (inverse_square ? max(squared, 0.01) : 1))",
                   GIVEN(squared), {"share", response(run, has_six_ways, toward)},
                   {"range", mote_pixel_input(s, FROM_WORLD, first + POINT_RANGE, 1)},
                   {"shine", mote_pixel_input(s, FROM_WORLD, first + POINT_COLOR, 3)},
                   {"inverse_square", mote_pixel_input(s, FROM_WORLD, first + POINT_INVERSE_SQUARE, 1)});
}

/* Binds `light`, the sum of all that falls on the pixel. */
static void build(module_run *run) {
    stage *s = run->at.s;
    if (s->pixel->is_lit) refuse(s->c, run->at.object, "a draw is lit once; keep one \"light\"");
    s->pixel->is_lit = true;
    bool has_six_ways = read_six_ways(run);
    if (!has_six_ways) bend_normal(run);
    term open = has_six_ways
                    ? mote_run_code(&run->at, "min(dot(positive + negative, [1, 1, 1]) * (1 / 3), 1)", &run->names)
                    : number_term(ONE);
    term facing = response(run, has_six_ways, mote_pixel_input(s, FROM_WORLD, SURROUNDINGS_SUN_DIRECTION, 3));
    term light = COMPUTE(&run->at, "ambient * open + sun * sunlight * facing", GIVEN(open), GIVEN(facing),
                         {"ambient", mote_pixel_input(s, FROM_WORLD, SURROUNDINGS_AMBIENT, 3)},
                         {"sun", mote_pixel_input(s, FROM_WORLD, SURROUNDINGS_SUN_COLOR, 3)},
                         {"sunlight", mote_pixel_input(s, FROM_PIXEL, PIXEL_SUNLIGHT, 1)});
    for (int i = 0; i < MOTE_MAX_POINT_LIGHTS; i++)
        light = COMBINE(s->g, OP_ADD, light, point_light(run, has_six_ways, i));
    BIND(&run->names, GIVEN(light));
}

const module_type mote_light_type = {
    .name = "light",
    .help = "Multiplies the colour by the ambient light, the sun and the point lights.",
    .fields = fields,
    .phase = PHASE_LIGHT,
    .build = build,
    /* To linear light. The two roots give the 0.4th power in sRGB's curve to within 0.1%, at a fifth of pow's cost. */
    .code = "let base = (max(shaded_color, 0) + 0.055) * (1 / 1.055); let root = sqrt(base);"
            "let linear = shaded_color > 0.04045 ? base * base * (root * 0.5309 + sqrt(root) * 0.5463 - 0.0772)"
            "                                    : shaded_color * (1 / 12.92);"
            "shaded_color = linear * mix(light, 1, saturate(max(glowing, glow)));",
};
