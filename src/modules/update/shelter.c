#include "modules/shelter.h"

#include "language/spaces.h"
#include "modules/module.h"

static const field fields[] = {END_OF_FIELDS};

term mote_is_sheltered(const site *at) {
    stage *s = at->s;
    term point = mote_convert_point(at, compute(at, "position"), s->space, SPACE_SCENE);
    node is_covered;
    mote_graph_call(s->g, (call){CALL_SHELTER, 3, 1}, point.c, &is_covered);
    return number_term(mote_graph_assume(s->g, is_covered, 0, 1));
}

static void build(module_run *run) {
    emitter *made = run->at.s->layout->made;
    made->has_shelter = made->meets_scene = true;
    BIND(&run->names, {"is_sheltered", mote_is_sheltered(&run->at)});
}

const module_type mote_shelter_type = {
    .name = "shelter",
    .help = "Hides a particle that has the host's scene anywhere above it, and keeps it from making events.",
    .fields = fields,
    .phase = PHASE_LOOK,
    .space = SPACE_SCENE,
    .build = build,
    .code = "shown_opacity *= 1 - is_sheltered;",
};
