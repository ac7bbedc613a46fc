#include "modules/module.h"

static const field fields[] = {
    {"code", CODE, "Statements such as \"position.y += sin(age);\"."},
    END_OF_FIELDS,
};

static void build(builder *b, const module_type *type) {
    (void)type;
    const mote_node *code = mote_text(b, b->object, "code");
    if (code) mote_formula_run(b, code);
}

const module_type mote_formula_type = {
    .name = "formula",
    .help = "Assigns to a particle's attributes and variables.",
    .fields = fields,
    .phase = PHASE_MOVE,
    .build = build,
};
