#include "modules/formula.h"

#include "language/objects.h"

static const field fields[] = {
    {"code", CODE, "Statements such as \"position.y += sin(age);\"."},
    END_OF_FIELDS,
};

void mote_run_statements(module_run *run) {
    const mote_node *code = mote_text(run->at.s->c, run->at.object, "code");
    if (code) mote_formula_run(&run->at, code);
}

const module_type mote_formula_type = {
    .name = "formula",
    .help = "Assigns to a particle's attributes and variables.",
    .fields = fields,
    .phase = PHASE_MOVE,
    .build = mote_run_statements,
};
