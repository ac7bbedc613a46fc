#include "language/bindings.h"

#include "language/built_ins.h"
#include "language/slots.h"

#include <assert.h>

void mote_bind_all(binding_list *names, const binding *more, int count) {
    assert(names->count + count <= MAX_BINDINGS);
    for (int i = 0; i < count && names->count < MAX_BINDINGS; i++) names->items[names->count++] = more[i];
}

/* A name that `let` declared lies within its code, so it is not terminated. */
const binding *mote_find_binding(const binding_list *names, identifier name) {
    for (int i = names->count - 1; i >= 0 && name.scope == SCOPE_PLAIN; i--) {
        const char *known = names->items[i].name;
        if (mote_name_length(known) == name.length && mote_words_match(known, name.text, name.length))
            return &names->items[i];
    }
    return NULL;
}

static term value_of(const binding *bound) {
    return bound->result ? *bound->result : bound->value;
}

term mote_bound(const binding_list *names, const char *name) {
    const binding *bound = mote_find_binding(names, (identifier){SCOPE_PLAIN, name, strlen(name)});
    assert(bound);
    return bound ? value_of(bound) : number_term(ZERO);
}

term mote_code_read(const site *at, const binding_list *names, identifier name) {
    const binding *bound = mote_find_binding(names, name);
    if (bound) return value_of(bound);
    const attribute *of = mote_find_attribute(name);
    if (of) return mote_read_slots(at->s, of->slot, of->components);
    built_in which = mote_find_built_in(name);
    return which == NAME_UNKNOWN ? mote_refuse_unknown_name(at, name, NULL) : mote_built_in_value(at, name, which);
}

void mote_code_assign(const site *at, const binding_list *names, identifier name, term value) {
    const binding *bound = mote_find_binding(names, name);
    const attribute *of = bound ? NULL : mote_find_attribute(name);
    built_in which = bound ? NAME_UNKNOWN : mote_find_built_in(name);
    if (bound && bound->result) {
        *bound->result = value;
    } else if (of) {
        mote_write_slots(at->s, of->slot, of->components, value);
    } else if (which == NAME_MEMORY || which == NAME_SPIN_ACCELERATION) {
        mote_write_slots(at->s, which == NAME_MEMORY ? at->memory_slot : SLOT_SPIN_ACCELERATION, 1, value);
    } else {
        refuse_name(at, name, "\"%.*s\" cannot be assigned to; declare a new name with \"let\"", SPELLING(name));
    }
}

void mote_declare_local(const site *at, binding_list *names, identifier name, term value) {
    bool is_built_in = mote_find_attribute(name) || mote_find_built_in(name) != NAME_UNKNOWN;
    if (mote_find_binding(names, name) || (is_built_in && !name.formula)) {
        refuse_name(at, name, "\"%.*s\" has a meaning already, so \"let\" needs another name", SPELLING(name));
    } else if (names->count == MAX_BINDINGS) {
        refuse_name(at, name, "code may have at most %d names", MAX_BINDINGS);
    } else {
        binding *made = &names->items[names->count++];
        *made = (binding){name.text, value, &made->value};
    }
}
