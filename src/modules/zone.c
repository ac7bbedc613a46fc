#include "modules/zone.h"

#include "base/hash.h"

term mote_build_zone(const module_run *module) {
    compilation *c = module->at.s->c;
    const mote_node *along = mote_node_member(module->at.object, "along");
    module_run zone = {module->at};
    zone.at.object = mote_node_member(module->at.object, "zone");
    zone.at.salt = hash_join(module->at.salt, FAMILY_ZONE);
    const module_type *type = mote_check_module(c, zone.at.object, FAMILY_ZONE);
    if (!type) return number_term(ZERO);
    if (along && !type->takes_along)
        refuse_key(c, along, "\"along\" needs a line, route, circle or ring, and this zone is a %s", type->name);
    term point = ZERO_VECTOR;
    mote_run_module(&zone, type, FAMILY_ZONE,
                    BINDINGS({"along", field_value(module, "along")}, {"is_along", truth_term(along)}, RESULT(point)));
    return COMBINE(&c->graph, OP_ADD, field_value(&zone, "center"), point);
}
