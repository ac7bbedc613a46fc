#include "language/slots.h"

node mote_stored_slot(stage *s, int index) {
    const slot *kept = &s->layout->slots[index];
    return kept->column == NO_COLUMN ? constant(s->g, kept->low)
                                     : mote_graph_leaf(s->g, OP_COLUMN, kept->column, kept->low, kept->high);
}

static node at_birth(stage *s, int index) {
    if (index == SLOT_INDEX || index == SLOT_COUNT)
        return mote_input(s, FROM_INSTANCE, BIRTH_INDEX + index - SLOT_INDEX);
    if (index == SLOT_SCALE) return mote_input(s, FROM_INSTANCE, INSTANCE_SCALE);
    return mote_attribute_of(index) ? constant(s->g, mote_attribute_of(index)->initial) : ZERO;
}

static node gain_under_pull(stage *s, node rate, node pull) {
    graph *g = s->g;
    return APPLY(g, OP_MUL, APPLY(g, OP_ADD, APPLY(g, OP_MUL, pull, s->age), rate), s->age);
}

node mote_gain_since_birth(stage *s, node rate, node growth) {
    return gain_under_pull(s, rate, APPLY(s->g, OP_MUL, growth, constant(s->g, 0.5)));
}

slot_rates mote_rates_of(int index) {
    if (index == SLOT_ANGLE) return (slot_rates){SLOT_SPIN, SLOT_SPIN_ACCELERATION};
    if (index == SLOT_SPIN) return (slot_rates){SLOT_SPIN_ACCELERATION, -1};
    bool rotates = index >= SLOT_ROTATION && index < SLOT_TUMBLE;
    return (slot_rates){rotates ? index + 3 : -1, -1};
}

/* Particles in local space grow with their instance. Those that it leaves behind keep the scale of their birth. */
node mote_birth_scale(stage *s) {
    return s->home == SPACE_LOCAL ? ONE : mote_read_slot(s, SLOT_SCALE);
}

static node flight_pull(stage *s, int axis) {
    const program *p = &s->layout->made->acceleration;
    bool is_zero = p->output_count && program_output_is_zero(p, axis);
    if (is_zero) return ZERO;
    node scale = mote_birth_scale(s);
    return APPLY(s->g, OP_MUL, scale, mote_input(s, FROM_EMITTER, EMITTER_PULL + axis));
}

static node gain_in_flight(stage *s, int index) {
    node pull = flight_pull(s, index % 3);
    if (index < SLOT_VELOCITY) return gain_under_pull(s, mote_stored_slot(s, index + 3), pull);
    return gain_under_pull(s, APPLY(s->g, OP_MUL, pull, constant(s->g, 2)), ZERO);
}

/* ZERO for a slot that is not a turn. */
static node gain_of_turn(stage *s, int index) {
    slot_rates of = mote_rates_of(index);
    node rate = of.rate < 0 ? ZERO : mote_stored_slot(s, of.rate);
    return mote_gain_since_birth(s, rate, of.growth < 0 ? ZERO : mote_stored_slot(s, of.growth));
}

static node load(stage *s, int index) {
    if (s->kind == STAGE_INIT) return at_birth(s, index);
    if (index == SLOT_KEY) return mote_graph_integer_leaf(s->g, OP_COLUMN, s->layout->slots[index].column);
    node gain = s->mode == IN_FREE_FLIGHT && index < SLOT_LIFE ? gain_in_flight(s, index) : gain_of_turn(s, index);
    node now = APPLY(s->g, OP_ADD, mote_stored_slot(s, index), gain);
    return index < SLOT_LIFE ? mote_graph_assume(s->g, now, -FLT_MAX, FLT_MAX) : now;
}

node mote_read_slot(stage *s, int index) {
    if (s->slots[index].loaded == NO_NODE) s->slots[index].loaded = load(s, index);
    return slot_is_written(s, index) ? s->slots[index].written : s->slots[index].loaded;
}

term mote_read_slots(stage *s, int first, int components) {
    term value = {.count = components};
    EACH_AXIS(axis) value.c[axis] = mote_read_slot(s, first + axis % components);
    return value;
}

void mote_write_slots(stage *s, int first, int components, term value) {
    mote_read_slots(s, first, components);
    for (int i = 0; i < components; i++) s->slots[first + i].written = value.c[i];
}

void mote_write_checked(stage *s, int first, int components, term value) {
    const attribute *of = mote_attribute_of(first);
    term present = mote_read_slots(s, first, components);
    for (int i = 0; i < components; i++) {
        if (value.c[i] == present.c[i]) continue;
        node given = value.c[i];
        /* What is written step after step may decay, so it is flushed even when it is known to be finite. */
        if (s->kind == STAGE_UPDATE) value.c[i] = APPLY(s->g, OP_FINITE, value.c[i]);
        value.c[i] = mote_graph_limit(s->g, value.c[i], of ? of->min : -FLT_MAX, of ? of->max : FLT_MAX);
        /* An endless life that is only handed back, as in `life = done ? 0 : life`, stays endless. */
        node is_kept = first == SLOT_LIFE ? APPLY(s->g, OP_EQUAL, given, present.c[i]) : ZERO;
        value.c[i] = APPLY(s->g, OP_SELECT, is_kept, given, value.c[i]);
    }
    mote_write_slots(s, first, components, value);
}
