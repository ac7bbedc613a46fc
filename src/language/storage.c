#include "language/storage.h"

#include "language/slots.h"
#include "language/spaces.h"

static bool is_changed(const stage *s, int index) {
    return index >= 0 && slot_is_written(s, index) && s->slots[index].written != s->slots[index].loaded;
}

/* A new rate also changes where the attribute must have been at age 0. */
static bool must_be_stored(const stage *s, int index) {
    return is_changed(s, index) || is_changed(s, mote_rates_of(index).rate);
}

static node at_age_zero(stage *s, int index) {
    slot_rates of = mote_rates_of(index);
    node now = mote_read_slot(s, index);
    if (of.rate < 0) return now;
    node first_rate = must_be_stored(s, of.rate) ? at_age_zero(s, of.rate) : mote_stored_slot(s, of.rate);
    node gain = mote_gain_since_birth(s, first_rate, of.growth < 0 ? ZERO : mote_stored_slot(s, of.growth));
    return mote_graph_limit(s->g, APPLY(s->g, OP_SUB, now, gain), -FLT_MAX, FLT_MAX);
}

static node next_stored(stage *s, int index) {
    return must_be_stored(s, index) ? at_age_zero(s, index) : mote_stored_slot(s, index);
}

static bool is_turn(int index) {
    return index == SLOT_ANGLE || (index >= SLOT_ROTATION && index < SLOT_TUMBLE);
}

/* The slots of a turn's parts, with -1 for a growth that it does not have. */
static void find_turn(int index, int parts[TURN_PARTS]) {
    parts[TURN_ANGLE] = index;
    parts[TURN_RATE] = mote_rates_of(index).rate;
    parts[TURN_GROWTH] = mote_rates_of(index).growth;
}

braked_turns mote_turns_to_brake(stage *s) {
    braked_turns made = {0};
    for (int i = 0; i < ATTRIBUTE_SLOTS; i++) {
        if (!is_turn(i) || !s->layout->slots[i].is_braked) continue;
        int *slots = made.slots + made.count;
        find_turn(i, slots);
        for (int k = 0; k < TURN_PARTS; k++) {
            if (slots[k] >= 0 && !s->layout->slots[slots[k]].is_braked) slots[k] = -1;
            made.values[made.count++] = slots[k] < 0 ? ZERO : next_stored(s, slots[k]);
        }
    }
    return made;
}

void mote_store_changes(stage *s, const braked_turns *braked) {
    const slot *slots = s->layout->slots;
    mote_enter_space(s, s->home);
    for (int k = 0; braked && k < braked->count; k++) {
        if (braked->slots[k] >= 0) mote_add_root(s, braked->values[k], slots[braked->slots[k]].column);
    }
    for (int i = 0; i < s->layout->slot_count; i++) {
        bool is_stored = braked && slots[i].is_braked;
        if (!is_stored && slots[i].changes && must_be_stored(s, i))
            mote_add_root(s, at_age_zero(s, i), slots[i].column);
    }
}

/* Only the turns that a particle can have are braked, since each of their parts then needs a column. */
static void choose_braked_slots(stage *s) {
    for (int i = 0; i < ATTRIBUTE_SLOTS; i++) {
        int parts[TURN_PARTS];
        find_turn(i, parts);
        for (int last = TURN_RATE; last < TURN_PARTS && is_turn(i) && parts[last] >= 0; last++) {
            if (!s->layout->slots[parts[last]].changes && mote_read_slot(s, parts[last]) == ZERO) continue;
            for (int k = 0; k <= last; k++)
                s->layout->slots[parts[k]].is_braked = s->layout->slots[parts[k]].changes = true;
        }
    }
}

void mote_store_birth(stage *s) {
    emitter_layout *layout = s->layout;
    if (layout->can_rest) choose_braked_slots(s);
    layout->made->column_count = FIXED_COLUMNS;
    node before = NO_NODE;
    for (int i = 0; i < layout->slot_count; i++) {
        slot *kept = &layout->slots[i];
        node value = i < SLOT_INDEX || kept->is_read ? mote_read_slot(s, i) : ZERO;
        if (!kept->changes) kept->low = graph_at(s->g, value)->low, kept->high = graph_at(s->g, value)->high;

        if (!kept->changes && graph_is_constant(s->g, value)) {
            kept->column = NO_COLUMN;
        } else if (!kept->changes && value == before) {
            kept->column = kept[-1].column; /* one size for width, height and depth, say */
        } else {
            if (i > SLOT_LIFE) kept->column = layout->made->column_count++;
            mote_add_root(s, value, kept->column);
        }
        before = kept->changes ? NO_NODE : value;
    }
}

static void note_uses(const stage *s) {
    for (int i = 0; i < s->layout->slot_count; i++) {
        slot *kept = &s->layout->slots[i];
        kept->is_read = kept->is_read || s->slots[i].loaded != NO_NODE;
        kept->changes = kept->changes || (s->kind == STAGE_UPDATE && must_be_stored(s, i));
    }
}

program mote_link(stage *s) {
    compilation *c = s->c;
    program made = {0};
    if (s->kind >= STAGE_UPDATE && s->layout->surveying) {
        note_uses(s);
    } else if (!c->problems.errors) {
        made = mote_graph_link(s->g, c->roots.items, (int)c->roots.count);
    }
    c->roots.count = 0;
    c->effect->uniforms = MAX(c->effect->uniforms, made.uniforms);
    c->effect->registers = MAX(c->effect->registers, made.registers);
    return made;
}

program mote_link_unscaled(stage *s) {
    size_t roots = s->c->roots.count;
    node scale = s->slots[SLOT_SCALE].loaded;
    s->g->unit = scale == NO_NODE ? ZERO : scale;
    program made = mote_link(s);
    s->g->unit = ZERO;
    s->c->roots.count = roots;
    return made;
}
