#include "compile/variables.h"

#include "language/file_names.h"
#include "language/objects.h"
#include "language/slots.h"
#include "language/values.h"

static term first_value(stage *s, int index) {
    const emitter_outline *outline = s->layout->outline;
    const mote_node *member = outline->variables[index].value;
    const field shapeless = {member->key, SIZE};
    const site at = {s, member, .unset_variables = outline->variable_count - index};
    term value = mote_value(&at, member, &shapeless, mote_word_hash(member->key, strlen(member->key)));
    if (value.count == 2) refuse(s->c, member, "a variable is one number, or three");
    value.count = value.count == 1 ? 1 : 3;
    return value;
}

/* A variable is a number or a vector as its first value is, so that value is built once just to see. */
static void give_slots(compilation *c, emitter_layout *layout) {
    mote_start_slots(layout, MAX_SLOTS, c->effect->writable);
    stage s;
    mote_stage_start(&s, c, layout, STAGE_INIT, STEPPED);
    for (int i = 0; i < layout->outline->variable_count; i++) {
        variable *next = &layout->outline->variables[i];
        next->components = first_value(&s, i).count;
        next->slot = SLOT_VARIABLES + layout->made->variable_slots;
        layout->made->variable_slots += next->components;
    }
}

void mote_declare_variables(compilation *c, emitter_layout *layout) {
    emitter_outline *outline = layout->outline;
    const mote_node *object = mote_node_member(outline->object, "variables");
    if (!mote_expect(c, object, MOTE_NODE_OBJECT, "variables")) return;
    if (object->count > MAX_LIST) {
        refuse(c, object, "an emitter may have at most %d variables, and this has %d", MAX_LIST, object->count);
        return;
    }
    outline->variables = mote_borrow(c, (size_t)object->count, sizeof(variable));
    if (!outline->variables) return;
    EACH_MEMBER(member, object) {
        if (!mote_declare(c, member, &outline->variable_names, outline->variable_count)) continue;
        outline->variables[outline->variable_count++] = (variable){member->key, .value = member};
    }
    give_slots(c, layout);
}

void mote_set_variables(stage *s) {
    const emitter_outline *outline = s->layout->outline;
    for (int i = 0; i < outline->variable_count; i++)
        mote_write_slots(s, outline->variables[i].slot, outline->variables[i].components, first_value(s, i));
}

void mote_map_parent_variables(compilation *c, const emitter_layout *layout) {
    const emitter *made = layout->made;
    for (int i = 0; i < made->emit.trigger_count && !c->problems.errors; i++) {
        trigger *from = (trigger *)&made->emit.triggers[i];
        const emitter_outline *parent = &c->outlines[from->parent];
        int *places = mote_keep(c, (size_t)made->parent_variables, sizeof *places);
        from->variables = places;
        for (int v = 0; places && v < layout->parent_variable_count; v++) {
            const char *name = layout->parent_variables[v].name;
            const variable *own = &parent->variables[mote_names_find(&parent->variable_names, name, strlen(name))];
            for (int k = 0; k < own->components; k++) *places++ = STATE_VARIABLES + own->slot - SLOT_VARIABLES + k;
        }
    }
}
