/* From a graph to a program: sets the uniform operations apart, and shares out registers. */
#include "base/inline.h"
#include "base/numbers.h"
#include "program/calls.h"
#include "program/curves.h"
#include "program/motion.h"
#include "program/prune.h"

enum { UNUSED = 0, FOR_EVER = INT32_MAX };

typedef struct {
    int last_use; /* the last node that reads it */
    int column;   /* one more than the column that it is computed straight into, or 0 */
    operand place;
} node_plan;

typedef struct {
    graph *g;
    pruned_graph needed;
    node_plan *plans; /* for each needed node */
    int *spare;       /* registers that are free again */
    int spare_count;
    instruction *next_uniform, *next_varying;

    /* The program, and its arrays while they may still be written. */
    float *constants;
    int *inputs, *lanes;
    curve *curves;
    lookup *lookups;
    call *calls;
    program made;
} linker;

static const graph_call *call_of(const linker *l, node n) {
    return &l->g->calls.items[l->needed.nodes[n].detail];
}

static node argument_of(const linker *l, const graph_call *called, int index) {
    return l->needed.renamed[l->g->arguments.items[called->first_argument + (size_t)index]];
}

static node value_of(const linker *l, graph_root root) {
    return l->needed.renamed[root.value];
}

static void mark_uses(linker *l, const graph_root *roots, int count) {
    for (node n = 0; n < l->needed.count; n++) {
        const graph_node *at = &l->needed.nodes[n];
        for (int i = 0; i < at->in_count; i++) l->plans[at->in[i]].last_use = n;
        for (int i = 0; at->op == OP_CALL && i < call_of(l, n)->made.argument_count; i++)
            l->plans[argument_of(l, call_of(l, n), i)].last_use = n;
    }
    for (int i = 0; i < count; i++) l->plans[value_of(l, roots[i])].last_use = FOR_EVER;
}

/* A value may go straight into its column if nothing after it reads what was there. */
static bool plan_stores(linker *l, const graph_root *roots, int count) {
    int columns = 0;
    for (int i = 0; i < count; i++) columns = MAX(columns, roots[i].column + 1);
    l->made.columns = columns;
    int *last_read = mote_allocate_zeroed(&l->g->arena->allocator, (size_t)columns, sizeof *last_read);
    if (!last_read) return false;
    for (node n = 0; n < l->needed.count; n++) {
        const graph_node *read = &l->needed.nodes[n];
        if (read->op == OP_COLUMN && (int)read->detail < columns) {
            last_read[read->detail] = MAX(last_read[read->detail], l->plans[n].last_use);
        }
    }
    for (int i = 0; i < count; i++) {
        node n = value_of(l, roots[i]);
        const graph_node *value = &l->needed.nodes[n];
        bool is_computed = value->rate == PER_PARTICLE && (value->op < OPERATIONS || value->op == OP_RESULT);
        if (roots[i].column >= 0 && is_computed &&
            last_read[roots[i].column] <= (value->op == OP_RESULT ? value->in[0] : n)) {
            l->plans[n].column = roots[i].column + 1;
        }
    }
    mote_free(&l->g->arena->allocator, last_read);
    return true;
}

static operand place_in(bank in, value_type type, int index) {
    return (operand){(uint8_t)in, (uint8_t)type, (unsigned)index};
}

/* Makes room for the instructions and all that they refer to. */
static bool make_room(linker *l, int copies) {
    size_t tally[OP_RESULT + 1] = {0}, uniform = 0, varying = 0, curves = 0, lookups = 0;
    for (node n = 0; n < l->needed.count; n++) {
        const graph_node *at = &l->needed.nodes[n];
        tally[at->op]++;
        if (at->op < OPERATIONS) *(at->rate == PER_PARTICLE ? &varying : &uniform) += 1;
        curves += operation_has(at->op, READS_CURVE);
        lookups += operation_has(at->op, READS_LOOKUP);
    }
    program *p = &l->made;
    p->instructions = l->next_uniform = mote_graph_take(l->g, uniform + varying + (size_t)copies, sizeof(instruction));
    p->constants = l->constants = mote_graph_take(l->g, tally[OP_CONSTANT], BLOCK * sizeof(float));
    p->inputs = l->inputs = mote_graph_take(l->g, tally[OP_INPUT], sizeof(int));
    p->lanes = l->lanes = mote_graph_take(l->g, tally[OP_LANE], sizeof(int));
    p->curves = l->curves = mote_graph_take(l->g, curves, sizeof(curve));
    p->lookups = l->lookups = mote_graph_take(l->g, lookups, sizeof(lookup));
    p->calls = l->calls = mote_graph_take(l->g, tally[OP_CALL], sizeof(call));
    if (l->g->out_of_memory) return false;
    p->uniform_count = (int)uniform;
    l->next_varying = l->next_uniform + uniform;
    return true;
}

/* Inputs take the first uniforms, and lanes the first registers. */
static void place_leaves(linker *l) {
    program *p = &l->made;
    for (node n = 0; n < l->needed.count; n++) {
        const graph_node *at = &l->needed.nodes[n];
        operand *place = &l->plans[n].place;
        if (at->op == OP_CONSTANT) {
            for (int lane = 0; lane < BLOCK; lane++) memcpy(l->constants++, &at->detail, sizeof(float));
            *place = place_in(BANK_CONSTANT, at->type, p->constant_count++);
        } else if (at->op == OP_INPUT) {
            l->inputs[p->input_count++] = (int)at->detail;
            *place = place_in(BANK_UNIFORM, at->type, p->uniforms++);
        } else if (at->op == OP_LANE) {
            l->lanes[p->lane_count++] = (int)at->detail;
            *place = place_in(BANK_REGISTER, at->type, p->registers++);
        } else if (at->op == OP_COLUMN) {
            *place = place_in(BANK_COLUMN, at->type, (int)at->detail);
            p->columns = MAX(p->columns, (int)at->detail + 1);
        }
    }
}

static operand take_register(linker *l, value_type type) {
    return place_in(BANK_REGISTER, type, l->spare_count ? l->spare[--l->spare_count] : l->made.registers++);
}

static operand result_place(linker *l, node n) {
    const graph_node *at = &l->needed.nodes[n];
    if (at->rate < PER_PARTICLE) return place_in(BANK_UNIFORM, at->type, l->made.uniforms++);
    return l->plans[n].column ? place_in(BANK_COLUMN, at->type, l->plans[n].column - 1) : take_register(l, at->type);
}

static void release_if_last(linker *l, node used, int user) {
    node_plan *plan = &l->plans[used];
    if (plan->last_use != user || plan->place.bank != BANK_REGISTER) return;
    l->spare[l->spare_count++] = (int)plan->place.index;
    plan->last_use = -1;
}

static bool emit_call(linker *l, node n) {
    const graph_call *called = call_of(l, n);
    call *made = &l->calls[l->made.call_count];
    *made = called->made;
    operand *places = mote_graph_take(l->g, (size_t)made->argument_count + (size_t)made->result_count, sizeof *places);
    if (!places) return false;
    made->arguments = places;
    made->results = places + made->argument_count;
    for (int i = 0; i < made->argument_count; i++) *places++ = l->plans[argument_of(l, called, i)].place;
    for (int i = 1; i <= made->result_count; i++) *places++ = l->plans[n + i].place = result_place(l, n + i);
    for (int i = 0; i < made->argument_count; i++) release_if_last(l, argument_of(l, called, i), n);
    for (int i = 1; i <= made->result_count; i++) release_if_last(l, n + i, UNUSED);
    *l->next_varying++ = (instruction){.op = OP_CALL, .resource = l->made.call_count++};
    return true;
}

/* Copies the curve or lookup that a node reads into the program, and returns its index there. */
static int keep_resource(linker *l, const graph_node *at) {
    if (operation_has(at->op, READS_CURVE)) {
        l->curves[l->made.curve_count] = l->g->curves.items[at->detail];
        return l->made.curve_count++;
    }
    if (operation_has(at->op, READS_LOOKUP)) {
        l->lookups[l->made.lookup_count] = l->g->lookups.items[at->detail];
        return l->made.lookup_count++;
    }
    return 0;
}

static void emit_operation(linker *l, node n) {
    const graph_node *at = &l->needed.nodes[n];
    instruction made = {.op = at->op, .resource = keep_resource(l, at)};
    for (int i = 0; i < at->in_count; i++) {
        made.in[i] = l->plans[at->in[i]].place;
        if (at->rate == PER_PARTICLE && !operand_varies(made.in[i])) made.uniforms |= 1U << i;
    }
    for (int i = 0; i < at->in_count; i++) release_if_last(l, at->in[i], n);
    made.out = l->plans[n].place = result_place(l, n);
    *(at->rate == PER_PARTICLE ? l->next_varying++ : l->next_uniform++) = made;
}

static void emit_copy(linker *l, operand to, operand from) {
    if (operands_are_same(to, from)) return;
    operation copy = from.type == TYPE_INTEGER ? OP_COPY_INTEGER : OP_COPY;
    *l->next_varying++ = (instruction){copy, to, {from}, .uniforms = !operand_varies(from)};
}

static bool emit_roots(linker *l, const graph_root *roots, int count) {
    operand *outputs = mote_graph_take(l->g, (size_t)count, sizeof *outputs);
    if (!outputs) return false;
    bool stores = false;
    for (int i = 0; i < count; i++) stores = stores || roots[i].column >= 0;
    /* An old column that is still wanted must be saved before the stores begin. */
    for (int i = 0; i < count && stores; i++) {
        node_plan *plan = &l->plans[value_of(l, roots[i])];
        if (l->needed.nodes[value_of(l, roots[i])].op != OP_COLUMN || plan->place.bank != BANK_COLUMN) continue;
        operand saved = take_register(l, (value_type)plan->place.type);
        emit_copy(l, saved, plan->place);
        plan->place = saved;
    }
    for (int i = 0; i < count; i++) {
        operand place = l->plans[value_of(l, roots[i])].place;
        if (roots[i].column >= 0) emit_copy(l, place_in(BANK_COLUMN, (value_type)place.type, roots[i].column), place);
        if (roots[i].column == ROOT_OUTPUT) outputs[l->made.output_count++] = place;
    }
    l->made.outputs = outputs;
    l->made.page_count = (int)(l->next_varying - l->next_uniform);
    return true;
}

/* A collision reads its later arguments only for the few particles that touch something. */
static uint64_t find_halves(const program *p) {
    uint64_t halves = 0;
    for (const instruction *step = p->instructions; step < p->instructions + p->uniform_count + p->page_count; step++)
        halves |= halves_in(step->in, mote_operations[step->op].operand_count) | halves_in(&step->out, 1);
    for (const call *c = p->calls; c < p->calls + p->call_count; c++)
        halves |= halves_in(c->arguments, c->kind == CALL_COLLIDE ? COLLIDE_LIFE : c->argument_count);
    return halves;
}

static bool link_planned(linker *l, const graph_root *roots, int count) {
    mark_uses(l, roots, count);
    int copies = 0;
    for (int i = 0; i < count; i++)
        copies += (roots[i].column >= 0) + (l->needed.nodes[value_of(l, roots[i])].op == OP_COLUMN);
    if (!plan_stores(l, roots, count) || !make_room(l, copies)) return false;
    place_leaves(l);
    for (node n = 0; n < l->needed.count; n++) {
        operation op = l->needed.nodes[n].op;
        if (op >= OPERATIONS) continue;
        if (op != OP_CALL) {
            emit_operation(l, n);
        } else if (!emit_call(l, n)) {
            return false;
        }
    }
    if (!PREFERS_SMALL_CODE) mote_join_motion(l->next_uniform, l->next_varying, l->calls);
    mote_join_curves(l->g, l->next_uniform, (int)(l->next_varying - l->next_uniform), l->curves);
    if (!emit_roots(l, roots, count)) return false;
    l->made.halves = find_halves(&l->made);
    return true;
}

program mote_graph_link(graph *g, const graph_root *roots, int count) {
    if (graph_has_failed(g)) return (program){0};
    const mote_allocator *allocator = &g->arena->allocator;
    linker l = {.g = g};
    if (mote_prune(g, roots, count, &l.needed))
        l.plans = mote_allocate_zeroed(allocator, (size_t)l.needed.count, sizeof *l.plans + sizeof *l.spare);
    l.spare = l.plans ? (int *)(l.plans + l.needed.count) : NULL;
    if (!l.plans || !link_planned(&l, roots, count)) g->out_of_memory = true;
    mote_free(allocator, l.plans);
    mote_pruned_free(g, &l.needed);
    return l.made;
}
