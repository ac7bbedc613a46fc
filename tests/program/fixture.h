/* A graph to build on, and a machine with one page to run its programs. */
#ifndef MOTE_TESTS_PROGRAM_FIXTURE_H
#define MOTE_TESTS_PROGRAM_FIXTURE_H

#include "program/curves.h"
#include "program/kernels.h"
#include "support/test.h"

enum { TEST_COLUMNS = FIXED_COLUMNS + 1, TEST_INPUTS = 4 };

/* Empty at the start of each test. */
extern graph *const g;
extern counting_heap heap;

int start_graph(void **state);
int free_graph(void **state);
#define GRAPH_TEST(name) cmocka_unit_test_setup_teardown(name, start_graph, free_graph)

node number(float value);
node column(int index, float low, float high);
node any_column(int index);
node input(int index);

program link_outputs(const node *outputs, int count);
#define LINK(...) link_outputs((node[]){__VA_ARGS__}, COUNT_OF(((node[]){__VA_ARGS__})))

/* See listing.h. */
void assert_listing(program p, const char *wanted);

typedef struct {
    float columns[TEST_COLUMNS][PAGE];
    float inputs[TEST_INPUTS][PAGE_BLOCKS]; /* for each block, as when a page holds several instances */
} test_page;

/* Runs a program over the first `count` particles, and copies out each of its outputs. */
void run_on_page(const program *p, mote_simd simd, test_page *page, int count, float (*outputs)[PAGE]);

#endif
