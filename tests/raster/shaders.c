#include "shaders.h"

static mote_arena arena;

test_shader *begin_shader(mote_batch_kind kind) {
    static graph nodes;
    test_shader *self = mote_arena_take(&arena, 1, sizeof *self);
    nodes = (graph){.arena = &arena};
    if (!self || !mote_graph_start(&nodes)) fail_with("out of memory");
    *self = (test_shader){{.maps = self->maps, .code = &self->code},
                          {.kernels_for = mote_kernels_for},
                          .graph = &nodes,
                          .kind = kind,
                          .outputs = {[SHADED_OPACITY] = ONE, [SHADED_COVER] = ONE, [SHADED_INTENSITY] = ONE}};
    return self;
}

const mote_shader *finish_shader(test_shader *self) {
    graph_root roots[SHADED_OUTPUTS];
    for (int i = 0; i < SHADED_OUTPUTS; i++) roots[i] = (graph_root){self->outputs[i], ROOT_OUTPUT};
    program linked = mote_graph_link(self->graph, roots, SHADED_OUTPUTS);
    assert_false(graph_has_failed(self->graph));
    for (int tier = 0; tier < LIGHT_TIERS; tier++) self->code.pixel[tier] = linked;
    mote_graph_free(self->graph);
    return &self->shader;
}

int free_shaders(void **state) {
    (void)state;
    mote_arena_free(&arena);
    return 0;
}

static bool varies(mote_batch_kind kind, int index) {
    if (index < PIXEL_FOOTPRINT || (index >= PIXEL_POINT && index < PIXEL_NORMAL)) return true;
    if (index < PIXEL_COLOR) return kind != MOTE_BATCH_SPRITES && kind != MOTE_BATCH_POINTS;
    if (index < PIXEL_CELL || index >= PIXEL_CHANNELS) return kind == MOTE_BATCH_STRIPS;
    return index >= PIXEL_NORMAL && (kind == MOTE_BATCH_STRIPS || kind == MOTE_BATCH_MESHES);
}

node pixel_input(test_shader *self, int index) {
    operation leaf = varies(self->kind, index) ? OP_LANE : OP_INPUT;
    return mote_graph_leaf(self->graph, leaf, INPUT(FROM_PIXEL, index), -INFINITY, INFINITY);
}

node scaled_input(test_shader *self, int index, float scale, float offset) {
    graph *g = self->graph;
    node factor = mote_graph_constant(g, scale), addend = mote_graph_constant(g, offset);
    return APPLY(g, OP_MUL_ADD, pixel_input(self, index), factor, addend);
}

void sample_map(test_shader *self, int map, float scale, node results[SAMPLE_RESULTS]) {
    node arguments[SAMPLE_ARGUMENTS] = {[SAMPLE_CELL] = pixel_input(self, PIXEL_CELL)};
    for (int i = 0; i < 2; i++) {
        arguments[SAMPLE_UV + i] = scaled_input(self, PIXEL_UV + i, scale, 0);
        arguments[SAMPLE_FOOTPRINT + i] = scaled_input(self, PIXEL_FOOTPRINT + i, scale, 0);
    }
    mote_graph_call(self->graph, (call){CALL_SAMPLE, SAMPLE_ARGUMENTS, SAMPLE_RESULTS, .map = map}, arguments, results);
}

test_shader *begin_plain_shader(mote_batch_kind kind) {
    test_shader *self = begin_shader(kind);
    graph *g = self->graph;
    node color[4];
    sample_map(self, OWN_TEXTURE, 1, color);
    for (int i = 0; i < 4; i++) color[i] = APPLY(g, OP_MUL, color[i], pixel_input(self, PIXEL_COLOR + i));
    for (int i = 0; i < 3; i++) self->outputs[i] = APPLY(g, OP_FINITE, APPLY(g, OP_DIV, color[i], color[3]));
    self->outputs[SHADED_OPACITY] = color[3];
    return self;
}

const mote_shader *busy_shader(mote_batch_kind kind, bool refracts, bool is_linear) {
    test_shader *self = begin_plain_shader(kind);
    graph *g = self->graph;
    self->maps[0] = (mote_map){spot_texture(true), .repeats = true};
    self->maps[1] = (mote_map){quarters_texture(2), .nearest = true};
    self->shader.map_count = 2, self->shader.refracts = refracts, self->code.is_linear = is_linear;
    node first[4], second[4];
    sample_map(self, 0, 3, first);
    sample_map(self, 1, -2, second);
    for (int i = 0; i < 3; i++) {
        node sum = APPLY(g, OP_MUL_ADD, first[i], second[2 - i], self->outputs[i]);
        for (int input = PIXEL_POINT; input < PIXEL_SUNLIGHT; input += 3) {
            sum = APPLY(g, OP_ADD, sum, APPLY(g, OP_SIN, pixel_input(self, input + i)));
        }
        self->outputs[i] = APPLY(g, OP_ABS, sum);
    }
    for (int i = 0; i < 2; i++) self->outputs[SHADED_SHIFT + i] = APPLY(g, OP_SUB, first[i], second[i]);
    return finish_shader(self);
}
