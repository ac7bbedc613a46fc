#include "compile/heritage.h"

#include "base/hash.h"

/* Hashes what a value says, so that its spacing and comments make no difference. */
static uint64_t hash_value(uint64_t hash, const mote_node *value) {
    if (!value) return hash_word(hash, 0);
    hash = hash_word(hash, (uint64_t)value->type << 32 | (uint32_t)value->count);
    hash = hash_bytes(hash, &value->number, sizeof value->number);
    if (value->key) hash = hash_bytes(hash, value->key, strlen(value->key));
    if (value->string) hash = hash_bytes(hash, value->string, (size_t)value->count);
    EACH_MEMBER(member, value) hash = hash_value(hash, member);
    return hash;
}

/* A variable goes by its name, and a module's memory by its salt, so that either may be moved in its list. */
static uint32_t name_slot(const emitter_layout *layout, const emitter_plan *plan, int index) {
    const emitter_outline *outline = layout->outline;
    for (int i = 0; i < outline->variable_count; i++) {
        const variable *of = &outline->variables[i];
        if (index >= of->slot && index < of->slot + of->components)
            return hash_join(mote_word_hash(of->name, strlen(of->name)), (uint32_t)(index - of->slot));
    }
    EACH_USE(use, &plan->update) {
        if (use->memory_slot == index) return use->salt;
    }
    return (uint32_t)index;
}

void mote_record_heritage(compilation *c, const emitter_layout *layout, const emitter_plan *plan) {
    static const char *const birth_keys[] = {"emit", "init", "variables", "capacity"};
    emitter *made = layout->made;
    for (int i = 0; i < COUNT_OF(birth_keys); i++)
        made->birth_hash = hash_value(made->birth_hash, mote_node_member(layout->outline->object, birth_keys[i]));
    stored_slot *kept = mote_keep(c, (size_t)layout->slot_count, sizeof *kept);
    made->slots = kept;
    for (int i = SLOT_LIFE + 1; kept && i < layout->slot_count; i++) {
        const slot *of = &layout->slots[i];
        if (i >= SLOT_INDEX && !of->is_read && of->column == NO_COLUMN) continue;
        bool is_motion = i == SLOT_WRAPS || i == SLOT_TRAIL_START || (i >= SLOT_DRIFT && i < SLOT_BASIS);
        kept[made->slot_count++] = (stored_slot){name_slot(layout, plan, i),       of->column, of->low, of->high,
                                                 i == SLOT_KEY || i == SLOT_STRIP, is_motion};
    }
}
