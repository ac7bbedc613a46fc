/* From a graph to a program: drops what no root needs, sets the uniform operations apart, and shares out registers. */
#include "base/numbers.h"
#include "program/graph.h"

enum { UNUSED = 0, FOR_EVER = INT32_MAX };

typedef struct {
    int last_use; /* the last node that reads it */
    int column;   /* one more than the column that it is computed straight into, or 0 */
    operand place;
} node_plan;

typedef struct {
    graph *g;
    int node_count;
    node_plan *plans;
    int *spare; /* registers that are free again */
    int spare_count;
    instruction *next_uniform, *next_varying;
    program made;
} linker;

static const node *inputs_of(const graph *g, const graph_node *n, int *count) {
    *count = n->op == OP_CALL ? ((const call *)n->table)->argument_count : n->in_count;
    return n->op == OP_CALL ? g->arguments.items + n->detail : n->in;
}

static void mark_uses(linker *l, const graph_root *roots, int count) {
    for (int i = 0; i < count; i++) l->plans[roots[i].value].last_use = FOR_EVER;
    for (node n = l->node_count - 1; n >= 0; n--) {
        if (l->plans[n].last_use == UNUSED) continue;
        int input_count;
        const node *in = inputs_of(l->g, graph_at(l->g, n), &input_count);
        for (int i = 0; i < input_count; i++) l->plans[in[i]].last_use = MAX(l->plans[in[i]].last_use, n);
    }
}

/* A value may go straight into its column if nothing after it reads what was there. */
static bool plan_stores(linker *l, const graph_root *roots, int count) {
    int columns = 0;
    for (int i = 0; i < count; i++) columns = MAX(columns, roots[i].column + 1);
    int *last_read = mote_allocate_zeroed(&l->g->arena->allocator, (size_t)columns, sizeof *last_read);
    if (!last_read) return false;
    for (node n = 0; n < l->node_count; n++) {
        const graph_node *read = graph_at(l->g, n);
        if (read->op == OP_COLUMN && (int)read->detail < columns) {
            last_read[read->detail] = MAX(last_read[read->detail], l->plans[n].last_use);
        }
    }
    for (int i = 0; i < count; i++) {
        node n = roots[i].value;
        const graph_node *value = graph_at(l->g, n);
        bool is_computed = value->varies && (value->op < OP_CALL || value->op == OP_RESULT);
        if (roots[i].column >= 0 && is_computed &&
            last_read[roots[i].column] <= (value->op == OP_RESULT ? value->in[0] : n)) {
            l->plans[n].column = roots[i].column + 1;
        }
    }
    mote_free(&l->g->arena->allocator, last_read);
    return true;
}

/* Gives each constant, input, lane and column its place, and makes room for the instructions. */
static bool place_leaves(linker *l, int stores) {
    int tally[OP_RESULT + 1] = {0}, uniform = 0, varying = 0;
    for (node n = 0; n < l->node_count; n++) {
        const graph_node *at = graph_at(l->g, n);
        if (l->plans[n].last_use == UNUSED) continue;
        tally[at->op]++;
        if (at->op <= OP_CALL) *(at->varies ? &varying : &uniform) += 1;
    }
    float(*constants)[BLOCK] = mote_graph_take(l->g, (size_t)tally[OP_CONSTANT], sizeof *constants);
    int *inputs = mote_graph_take(l->g, (size_t)tally[OP_INPUT], sizeof *inputs);
    int *lanes = mote_graph_take(l->g, (size_t)tally[OP_LANE], sizeof *lanes);
    instruction *code = mote_graph_take(l->g, (size_t)uniform + (size_t)varying + (size_t)stores, sizeof *code);
    if (!constants || !inputs || !lanes || !code) return false;

    program *p = &l->made;
    *p = (program){code, uniform, .constants = (float *)constants, .inputs = inputs, .lanes = lanes};
    l->next_uniform = code;
    l->next_varying = code + uniform;
    for (node n = 0, constant_count = 0; n < l->node_count; n++) {
        const graph_node *at = graph_at(l->g, n);
        if (l->plans[n].last_use == UNUSED) continue;
        if (at->op == OP_CONSTANT) {
            for (int lane = 0; lane < BLOCK; lane++) constants[constant_count][lane] = at->low;
            l->plans[n].place = OPERAND(BANK_CONSTANT, constant_count++);
        } else if (at->op == OP_INPUT) {
            inputs[p->input_count++] = (int)at->detail;
            l->plans[n].place = OPERAND(BANK_UNIFORM, p->uniforms++);
        } else if (at->op == OP_LANE) {
            lanes[p->lane_count++] = (int)at->detail;
            l->plans[n].place = OPERAND(BANK_REGISTER, p->registers++);
        } else if (at->op == OP_COLUMN) {
            l->plans[n].place = OPERAND(BANK_COLUMN, at->detail);
        }
    }
    return true;
}

static operand take_register(linker *l) {
    return OPERAND(BANK_REGISTER, l->spare_count ? l->spare[--l->spare_count] : l->made.registers++);
}

static operand varying_place(linker *l, node n) {
    return l->plans[n].column ? OPERAND(BANK_COLUMN, l->plans[n].column - 1) : take_register(l);
}

static void release_if_last(linker *l, node used, int user) {
    node_plan *plan = &l->plans[used];
    if (plan->last_use != user || plan->place % BANKS != BANK_REGISTER) return;
    l->spare[l->spare_count++] = (int)(plan->place / BANKS);
    plan->last_use = -1;
}

static bool emit_call(linker *l, node n) {
    const graph_node *at = graph_at(l->g, n);
    call *made = mote_graph_take(l->g, 1, sizeof *made);
    if (!made) return false;
    *made = *(const call *)at->table;
    operand *places = mote_graph_take(l->g, (size_t)made->argument_count + (size_t)made->result_count, sizeof *places);
    if (!places) return false;
    const node *arguments = l->g->arguments.items + at->detail;
    made->arguments = places;
    made->results = places + made->argument_count;
    for (int i = 0; i < made->argument_count; i++) *places++ = l->plans[arguments[i]].place;
    for (int i = 1; i <= made->result_count; i++) *places++ = l->plans[n + i].place = varying_place(l, n + i);
    for (int i = 0; i < made->argument_count; i++) release_if_last(l, arguments[i], n);
    for (int i = 1; i <= made->result_count; i++) release_if_last(l, n + i, UNUSED);
    *l->next_varying++ = (instruction){.op = OP_CALL, .table = made};
    return true;
}

static void emit_operation(linker *l, node n) {
    const graph_node *at = graph_at(l->g, n);
    node_plan *plan = &l->plans[n];
    instruction made = {.op = at->op, .table = at->table};
    for (int i = 0; i < at->in_count; i++) {
        made.in[i] = l->plans[at->in[i]].place;
        if (at->varies && made.in[i] % BANKS < BANK_COLUMN) made.uniforms |= 1U << i;
    }
    for (int i = 0; i < at->in_count; i++) release_if_last(l, at->in[i], n);
    made.out = plan->place = at->varies ? varying_place(l, n) : OPERAND(BANK_UNIFORM, l->made.uniforms++);
    *(at->varies ? l->next_varying++ : l->next_uniform++) = made;
}

static void emit_copy(linker *l, operand to, operand from) {
    if (to == from) return;
    *l->next_varying++ = (instruction){.op = OP_COPY, .out = to, .in = {from}, .uniforms = from % BANKS < BANK_COLUMN};
}

static bool emit_roots(linker *l, const graph_root *roots, int count) {
    operand *outputs = mote_graph_take(l->g, (size_t)count, sizeof *outputs);
    if (!outputs) return false;
    bool stores = false;
    for (int i = 0; i < count; i++) stores = stores || roots[i].column >= 0;
    /* An old column that is still wanted must be saved before the stores begin. */
    for (int i = 0; i < count && stores; i++) {
        node_plan *plan = &l->plans[roots[i].value];
        if (graph_at(l->g, roots[i].value)->op != OP_COLUMN || plan->place % BANKS != BANK_COLUMN) continue;
        operand saved = take_register(l);
        emit_copy(l, saved, plan->place);
        plan->place = saved;
    }
    for (int i = 0; i < count; i++) {
        operand place = l->plans[roots[i].value].place;
        if (roots[i].column >= 0) emit_copy(l, OPERAND(BANK_COLUMN, roots[i].column), place);
        if (roots[i].column == ROOT_OUTPUT) outputs[l->made.output_count++] = place;
    }
    l->made.outputs = outputs;
    l->made.page_count = (int)(l->next_varying - l->next_uniform);
    return true;
}

static bool link_planned(linker *l, const graph_root *roots, int count) {
    mark_uses(l, roots, count);
    int copies = 0;
    for (int i = 0; i < count; i++)
        copies += (roots[i].column >= 0) + (graph_at(l->g, roots[i].value)->op == OP_COLUMN);
    if (!plan_stores(l, roots, count) || !place_leaves(l, copies)) return false;
    for (node n = 0; n < l->node_count; n++) {
        operation op = graph_at(l->g, n)->op;
        if (l->plans[n].last_use == UNUSED || op > OP_CALL) continue;
        if (op != OP_CALL) {
            emit_operation(l, n);
        } else if (!emit_call(l, n)) {
            return false;
        }
    }
    return emit_roots(l, roots, count);
}

program mote_graph_link(graph *g, const graph_root *roots, int count) {
    if (g->out_of_memory || g->too_large) return (program){0};
    const mote_allocator *allocator = &g->arena->allocator;
    linker l = {.g = g, .node_count = (int)g->nodes.count};
    l.plans = mote_allocate_zeroed(allocator, g->nodes.count, sizeof *l.plans + sizeof *l.spare);
    l.spare = l.plans ? (int *)(l.plans + l.node_count) : NULL;
    if (!l.plans || !link_planned(&l, roots, count)) g->out_of_memory = true;
    mote_free(allocator, l.plans);
    return l.made;
}
