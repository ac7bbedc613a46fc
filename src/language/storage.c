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

/* What braking takes from a rate as it was at age 0. */
static node braking_loss(stage *s, int index, node braking) {
    return index < 0 ? ZERO : APPLY(s->g, OP_MUL, next_stored(s, index), braking);
}

static bool is_turn(int index) {
    return index == SLOT_ANGLE || (index >= SLOT_ROTATION && index < SLOT_TUMBLE);
}

/* A rate loses its share. An angle gets back what the lost rate had added to it, so that it stays where it is now. */
static node braked(stage *s, int index, node braking) {
    node value = next_stored(s, index);
    if (!is_turn(index)) {
        node loss = braking_loss(s, index, braking);
        return APPLY(s->g, OP_DECAY, value, ONE, loss, constant(s->g, -1));
    }
    slot_rates of = mote_rates_of(index);
    node lost_rate = braking_loss(s, of.rate, braking);
    return APPLY(s->g, OP_ADD, mote_gain_since_birth(s, lost_rate, braking_loss(s, of.growth, braking)), value);
}

void mote_store_changes(stage *s, node braking) {
    mote_enter_space(s, s->home);
    for (int i = 0; i < s->layout->slot_count; i++) {
        if (s->layout->slots[i].is_braked && braking != ZERO) {
            mote_add_root(s, braked(s, i, braking), s->layout->slots[i].column);
        } else if (s->layout->slots[i].changes && must_be_stored(s, i)) {
            mote_add_root(s, at_age_zero(s, i), s->layout->slots[i].column);
        }
    }
}

/* Only the turns that a particle can have are braked, since each of their parts then needs a column. */
static void choose_braked_slots(stage *s) {
    for (int i = 0; i < ATTRIBUTE_SLOTS; i++) {
        int parts[3] = {i, mote_rates_of(i).rate, mote_rates_of(i).growth};
        for (int last = 1; last < 3 && is_turn(i) && parts[last] >= 0; last++) {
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
