#include "language/stage.h"

#include <assert.h>

static node column(stage *s, int index) {
    return mote_graph_leaf(s->g, OP_COLUMN, index, -INFINITY, INFINITY);
}

void mote_stage_start(stage *s, compilation *c, emitter_layout *layout, stage_kind kind, motion_mode mode) {
    mote_graph_start(&c->graph);
    c->roots.count = 0;
    *s = (stage){c, &c->graph, layout, kind, mode, .along = NO_NODE};
    if (kind == STAGE_SETTING) return;
    for (int i = 0; i < layout->slot_count; i++) s->slots[i].loaded = s->slots[i].written = NO_NODE;
    if (kind == STAGE_INIT) return;

    s->is_placed = true;
    s->space = s->home = layout->made->is_local ? SPACE_LOCAL : SPACE_SCENE;
    node age = APPLY(s->g, OP_ELAPSED, mote_input(s, FROM_INSTANCE, INSTANCE_CLOCK),
                     mote_input(s, FROM_INSTANCE, INSTANCE_CLOCK + 1), column(s, COLUMN_BIRTH_HIGH),
                     column(s, COLUMN_BIRTH_LOW));
    s->age = mote_graph_assume(s->g, age, 0, LONGEST_AGE);
    if (kind == STAGE_UPDATE) s->dt = mote_input(s, FROM_INSTANCE, INSTANCE_DT);
}

static value_range input_range(const mote_effect *effect, input_source source, int index) {
    if (source == FROM_PARENT) return ANY_RANGE;
    if (source == FROM_PARAMETERS) {
        const mote_parameter_info *of = &effect->parameters[index / 3];
        return (value_range){MAX(-FLT_MAX, of->min[index % 3]), MIN(FLT_MAX, of->max[index % 3])};
    }
    if ((source == FROM_INSTANCE && index == INSTANCE_SCALE) ||
        (source == FROM_SWEEP && index / SWEEP_MOMENTS == INSTANCE_SCALE))
        return (value_range){SMALLEST_SCALE, LARGEST_SCALE};
    if (source == FROM_INSTANCE && index < INSTANCE_SCALE && index % 4 != 3)
        return (value_range){-2 * LARGEST_SCALE, 2 * LARGEST_SCALE};
    bool is_share = index == INSTANCE_DT || (index >= INSTANCE_TINT && index < INSTANCE_INPUTS);
    return source == FROM_INSTANCE && is_share ? (value_range){0, 1} : FINITE_RANGE;
}

static bool input_is_integer(input_source source, int index) {
    return source == FROM_INSTANCE ? index >= BIRTH_ID && index <= BIRTH_STRIP
                                   : source == FROM_EMITTER && index == EMITTER_SEED;
}

node mote_input(stage *s, input_source source, int index) {
    assert(source != FROM_INSTANCE || index < INSTANCE_INPUTS || s->kind == STAGE_INIT);
    if (source == FROM_EMITTER && index == EMITTER_CYCLE_TIME && s->kind >= STAGE_UPDATE)
        s->layout->made->reads_cycle_time = true;
    bool differs = source == FROM_PARENT ? s->kind != STAGE_SETTING
                                         : s->kind == STAGE_INIT && (source == FROM_INSTANCE || source == FROM_EMITTER);
    operation leaf = differs ? OP_LANE : OP_INPUT;
    if (input_is_integer(source, index)) return mote_graph_integer_leaf(s->g, leaf, INPUT(source, index));
    value_range known = input_range(s->c->effect, source, index);
    return mote_graph_leaf(s->g, leaf, INPUT(source, index), known.low, known.high);
}

term mote_input_vector(stage *s, input_source source, int index) {
    term vector = {.count = 3};
    EACH_AXIS(axis) vector.c[axis] = mote_input(s, source, index + axis);
    return vector;
}

node mote_input_at(const site *at, input_source source, int index) {
    if (!at->now.is_swept) return mote_input(at->s, source, index);
    at->s->moment_reads++;
    int number = source == FROM_PARAMETERS ? SWEEP_PARAMETERS + index : index;
    return mote_input(at->s, FROM_SWEEP, SWEEP_INPUT((int)at->now.sweep, number));
}

/* Time goes back by half of the instance's step, and not of the particle's own, so that it stays uniform. */
moment mote_middle_of_step(stage *s) {
    graph *g = s->g;
    node half = constant(s->g, 0.5);
    node ago = APPLY(g, OP_MUL, mote_input(s, FROM_INSTANCE, INSTANCE_DT), half);
    return (moment){ago, APPLY(g, OP_MUL, s->dt, half), .is_middle = true};
}

moment mote_swept_moment(stage *s, sweep_moment which) {
    node step = mote_input(s, FROM_INSTANCE, INSTANCE_DT);
    node ago = APPLY(s->g, OP_MUL, step, constant(s->g, which - SWEEP_END));
    return (moment){ago, ago, .is_swept = true, .sweep = which};
}

void mote_add_root(stage *s, node value, int column_index) {
    graph_push(s->g, &s->c->roots, (graph_root){value, column_index});
}

void mote_add_outputs(stage *s, term value, int count) {
    for (int i = 0; i < count; i++) mote_add_root(s, value.c[i], ROOT_OUTPUT);
}
