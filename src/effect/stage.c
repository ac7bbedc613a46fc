/* Starting a stage's graph, its inputs and random numbers, and linking programs from it. */
#include "base/hash.h"
#include "effect/builder.h"

/* Beyond this many seconds, a float clock means nothing. Knowing a bound spares checks for overflow. */
static const float longest_age = 1e12F;

static node column(builder *b, int index) {
    return mote_graph_leaf(&b->graph, OP_COLUMN, index, -INFINITY, INFINITY);
}

void mote_stage_start(builder *b, stage kind, motion_mode mode) {
    graph *g = &b->graph;
    mote_graph_start(g);
    b->stage = kind;
    b->mode = mode;
    b->now = (moment){ZERO, ZERO};
    b->age = b->dt = b->braking = ZERO;
    b->local_count = b->collider_count = 0;
    if (kind == STAGE_UPDATE && mode == STEPPED) b->heavy_operations = 0;
    b->roots.count = b->collider_arguments.count = 0;
    b->in_update_list = b->parent_is_self = false;
    b->space = b->home = SPACE_LOCAL;
    if (kind == STAGE_SETTING) return;
    for (int i = 0; i < b->slot_count; i++) b->slots[i].value = b->slots[i].loaded = NO_NODE;
    if (kind == STAGE_INIT) return;

    b->space = b->home = b->outline->made->is_local ? SPACE_LOCAL : SPACE_SCENE;
    node moments[4];
    for (int i = 0; i < 2; i++) moments[i] = mote_input(b, FROM_INSTANCE, INSTANCE_CLOCK + i);
    for (int i = 0; i < 2; i++) moments[2 + i] = column(b, COLUMN_BIRTH_HIGH + i);
    b->age = mote_graph_assume(g, mote_graph_apply(g, OP_ELAPSED, moments, 4), 0, longest_age);
    if (kind == STAGE_UPDATE) b->dt = mote_input(b, FROM_INSTANCE, INSTANCE_DT);
}

node mote_input(builder *b, input_source source, int index) {
    if (b->now.is_swept && (source == FROM_PARAMETERS || (source == FROM_INSTANCE && index <= INSTANCE_SCALE))) {
        index = SWEEP_INPUT((int)b->now.sweep, source == FROM_PARAMETERS ? SWEEP_PARAMETERS + index : index);
        source = FROM_SWEEP;
        b->reads_moment = true;
    }
    float low = -FLT_MAX, high = FLT_MAX;
    if (source == FROM_INSTANCE && index == INSTANCE_SCALE) {
        low = SMALLEST_SCALE, high = LARGEST_SCALE;
    } else if (source == FROM_INSTANCE && index < INSTANCE_SCALE && index % 4 != 3) {
        low = -2 * LARGEST_SCALE, high = 2 * LARGEST_SCALE;
    } else if (source == FROM_INSTANCE && index == INSTANCE_DT) {
        low = 0, high = 1;
    } else if (source == FROM_PARAMETERS) {
        low = MAX(low, b->effect->parameters[index / 3].min[index % 3]);
        high = MIN(high, b->effect->parameters[index / 3].max[index % 3]);
    } else if (source == FROM_SWEEP && index / SWEEP_MOMENTS == INSTANCE_SCALE) {
        low = SMALLEST_SCALE, high = LARGEST_SCALE;
    } else if (source == FROM_PARENT) {
        low = -INFINITY, high = INFINITY;
    } else if (source == FROM_EMITTER && index == EMITTER_CYCLE_TIME && b->stage >= STAGE_UPDATE) {
        b->outline->made->reads_cycle_time = true;
    }
    bool differs = source == FROM_PARENT
                       ? b->stage != STAGE_SETTING
                       : b->stage == STAGE_INIT && (source == FROM_INSTANCE || source == FROM_EMITTER);
    bool is_integer = source == FROM_INSTANCE ? index >= BIRTH_ID && index <= BIRTH_STRIP
                                              : source == FROM_EMITTER && index == EMITTER_SEED;
    if (is_integer) return mote_graph_integer_leaf(&b->graph, differs ? OP_LANE : OP_INPUT, INPUT(source, index));
    return mote_graph_leaf(&b->graph, differs ? OP_LANE : OP_INPUT, INPUT(source, index), low, high);
}

term mote_input_vector(builder *b, input_source source, int index) {
    term vector = {.count = 3};
    EACH_AXIS(axis) vector.c[axis] = mote_input(b, source, index + axis);
    return vector;
}

/* A child's key comes from its parent, so it must be stored. Any other follows from the birth number. */
node mote_particle_key(builder *b) {
    if (b->stage == STAGE_INIT) {
        node serial = mote_input(b, FROM_INSTANCE, BIRTH_SERIAL);
        return APPLY(&b->graph, OP_HASH, serial, mote_input(b, FROM_INSTANCE, BIRTH_SEED));
    }
    if (b->stage != STAGE_SETTING && b->outline->made->emit.trigger_count) return mote_read_slots(b, SLOT_KEY, 1).c[0];
    node seed = mote_input(b, FROM_EMITTER, EMITTER_SEED);
    if (b->stage == STAGE_SETTING) return seed;
    return APPLY(&b->graph, OP_HASH, mote_graph_integer_leaf(&b->graph, OP_COLUMN, COLUMN_ID), seed);
}

node mote_draw(builder *b, uint32_t salt) {
    node key = mote_particle_key(b);
    /* Two bits of every salt are fixed. Freeing them would change what each effect looks like with a given seed. */
    return APPLY(&b->graph, OP_RANDOM, key, mote_graph_integer(&b->graph, (salt | 1U << 24) & ~(1U << 23)));
}

node mote_lived_age(builder *b) {
    return mote_graph_assume(&b->graph, APPLY(&b->graph, OP_MIN, b->age, mote_read_slots(b, SLOT_LIFE, 1).c[0]), 0,
                             longest_age);
}

/* Time goes back by half of the instance's step, and not of the particle's own, so that it stays uniform. */
moment mote_middle_of_step(builder *b) {
    graph *g = &b->graph;
    node half = constant(b, 0.5);
    node ago = APPLY(g, OP_MUL, mote_input(b, FROM_INSTANCE, INSTANCE_DT), half);
    return (moment){ago, APPLY(g, OP_MUL, b->dt, half), .is_middle = true};
}

moment mote_swept_moment(builder *b, sweep_moment which) {
    node step = mote_input(b, FROM_INSTANCE, INSTANCE_DT);
    node ago = APPLY(&b->graph, OP_MUL, step, constant(b, which - SWEEP_END));
    return (moment){ago, ago, .is_swept = true, .sweep = which};
}

void mote_add_collider_arguments(builder *b, term value, int count) {
    for (int i = 0; i < count; i++) {
        if (!array_push(&b->options->allocator, &b->collider_arguments, value.c[i])) b->graph.out_of_memory = true;
    }
}

void mote_add_root(builder *b, node value, int column_index) {
    if (!array_push(&b->options->allocator, &b->roots, (graph_root){value, column_index}))
        b->graph.out_of_memory = true;
}

void mote_add_outputs(builder *b, const node *values, int count) {
    for (int i = 0; i < count; i++) mote_add_root(b, values[i], ROOT_OUTPUT);
}

program mote_link(builder *b) {
    program made = {0};
    if (b->surveying) mote_note_uses(b);
    if (!b->surveying && !b->problems.errors) made = mote_graph_link(&b->graph, b->roots.items, (int)b->roots.count);
    b->roots.count = 0;
    b->effect->uniforms = MAX(b->effect->uniforms, made.uniforms);
    b->effect->registers = MAX(b->effect->registers, made.registers);
    return made;
}
