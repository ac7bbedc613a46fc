#include "modules/module.h"

static const field fields[] = {
    {"inner_radius", NUMBER, "The radius of the hole.", .fallback = "0", AT_LEAST(0), .unit = "units"},
    LENGTH_FIELD("outer_radius", "The radius of the rim."),
    AXIS_FIELD("The ring lies across this."),
    {"arc", PAIR, "The angles that it runs from and to.", .fallback = "[0, 360]", .unit = "degrees"},
    {"copies", NUMBER, "How many times the arc is repeated, evenly round the axis.", .fallback = "1", .min = 1,
     .max = 1e6, .flags = WHOLE},
    {"radial", CHOICE, "`uniform` spreads births evenly by area. `peaked` crowds them toward the middle of the band.",
     .fallback = "'uniform'", .choices = "uniform|peaked"},
    {"angular", CHOICE, "`uniform` spreads births evenly along the arc. `peaked` crowds them toward its middle.",
     .fallback = "'uniform'", .choices = "uniform|peaked"},
    END_OF_FIELDS,
};

static void check_radii(module_run *run) {
    const mote_node *inner = mote_node_member(run->at.object, "inner_radius");
    if (inner && mote_run_code(&run->at, "inner_radius > outer_radius", &run->names).c[0] == ONE) {
        refuse(run->at.s->c, inner, "\"inner_radius\" is above \"outer_radius\"; swap them");
    }
}

const module_type mote_ring_zone_type = {
    .name = "ring",
    .help = "A flat ring, or arcs of one.",
    .fields = fields,
    .build = check_radii,
    .takes_along = true,
    .code = "let copy = min(floor(along * copies), copies - 1);"
            "let share = angular * (1 - is_along) ? peaked(0) : along * copies - copy;"
            "let squares = mix(inner_radius * inner_radius, outer_radius * outer_radius, chance(6));"
            "let reach = radial ? mix(inner_radius, outer_radius, peaked(3)) : sqrt(squares);"
            "point = around(axis, mix(arc.x, arc.y, share) / 360 + copy / copies) * reach;",
};
