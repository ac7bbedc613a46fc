#include "modules/formula.h"

static const field fields[] = {
    {"code", CODE, "Statements such as \"opacity *= 1 - uv.y;\"."},
    END_OF_FIELDS,
};

const module_type mote_pixel_formula_type = {
    .name = "formula",
    .help = "Assigns to a pixel's color, opacity, normal and glow.",
    .fields = fields,
    .phase = PHASE_SURFACE,
    .build = mote_run_statements,
};
