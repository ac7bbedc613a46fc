#include "program/fixture.h"

#include "program/listing.h"

static mote_arena arena;
static graph only_graph;
graph *const g = &only_graph;
counting_heap heap;

int start_graph(void **state) {
    (void)state;
    heap = (counting_heap){0};
    arena = (mote_arena){.allocator = counting_allocator(&heap)};
    *g = (graph){.arena = &arena};
    return !mote_graph_start(g);
}

int free_graph(void **state) {
    (void)state;
    mote_graph_free(g);
    mote_arena_free(&arena);
    return heap.live_bytes != 0;
}

node number(float value) {
    return mote_graph_constant(g, value);
}

node column(int index, float low, float high) {
    return mote_graph_leaf(g, OP_COLUMN, index, low, high);
}

node any_column(int index) {
    return column(index, -INFINITY, INFINITY);
}

node input(int index) {
    return mote_graph_leaf(g, OP_INPUT, index, -100, 100);
}

program link_outputs(const node *outputs, int count) {
    graph_root roots[16];
    assert_in_range(count, 0, COUNT_OF(roots));
    for (int i = 0; i < count; i++) roots[i] = (graph_root){outputs[i], ROOT_OUTPUT};
    return mote_graph_link(g, roots, count);
}

void assert_listing(program p, const char *wanted) {
    char *text = list_program(&p);
    assert_non_null(text);
    assert_string_equal(text, wanted);
    free(text);
}

void run_on_page(const program *p, mote_simd simd, test_page *page, int count, float (*outputs)[PAGE]) {
    float *uniforms = calloc((size_t)p->uniforms + 1, BLOCK * sizeof(float));
    float *registers = calloc((size_t)p->registers + 1, REGISTER_STRIDE * sizeof(float));
    if (!uniforms || !registers) fail_with("out of memory");
    machine m = {
        .banks = {(float *)p->constants, uniforms, (float *)page->columns, registers},
        .strides = {BLOCK, BLOCK, PAGE, REGISTER_STRIDE},
        .count = count,
    };
    for (int i = 0; i < p->input_count; i++)
        memcpy(uniforms + (size_t)i * BLOCK, page->inputs[p->inputs[i]], sizeof page->inputs[0]);
    const kernels *k = mote_kernels_for(simd);
    k->execute(&m, p, 0, p->uniform_count, BLOCK);
    k->execute(&m, p, p->uniform_count, p->page_count, machine_lanes(&m));
    for (int i = 0; i < p->output_count; i++) {
        for (int lane = 0; lane < count; lane++) outputs[i][lane] = stream_at(machine_output(&m, p, i), (size_t)lane);
    }
    free(uniforms);
    free(registers);
}
