/* The nodes that depend on a pixel are copied into a graph of their own. Each other node that they read is a channel.
 */
#include "program/split.h"

#include "base/hash.h"
#include "base/numbers.h"

/* A look reads no lane with so high a number. */
enum { FIRST_PIXEL_LANE = 1 << 24 };

node mote_graph_pixel_input(graph *g, input_source source, int index, value_range known) {
    return mote_graph_leaf(g, OP_LANE, FIRST_PIXEL_LANE + INPUT(source, index), known.low, known.high);
}

void mote_graph_sample(graph *g, int map, node u, node v, node cell, node results[SAMPLE_RESULTS]) {
    const node arguments[SAMPLE_ARGUMENTS] = {[SAMPLE_UV] = u, v, [SAMPLE_CELL] = cell};
    mote_graph_call(g, (call){CALL_SAMPLE, SAMPLE_ARGUMENTS, SAMPLE_RESULTS, .map = map}, arguments, results);
    for (int k = 0; k < SAMPLE_RESULTS; k++) mote_graph_assume(g, results[k], 0, 1);
}

typedef struct {
    bool is_pixel, is_needed;
    node copy;
    node footprint; /* in the copy: about how much it changes from one pixel to the next */
} node_notes;

typedef struct {
    graph *from, to;
    node first;
    node_notes *notes; /* for each node from `first` on */
    mote_batch_kind kind;
    int point_lights;
    split_graph made;
} splitter;

static bool is_pixel(const splitter *s, node n) {
    return n >= s->first && s->notes[n - s->first].is_pixel;
}

/* The nodes that a node reads. */
static const node *operands_of(const graph *g, const graph_node *at, int *count) {
    if (at->op != OP_CALL) return *count = at->in_count, at->in;
    const graph_call *called = &g->calls.items[at->detail];
    return *count = called->made.argument_count, g->arguments.items + called->first_argument;
}

static void mark_nodes(splitter *s, const node *outputs, node end) {
    int count;
    for (node n = s->first; n < end; n++) {
        const graph_node *at = graph_at(s->from, n);
        const node *in = operands_of(s->from, at, &count);
        bool found = at->op == OP_LANE   ? at->detail >= FIRST_PIXEL_LANE
                     : at->op == OP_CALL ? s->from->calls.items[at->detail].made.kind == CALL_SAMPLE
                                         : false;
        for (int i = 0; i < count; i++) found = found || is_pixel(s, in[i]);
        s->notes[n - s->first].is_pixel = found;
    }
    for (int i = 0; i < SHADED_OUTPUTS; i++) {
        if (is_pixel(s, outputs[i])) s->notes[outputs[i] - s->first].is_needed = true;
    }
    for (node n = end - 1; n >= s->first; n--) {
        const node *in = operands_of(s->from, graph_at(s->from, n), &count);
        for (int i = 0; i < count && s->notes[n - s->first].is_needed; i++) {
            if (is_pixel(s, in[i])) s->notes[in[i] - s->first].is_needed = true;
        }
    }
}

static bool differs_within_record(mote_batch_kind kind, int input) {
    bool is_strip = kind == MOTE_BATCH_STRIPS;
    if (input < PIXEL_FOOTPRINT || (input >= PIXEL_POINT && input < PIXEL_NORMAL)) return true;
    if (input < PIXEL_COLOR) return kind != MOTE_BATCH_SPRITES && kind != MOTE_BATCH_POINTS;
    if (input < PIXEL_CELL || input >= PIXEL_CHANNELS) return is_strip;
    return input >= PIXEL_NORMAL && input < PIXEL_SUNLIGHT && (is_strip || kind == MOTE_BATCH_MESHES);
}

static node pixel_leaf(splitter *s, int input, value_range known) {
    operation leaf = differs_within_record(s->kind, input) ? OP_LANE : OP_INPUT;
    return mote_graph_leaf(&s->to, leaf, INPUT(FROM_PIXEL, input), known.low, known.high);
}

/* A light that is left out is black, and all that it would have cost folds away. */
static node copy_input(splitter *s, node n, node *footprint) {
    int number = (int)graph_at(s->from, n)->detail - FIRST_PIXEL_LANE, index = number / SOURCES;
    value_range known = graph_range(s->from, n);
    if (number % SOURCES == FROM_PIXEL) {
        if (index < PIXEL_FOOTPRINT) *footprint = pixel_leaf(s, PIXEL_FOOTPRINT + index, (value_range){0, FLT_MAX});
        return pixel_leaf(s, index, known);
    }
    int light = (index - SURROUNDINGS_POINTS) / POINT_FLOATS, member = (index - SURROUNDINGS_POINTS) % POINT_FLOATS;
    if (index >= SURROUNDINGS_POINTS && light >= s->point_lights && member >= POINT_COLOR) return ZERO;
    return mote_graph_leaf(&s->to, OP_INPUT, number, known.low, known.high);
}

static node read_channel(splitter *s, node value) {
    int index = 0, known = MIN(s->made.channel_count, MOTE_MAX_CHANNELS);
    while (index < known && s->made.channels[index] != value) index++;
    if (index == known && s->made.channel_count++ >= MOTE_MAX_CHANNELS) return ZERO;
    s->made.channels[index] = value;
    return pixel_leaf(s, PIXEL_CHANNELS + index, FINITE_RANGE);
}

/* Interpolation would scramble an integer's bits, so a key travels as a small whole number that is made from it. */
static node read_integer_channel(splitter *s, node key) {
    graph *from = s->from, *to = &s->to;
    node chance = APPLY(from, OP_RANDOM, key, mote_graph_integer(from, 0));
    node whole = APPLY(from, OP_FLOOR, APPLY(from, OP_MUL, chance, mote_graph_constant(from, 4096)));
    node read = APPLY(to, OP_ADD, read_channel(s, whole), mote_graph_constant(to, 0.5F));
    return APPLY(to, OP_BITS, APPLY(to, OP_FLOOR, read));
}

static node copy_of(splitter *s, node n) {
    if (is_pixel(s, n)) return s->notes[n - s->first].copy;
    const graph_node at = *graph_at(s->from, n);
    if (at.op == OP_CONSTANT)
        return at.type == TYPE_INTEGER ? mote_graph_integer(&s->to, at.detail) : mote_graph_constant(&s->to, at.low);
    return at.type == TYPE_INTEGER ? read_integer_channel(s, n) : read_channel(s, n);
}

static node footprint_of(const splitter *s, node n) {
    return is_pixel(s, n) ? s->notes[n - s->first].footprint : ZERO;
}

static node larger(graph *g, node a, node b) {
    return a == ZERO || a == b ? b : b == ZERO ? a : APPLY(g, OP_MAX, a, b);
}

/* Derivatives would differ between renderers, so footprints follow from uv's own by these rules. */
static node find_footprint(splitter *s, const graph_node *at, const node *copies) {
    graph *g = &s->to;
    node found = ZERO;
    bool has_steps = at->op == OP_FLOOR || at->op == OP_LESS || at->op == OP_AT_MOST || at->op == OP_EQUAL;
    for (int i = 0; i < at->in_count && !has_steps && at->type == TYPE_NUMBER; i++) {
        node own = footprint_of(s, at->in[i]);
        if (own == ZERO) continue;
        if ((at->op == OP_MUL || at->op == OP_MUL_ADD) && i < 2) {
            own = APPLY(g, OP_MUL, own, APPLY(g, OP_ABS, copies[!i]));
        } else if (at->op == OP_DIV) {
            own = APPLY(g, OP_DIV, own, APPLY(g, OP_ABS, copies[1]));
        }
        found = larger(g, found, own);
    }
    return found;
}

static void copy_sample(splitter *s, node n) {
    const graph_call called = s->from->calls.items[graph_at(s->from, n)->detail];
    node given[SAMPLE_ARGUMENTS], arguments[SAMPLE_ARGUMENTS], results[SAMPLE_RESULTS];
    memcpy(given, s->from->arguments.items + called.first_argument, sizeof given);
    for (int i = 0; i < SAMPLE_ARGUMENTS; i++) arguments[i] = copy_of(s, given[i]);
    for (int i = 0; i < 2; i++) arguments[SAMPLE_FOOTPRINT + i] = footprint_of(s, given[SAMPLE_UV + i]);
    mote_graph_call(&s->to, called.made, arguments, results);
    for (int k = 0; k < SAMPLE_RESULTS; k++)
        s->notes[n + 1 + k - s->first].copy = mote_graph_assume(&s->to, results[k], 0, 1);
    s->made.hash = hash_word(hash_bytes(s->made.hash, arguments, sizeof arguments), (uint64_t)called.made.map);
    s->made.sample_count++;
}

static node copy_operation(splitter *s, const graph_node *at, const node *in) {
    graph *g = &s->to;
    if (at->op == OP_CURVE) {
        curve keys = s->from->curves.items[at->detail];
        s->made.hash = hash_bytes(hash_word(s->made.hash, keys.ease), keys.times, (size_t)keys.count * sizeof(float));
        s->made.hash = hash_bytes(s->made.hash, keys.values, (size_t)keys.count * sizeof(float));
        return mote_graph_follow(g, in[0], keys, at->low, at->high);
    }
    /* Taken apart, so that a factor that has become 0, or uniform, is noticed. */
    if (at->op == OP_MUL_ADD) return APPLY(g, OP_ADD, APPLY(g, OP_MUL, in[0], in[1]), in[2]);
    return mote_graph_apply(g, at->op, in, at->in_count);
}

static void copy_node(splitter *s, node n) {
    const graph_node at = *graph_at(s->from, n);
    node_notes *notes = &s->notes[n - s->first];
    if (at.op == OP_LANE) {
        notes->copy = copy_input(s, n, &notes->footprint);
    } else if (at.op == OP_CALL) {
        copy_sample(s, n);
    } else if (at.op != OP_RESULT) {
        node in[MAX_OPERANDS] = {0};
        for (int i = 0; i < at.in_count; i++) in[i] = copy_of(s, at.in[i]);
        if (graph_has_failed(&s->to) || graph_has_failed(s->from)) return;
        notes->copy = copy_operation(s, &at, in);
        notes->footprint = find_footprint(s, &at, in);
    }
}

split_graph mote_graph_split(graph *g, node first, const node outputs[SHADED_OUTPUTS], mote_batch_kind kind,
                             int point_lights) {
    if (graph_has_failed(g)) return (split_graph){0};
    const node end = (node)g->nodes.count;
    splitter s = {g, {g->arena}, first, NULL, kind, point_lights, {.hash = kind}};
    s.notes = mote_allocate_zeroed(&g->arena->allocator, (size_t)(end - first) + 1, sizeof *s.notes);
    if (s.notes && mote_graph_start(&s.to)) {
        mark_nodes(&s, outputs, end);
        for (node n = first; n < end; n++) {
            if (s.notes[n - first].is_needed) copy_node(&s, n);
        }
        graph_root roots[SHADED_OUTPUTS];
        for (int i = 0; i < SHADED_OUTPUTS; i++) {
            float low = i < SHADED_SHIFT || i == SHADED_INTENSITY ? 0 : -FLT_MAX,
                  high = i == SHADED_OPACITY || i == SHADED_COVER ? 1 : FLT_MAX;
            roots[i] = (graph_root){mote_graph_limit(&s.to, copy_of(&s, outputs[i]), low, high), ROOT_OUTPUT};
        }
        s.made.hash = hash_bytes(s.made.hash, s.to.nodes.items, s.to.nodes.count * sizeof(graph_node));
        s.made.hash = hash_bytes(s.made.hash, roots, sizeof roots);
        s.made.pixel = mote_graph_link(&s.to, roots, SHADED_OUTPUTS);
    }
    g->out_of_memory = g->out_of_memory || !s.notes || s.to.out_of_memory;
    g->too_large = g->too_large || s.to.too_large;
    mote_free(&g->arena->allocator, s.notes);
    mote_graph_free(&s.to);
    return s.made;
}
