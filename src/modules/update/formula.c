#include "language/objects.h"
#include "modules/module.h"

static const field fields[] = {
    {"code", CODE, "Statements such as \"position.y += sin(age);\"."},
    END_OF_FIELDS,
};

static void build(module_run *run) {
    const mote_node *code = mote_text(run->at.s->c, run->at.object, "code");
    if (code) mote_formula_run(&run->at, code);
}

const module_type mote_formula_type = {
    .name = "formula",
    .help = "Assigns to a particle's attributes and variables.",
    .fields = fields,
    .phase = PHASE_MOVE,
    .build = build,
};
