#include "modules/module.h"

static const field fields[] = {
    LENGTH_FIELD("radius", "From the centre to the middle of the tube."),
    LENGTH_FIELD("thickness", "The radius of the tube."),
    AXIS_FIELD("The ring lies across this."),
    SHELL_FIELD("Keeps to the surface."),
    END_OF_FIELDS,
};

const module_type mote_torus_zone_type = {
    .name = "torus",
    .help = "A tube bent into a ring.",
    .fields = fields,
    .code = "let reach = thickness * (shell ? 1 : sqrt(chance(0)));"
            "let out = reach * cos(2 * pi * chance(1));"
            /* There is more room on the outer side. Mirroring a point by this chance gives each side its share. */
            "out = chance(2) * 2 * radius < radius + out ? out : -out;"
            "point = around(axis, chance(3)) * (radius + out) + axis * (reach * sin(2 * pi * chance(1)));",
};
