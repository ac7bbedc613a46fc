/* Results as a Markdown table, which also reads well in a terminal, and as a chart. */
#ifndef MOTE_BENCH_REPORT_H
#define MOTE_BENCH_REPORT_H

#include "measure.h"

#include <stdio.h>

void report_heading(FILE *file);
void report_row(FILE *file, const bench_result *result);

#endif
