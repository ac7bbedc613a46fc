/* Step plus draw data, against the baselines and against itself. */
#include "bench.h"

const bench_row engine_rows[] = {
    {0},
};
