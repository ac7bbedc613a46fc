/* A particle's attributes while a stage is built: loading them, and storing what has changed.
 *
 * What follows from age alone is not stepped. The angle, the spin and the rotation are stored as they were at age 0,
 * and so are the position and velocity of a particle in free flight. */
#include "effect/builder.h"

void mote_slots_start(builder *b) {
    b->slot_count = SLOT_VARIABLES + b->outline->made->variable_slots;
    for (int i = 0; i < MAX_SLOTS; i++) {
        const attribute *of = mote_attribute_of(i);
        /* Until the birth is built, any column will do. */
        b->slots[i] = (slot){.column = i <= SLOT_LIFE ? i : FIXED_COLUMNS + i, .low = -FLT_MAX, .high = FLT_MAX};
        b->slots[i].changes = i <= SLOT_LIFE || (of && (b->effect->writable >> (of - mote_attributes) & 1));
        if (of) b->slots[i].low = of->min, b->slots[i].high = of->max;
    }
}

static node stored(builder *b, int index) {
    const slot *s = &b->slots[index];
    return s->column == NO_COLUMN ? constant(b, s->low)
                                  : mote_graph_leaf(&b->graph, OP_COLUMN, s->column, s->low, s->high);
}

static node at_birth(builder *b, int index) {
    if (index == SLOT_INDEX || index == SLOT_COUNT)
        return mote_input(b, FROM_INSTANCE, BIRTH_INDEX + index - SLOT_INDEX);
    if (index == SLOT_SCALE) return mote_input(b, FROM_INSTANCE, INSTANCE_SCALE);
    return mote_attribute_of(index) ? constant(b, mote_attribute_of(index)->initial) : ZERO;
}

/* How much has been gained since age 0, at a rate that began as `rate` and grows by `growth`. */
static node gained(builder *b, node rate, node growth) {
    graph *g = &b->graph;
    node half = APPLY(g, OP_MUL, growth, constant(b, 0.5));
    return APPLY(g, OP_MUL, APPLY(g, OP_ADD, APPLY(g, OP_MUL, half, b->age), rate), b->age);
}

/* The slots that hold a slot's rate and the growth of that rate, or -1. */
static void rates_of(int index, int *rate, int *growth) {
    bool rotates = index >= SLOT_ROTATION && index < SLOT_TUMBLE;
    *rate = index == SLOT_ANGLE ? SLOT_SPIN : index == SLOT_SPIN ? SLOT_SPIN_ACCELERATION : rotates ? index + 3 : -1;
    *growth = index == SLOT_ANGLE ? SLOT_SPIN_ACCELERATION : -1;
}

static node flight_acceleration(builder *b, int axis) {
    const program *p = &b->outline->made->acceleration;
    bool is_zero = p->output_count && program_output_is_zero(p, axis);
    if (is_zero) return ZERO;
    node scale = mote_birth_scale(b);
    return APPLY(&b->graph, OP_MUL, scale, mote_input(b, FROM_EMITTER, EMITTER_ACCELERATION + axis));
}

static node load(builder *b, int index) {
    if (b->stage == STAGE_INIT) return at_birth(b, index);
    if (index == SLOT_KEY) return mote_graph_integer_leaf(&b->graph, OP_COLUMN, b->slots[index].column);
    node rates[2] = {ZERO, ZERO};
    if (b->mode == IN_FREE_FLIGHT && index < SLOT_LIFE) {
        rates[index < SLOT_VELOCITY] = flight_acceleration(b, index % 3);
        if (index < SLOT_VELOCITY) rates[0] = stored(b, index + 3);
    } else {
        int rate, growth;
        rates_of(index, &rate, &growth);
        if (rate >= 0) rates[0] = stored(b, rate);
        if (growth >= 0) rates[1] = stored(b, growth);
    }
    node gain = gained(b, rates[0], rates[1]), now = APPLY(&b->graph, OP_ADD, stored(b, index), gain);
    return index < SLOT_LIFE ? mote_graph_assume(&b->graph, now, -FLT_MAX, FLT_MAX) : now;
}

term mote_read_slots(builder *b, int first, int components) {
    term value = {.count = components};
    EACH_AXIS(axis) {
        int index = first + axis % components;
        slot *s = &b->slots[index];
        if (s->loaded == NO_NODE) s->loaded = load(b, index);
        value.c[axis] = s->value == NO_NODE ? s->loaded : s->value;
    }
    return value;
}

/* After days, a float age moves in visible jerks. So the age is split into a coarse part, whose turns are dropped, and
 * a fine part that keeps its digits. */
term mote_read_turn(builder *b, int first, int components) {
    const float coarse_step = 1024;
    term plain = mote_read_slots(b, first, components), rates = plain;
    bool is_growing = first == SLOT_ANGLE && stored(b, SLOT_SPIN_ACCELERATION) != ZERO;
    if (b->outline->made->longest_life < coarse_step || is_growing || b->outline->made->trail_samples) return plain;
    int locals = b->local_count;
    EACH_AXIS(axis) {
        plain.c[axis] = stored(b, first + axis % components);
        rates.c[axis] = stored(b, first + components + axis % components);
    }
    const graph_node age = *graph_at(&b->graph, b->age);
    mote_define(b, "high", number_term(APPLY(&b->graph, OP_SUB, age.in[0], age.in[2])));
    mote_define(b, "low", number_term(APPLY(&b->graph, OP_SUB, age.in[1], age.in[3])));
    mote_define(b, "coarse_step", number_term(constant(b, coarse_step)));
    mote_define(b, "start", plain);
    mote_define(b, "rate", rates);
    term turn = mote_code(b, "coarse = floor(age / coarse_step) * coarse_step;"
                             "start + fract(rate / 360 * coarse) * 360 + rate * (high - coarse + low)");
    b->local_count = locals;
    return turn;
}

void mote_write_slots(builder *b, int first, int components, term value) {
    mote_read_slots(b, first, components);
    for (int i = 0; i < components; i++) b->slots[first + i].value = value.c[i];
}

void mote_write_checked(builder *b, int first, int components, term value) {
    const attribute *of = mote_attribute_of(first);
    term present = mote_read_slots(b, first, components);
    for (int i = 0; i < components; i++) {
        if (value.c[i] == present.c[i]) continue;
        node given = value.c[i];
        /* What is written step after step may decay, so it is flushed even when it is known to be finite. */
        if (b->stage == STAGE_UPDATE) value.c[i] = APPLY(&b->graph, OP_FINITE, value.c[i]);
        value.c[i] = mote_graph_limit(&b->graph, value.c[i], of ? of->min : -FLT_MAX, of ? of->max : FLT_MAX);
        /* An endless life that is only handed back, as in `life = done ? 0 : life`, stays endless. */
        node is_kept = first == SLOT_LIFE ? APPLY(&b->graph, OP_EQUAL, given, present.c[i]) : ZERO;
        value.c[i] = APPLY(&b->graph, OP_SELECT, is_kept, given, value.c[i]);
    }
    mote_write_slots(b, first, components, value);
}

static bool is_changed(const builder *b, int index) {
    return index >= 0 && b->slots[index].value != NO_NODE && b->slots[index].value != b->slots[index].loaded;
}

/* A new rate also changes where the attribute must have been at age 0. */
static bool must_be_stored(const builder *b, int index) {
    int rate, growth;
    rates_of(index, &rate, &growth);
    return is_changed(b, index) || is_changed(b, rate);
}

void mote_note_uses(builder *b) {
    for (int i = 0; i < b->slot_count && b->stage >= STAGE_UPDATE; i++) {
        slot *s = &b->slots[i];
        s->is_read = s->is_read || s->loaded != NO_NODE;
        s->changes = s->changes || (b->stage == STAGE_UPDATE && must_be_stored(b, i));
    }
}

static node at_age_zero(builder *b, int index) {
    int rate, growth;
    rates_of(index, &rate, &growth);
    node now = mote_read_slots(b, index, 1).c[0];
    if (rate < 0) return now;
    node first_rate = must_be_stored(b, rate) ? at_age_zero(b, rate) : stored(b, rate);
    node gain = gained(b, first_rate, growth < 0 ? ZERO : stored(b, growth));
    return mote_graph_limit(&b->graph, APPLY(&b->graph, OP_SUB, now, gain), -FLT_MAX, FLT_MAX);
}

static node next_stored(builder *b, int index) {
    return must_be_stored(b, index) ? at_age_zero(b, index) : stored(b, index);
}

/* What braking takes from a rate as it was at age 0. */
static node braking_loss(builder *b, int index) {
    return index < 0 ? ZERO : APPLY(&b->graph, OP_MUL, next_stored(b, index), b->braking);
}

static bool is_turn(int index) {
    return index == SLOT_ANGLE || (index >= SLOT_ROTATION && index < SLOT_TUMBLE);
}

/* A rate loses its share. An angle gets back what the lost rate had added to it, so that it stays where it is now. */
static node braked(builder *b, int index) {
    node value = next_stored(b, index);
    if (!is_turn(index)) {
        node loss = braking_loss(b, index);
        return APPLY(&b->graph, OP_DECAY, value, ONE, loss, constant(b, -1));
    }
    int rate, growth;
    rates_of(index, &rate, &growth);
    node lost_rate = braking_loss(b, rate);
    return APPLY(&b->graph, OP_ADD, gained(b, lost_rate, braking_loss(b, growth)), value);
}

void mote_store_changes(builder *b) {
    mote_enter_space(b, b->home);
    for (int i = 0; i < b->slot_count; i++) {
        if (b->slots[i].is_braked && b->braking != ZERO) {
            mote_add_root(b, braked(b, i), b->slots[i].column);
        } else if (b->slots[i].changes && must_be_stored(b, i)) {
            mote_add_root(b, at_age_zero(b, i), b->slots[i].column);
        }
    }
}

/* Only the turns that a particle can have are braked, since each of their parts then needs a column. */
static void choose_braked_slots(builder *b) {
    for (int i = 0; i < ATTRIBUTE_SLOTS; i++) {
        int parts[3] = {i};
        rates_of(i, &parts[1], &parts[2]);
        for (int last = 1; last < 3 && is_turn(i) && parts[last] >= 0; last++) {
            if (!b->slots[parts[last]].changes && mote_read_slots(b, parts[last], 1).c[0] == ZERO) continue;
            for (int k = 0; k <= last; k++) b->slots[parts[k]].is_braked = b->slots[parts[k]].changes = true;
        }
    }
}

void mote_store_birth(builder *b) {
    emitter *made = b->outline->made;
    if (b->can_rest) choose_braked_slots(b);
    made->column_count = FIXED_COLUMNS;
    for (int i = 0; i < b->slot_count; i++) {
        slot *s = &b->slots[i];
        node value = s->value = i < SLOT_INDEX || s->is_read ? mote_read_slots(b, i, 1).c[0] : ZERO;
        if (!s->changes) s->low = graph_at(&b->graph, value)->low, s->high = graph_at(&b->graph, value)->high;

        if (!s->changes && graph_is_constant(&b->graph, value)) {
            s->column = NO_COLUMN;
        } else if (!s->changes && !s[-1].changes && s[-1].value == value) {
            s->column = s[-1].column; /* one size for width, height and depth, say */
        } else {
            if (i > SLOT_LIFE) s->column = made->column_count++;
            mote_add_root(b, value, s->column);
        }
    }
}
