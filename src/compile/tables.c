#include "compile/tables.h"

#include "base/words.h"
#include "compile/preview_tables.h"
#include "effect/effect.h"
#include "geometry/tables.h"

#define A_COUNT .min = 0, .max = MAX_COUNT
#define BLEND_WORD(NAME, name, ...) "|" #name
#define ONLY(type) .draw_types = 1 << DRAW_##type
#define FOR_STRIPS .draw_types = (1 << DRAW_TRAIL | 1 << DRAW_RIBBON)
#define NOT_FOR_LIGHTS .draw_types = ((1 << DRAW_LIGHT) - 1)
#define FACINGS "camera|upright|velocity|free"

const field mote_parameter_fields[] = {
    {"default", VECTOR, "Its value until the host sets one: a number, a vector or a colour.", .flags = FIXED},
    {"min", VECTOR, "A lower value is raised to this.", .flags = FIXED | OPTIONAL},
    {"max", VECTOR, "A higher value is lowered to this.", .flags = FIXED | OPTIONAL},
    {"description", TEXT, "What it is for.", .flags = OPTIONAL},
    END_OF_FIELDS,
};

const field mote_burst_fields[] = {
    {"time", NUMBER, "How far into each cycle it fires.", .fallback = "0", AT_LEAST(0), .unit = "s",
     .flags = NO_PARTICLE | NOT_TIMED},
    {"count", NUMBER, "How many are born. A random count is picked anew each time.", A_COUNT,
     .flags = WHOLE | NO_PARTICLE},
    {"repeat", NUMBER, "How many times it fires in all.", .fallback = "1", A_COUNT,
     .flags = WHOLE | NO_PARTICLE | NOT_TIMED},
    {"interval", NUMBER, "The time between repeats.", AT_LEAST(SHORTEST_PERIOD), .absent = "1", .unit = "s",
     .flags = NO_PARTICLE | NOT_TIMED},
    END_OF_FIELDS,
};

const field mote_event_fields[] = {
    {"on", CHOICE, "What must happen to a parent. Being killed is a death too.",
     .choices = "birth|death|collision|alive"},
    {"of", TEXT, "The name of the parents' emitter."},
    {"count", NUMBER, "Births for each birth, death or collision. Its formula may read `parent.NAME`.", .fallback = "1",
     A_COUNT, .flags = WHOLE},
    {"rate", NUMBER, "For \"alive\": births a second for each living parent. Its formulas and curves read the parent.",
     A_COUNT, .unit = "1/s", .flags = OPTIONAL},
    END_OF_FIELDS,
};

const field mote_emit_fields[] = {
    {"rate", NUMBER, "Births a second.", .fallback = "0", A_COUNT, .unit = "1/s", .flags = NO_PARTICLE},
    {"per_distance", NUMBER, "Births for each unit that the instance moves.", .fallback = "0", A_COUNT,
     .unit = "1/unit", .flags = NO_PARTICLE},
    {"bursts", LIST, "Many births at one moment.", .flags = OPTIONAL, .table = mote_burst_fields},
    {"delay", NUMBER, "The wait before the first cycle.", .fallback = "0", AT_LEAST(0), .unit = "s",
     .flags = NO_PARTICLE | NOT_TIMED},
    {"duration", NUMBER, "The length of one cycle. Endless if left out.", .absent = "endless", AT_LEAST(0), .unit = "s",
     .flags = NO_PARTICLE | NOT_TIMED},
    {"loop", BOOLEAN, "Repeats the cycle.", .fallback = "false"},
    {"events", LIST, "Births caused by another emitter's particles.", .flags = OPTIONAL, .table = mote_event_fields},
    END_OF_FIELDS,
};

const field mote_sheet_fields[] = {
    {"columns", NUMBER, "Cells across the texture.", .fallback = "1", .min = 1, .max = 4096, .flags = WHOLE | FIXED},
    {"rows", NUMBER, "Cells down the texture.", .fallback = "1", .min = 1, .max = 4096, .flags = WHOLE | FIXED},
    {"frames", NUMBER, "How many of the cells are used. All of them if left out.", .min = 1, .max = 65536,
     .flags = WHOLE | FIXED | OPTIONAL},
    {"blend", BOOLEAN, "Cross-fades a fractional frame into the next.", .fallback = "false"},
    END_OF_FIELDS,
};

const field mote_map_fields[] = {
    {"texture", IMAGE, "An image file, a data: URI or a built-in texture."},
    {"wrap", CHOICE, "What lies beyond its edges.", .fallback = "'repeat'", .choices = "clamp|repeat"},
    {"filter", CHOICE, "`linear` blends between texels, and `nearest` keeps them sharp.", .fallback = "'linear'",
     .choices = "linear|nearest"},
    {"sheet", OBJECT, "Cuts it into cells, of which the particle's `frame` picks one.", .flags = OPTIONAL,
     .table = mote_sheet_fields},
    END_OF_FIELDS,
};

const draw_type_words mote_draw_types[] = {
    {"sprite", "A textured rectangle, sized in the world."},
    {"point", "A textured square, sized in pixels."},
    {"line", "A line from the position backward along the velocity, as long as the particle's height."},
    {"mesh", "A copy of a mesh, scaled by the size."},
    {"trail", "A strip along the path of each particle."},
    {"ribbon", "One strip through all the particles in order of birth, or one for each parent."},
    {"light", "A point light, for the host's scene and for lit particles."},
    {"none", "Draws nothing: for an emitter whose particles only make children."},
    {0},
};

const field mote_draw_fields[] = {
    {"type", CHOICE, "What each particle is drawn as.", .fallback = "'sprite'",
     .choices = "sprite|point|line|mesh|trail|ribbon|light|none"},
    {"name", TEXT, "Names its material, for a host that draws it in a way of its own.", .flags = OPTIONAL,
     NOT_FOR_LIGHTS},
    {"size", SIZE, "Multiplies the particle's size, for this draw alone.", .fallback = "1", AT_LEAST(0),
     NOT_FOR_LIGHTS},
    {"color", COLOR, "Multiplies the particle's colour, for this draw alone.", .fallback = "'#ffffff'", .min = 0,
     .max = 1, .flags = FORGIVING | WITH_ALPHA},
    {"opacity", NUMBER, "Multiplies the particle's opacity, for this draw alone.", .fallback = "1", .min = 0, .max = 1,
     .flags = FORGIVING},
    {"mesh", MESH, "A mesh file, or a built-in mesh.", .fallback = "'builtin:cube'", ONLY(MESH)},
    {"texture", TEXTURE,
     "An image file, a data: URI or a built-in texture; or a list, from which each particle takes one. If left out, builtin:soft for sprites and points, and otherwise builtin:square.",
     .flags = OPTIONAL, NOT_FOR_LIGHTS},
    {"wrap", CHOICE,
     "What lies beyond the edges of the texture's cell. If left out, it is clamped, but repeats on a tiled strip, and on a mesh whose coordinates leave 0 to 1.",
     .choices = "clamp|repeat", .flags = OPTIONAL, NOT_FOR_LIGHTS},
    {"premultiplied", BOOLEAN,
     "The texture's colour is stored times its alpha, so colour under an alpha of 0 adds light.", .fallback = "false",
     NOT_FOR_LIGHTS},
    {"maps", MAPS, "More textures by name, which `shade` reads as data.", .flags = OPTIONAL, NOT_FOR_LIGHTS},
    {"shade", MODULES, "What is done for each pixel.", .flags = OPTIONAL, .family = FAMILY_SHADE, NOT_FOR_LIGHTS},
    {"blend", CHOICE, "How it mixes with what is behind it.", .fallback = "'alpha'", .choices = &BLENDS(BLEND_WORD)[1],
     NOT_FOR_LIGHTS},
    {"intensity", NUMBER, "Multiplies the colour. Its curves go over `cycle_time`, unless they have an `over`.",
     .fallback = "1", AT_LEAST(0), .flags = OVER_CYCLE},
    {"facing", CHOICE,
     "`upright` turns to the camera about y alone. `velocity` points its top along the motion. `free` follows its `rotation`.",
     .fallback = "'camera'", .choices = FACINGS, ONLY(SPRITE)},
    {"facing", CHOICE,
     "`camera` points its +z at the camera, and `upright` does so about y alone. `velocity` points its +y along the motion. `free` follows its `rotation` alone.",
     .fallback = "'free'", .choices = FACINGS, ONLY(MESH)},
    {"facing", CHOICE,
     "`camera` turns the strip to the camera. `free` lays it along the particle's own x axis, like a blade.",
     .fallback = "'camera'", .choices = "camera|free", FOR_STRIPS},
    {"cull", CHOICE, "Whether the faces that look away from the camera are left out.", .fallback = "'none'",
     .choices = "none|back", ONLY(MESH)},
    {"stretch", NUMBER, "Lengthens it by the distance that it travels in this time.", .fallback = "0", AT_LEAST(0),
     .unit = "s", .draw_types = 1 << DRAW_SPRITE | 1 << DRAW_LINE},
    {"pivot", PAIR, "The point that sits at the position: [0.5, 0] is the middle of the bottom edge.",
     .fallback = "[0.5, 0.5]", .min = -1000, .max = 1000, .flags = SHARED, ONLY(SPRITE)},
    {"attenuation", NUMBER,
     "The distance from the camera at which it has its size. Nearer points are larger. With 0, distance makes no difference.",
     .fallback = "0", AT_LEAST(0), .unit = "units", .flags = SHARED, ONLY(POINT)},
    {"reference_height", NUMBER,
     "Sizes are pixels of a picture this high, and scale with the real one. If left out, they are real pixels.",
     AT_LEAST(1), .unit = "pixels", .flags = SHARED | OPTIONAL, ONLY(POINT)},
    {"width", NUMBER, "The width of the line.", .fallback = "1", AT_LEAST(0), .unit = "pixels", .flags = SHARED,
     ONLY(LINE)},
    {"width", NUMBER, "Multiplies the particle's width. It may read `along`: 0 at the head, and 1 at the tail.",
     .fallback = "1", AT_LEAST(0), FOR_STRIPS},
    {"tile", NUMBER, "The length after which the texture repeats. If left out, it is stretched over the whole strip.",
     AT_LEAST(1e-6), .unit = "units", .flags = OPTIONAL, FOR_STRIPS},
    {"range", NUMBER, "The distance at which it has faded to nothing.", .fallback = "5", AT_LEAST(0), .unit = "units",
     ONLY(LIGHT)},
    {"falloff", CHOICE,
     "`inverse_square` also divides the light by the square of the distance, as a physically based renderer does.",
     .fallback = "'smooth'", .choices = "smooth|inverse_square", ONLY(LIGHT)},
    {"shading", NUMBER, "How much faces darken as they turn from the camera.", .fallback = "0.5", .min = 0, .max = 1,
     .flags = SHARED, ONLY(MESH)},
    {"length", NUMBER, "How far back in time the trail reaches.", .fallback = "0.5", .min = 0, .max = 1e6, .unit = "s",
     .flags = SHARED, ONLY(TRAIL)},
    {"points", NUMBER, "How many points make the trail. If left out, one for each 1/60 s of its length, up to 32.",
     .min = 3, .max = MAX_TRAIL_POINTS, .flags = WHOLE | FIXED | OPTIONAL, ONLY(TRAIL)},
    {"sheet", OBJECT, "Cuts the texture into cells, of which `frame` picks one.", .flags = OPTIONAL,
     .table = mote_sheet_fields, NOT_FOR_LIGHTS},
    {"softness", NUMBER,
     "Fades it out within this distance of a solid surface behind it, which hides the line where they cross.",
     .fallback = "0", AT_LEAST(0), .unit = "units", .flags = SHARED, NOT_FOR_LIGHTS},
    {"sort", CHOICE,
     "`none` draws the oldest first. `depth` draws from far to near, together with every other sorted draw.",
     .fallback = "'none'", .choices = "none|depth", NOT_FOR_LIGHTS},
    {"filter", CHOICE, "`linear` blends between texels, and `nearest` keeps them sharp.", .fallback = "'linear'",
     .choices = "linear|nearest", NOT_FOR_LIGHTS},
    {"depth_test", BOOLEAN, "If false, it is drawn even where something solid is in front.", .fallback = "true",
     NOT_FOR_LIGHTS},
    END_OF_FIELDS,
};

const field *mote_draw_field(const char *name, int type) {
    const field *found = NULL;
    for (const field *f = mote_draw_fields; f->name; f++) {
        if (mote_words_equal(f->name, name) && (!found || field_applies_to(f, type))) found = f;
    }
    return found;
}

const field mote_emitter_fields[] = {
    {"name", TEXT, "Unique in the effect. If left out, emitter1, emitter2 and so on.", .flags = OPTIONAL},
    {"space", CHOICE,
     "When the instance moves, `world` particles stay behind, and `local` ones move, turn and scale with it. `parent` particles move along with their parents.",
     .fallback = "'world'", .choices = "world|local|parent"},
    {"capacity", NUMBER, "The most particles alive at once. If left out, the world's budget.", .absent = "endless",
     A_COUNT, .flags = WHOLE | SHARED},
    {"full", CHOICE, "When a birth does not fit, `drop` skips it, and `replace` ends the oldest particle to make room.",
     .fallback = "'drop'", .choices = "drop|replace"},
    {"enabled", BOOLEAN, "False takes it out of the effect: it makes and draws nothing.", .fallback = "true"},
    {"variables", VARIABLES, "Numbers or vectors of each particle's own, set at birth, for formulas to read and write.",
     .flags = OPTIONAL},
    {"emit", OBJECT, "When particles are born.", .flags = OPTIONAL, .table = mote_emit_fields},
    {"init", MODULES, "What each is born with, in order.", .flags = OPTIONAL, .family = FAMILY_INIT},
    {"update", MODULES, "What happens to each as it lives.", .flags = OPTIONAL, .family = FAMILY_UPDATE},
    {"draw", MODULES, "How they are drawn: one way, or a list of ways.", .flags = OPTIONAL, .family = FAMILY_DRAW},
    END_OF_FIELDS,
};

const field mote_effect_fields[] = {
    {"mote", NUMBER, "The version of the format.", .min = 1, .max = FORMAT_VERSION, .flags = WHOLE | FIXED},
    {"name", TEXT, "For people and editors.", .flags = OPTIONAL},
    {"description", TEXT, "For people and editors.", .flags = OPTIONAL},
    {"$schema", TEXT, "Where a text editor finds this format's JSON Schema.", .flags = OPTIONAL},
    {"parameters", PARAMETERS, "Numbers, vectors and colours that the host may change on a playing instance.",
     .flags = OPTIONAL},
    {"prewarm", NUMBER, "How long an instance has already played when it starts.", .fallback = "0", .min = 0,
     .max = MAX_PREWARM, .unit = "s", .flags = FIXED},
    {"emitters", LIST, "They are drawn in this order.", .table = mote_emitter_fields},
    {"preview", OBJECT, "How the command and the editor show it. A host never uses this.", .flags = OPTIONAL,
     .table = mote_preview_fields},
    END_OF_FIELDS,
};
