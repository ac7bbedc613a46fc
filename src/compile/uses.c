#include "compile/uses.h"

#include "base/hash.h"
#include "language/objects.h"
#include "language/spaces.h"

/* A module's random numbers depend on its type, and on how many of that type come before it, and on nothing else. */
void mote_read_uses(compilation *c, const emitter_layout *layout, module_family family, module_list *list) {
    const mote_node *objects = mote_node_member(layout->outline->object, mote_family_name(family));
    list->count = 0;
    if (!mote_expect_list(c, objects, MAX_LIST, mote_family_name(family))) return;
    EACH_MEMBER(object, objects) {
        const module_type *type = mote_check_module(c, object, family);
        if (!type) continue;
        uint32_t salt = hash_join(mote_word_hash(type->name, strlen(type->name)), family);
        EACH_USE(earlier, list) salt += earlier->type == type;
        bool has_space = mote_node_member(object, "space") != NULL;
        space in = has_space ? (space)mote_read_choice(c, object, mote_family_fields(family), "space") : type->space;
        int memory_slot = SLOT_VARIABLES + layout->made->variable_slots + list->count;
        list->uses[list->count++] = (module_use){type, object, hash_mix(salt), in, memory_slot};
    }
}

void mote_run_use(module_run *run, const module_use *use, const binding *given, int count) {
    if (has_given_up(run->at.s->c)) return;
    mote_enter_space(run->at.s, use->space);
    run->at.object = use->object;
    run->at.salt = use->salt;
    run->at.memory_slot = use->memory_slot;
    mote_run_module(run, use->type, FAMILY_INIT, given, count);
}
