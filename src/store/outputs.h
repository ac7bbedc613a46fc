/* Handing the outputs of a drawing's program to the kernel that writes records, as one array for each. */
#ifndef MOTE_STORE_OUTPUTS_H
#define MOTE_STORE_OUTPUTS_H

#include "store/records.h"

/* It serves all the pages that one program runs over. Its arrays are numbered as the tail, and then the geometry. */
typedef struct {
    const program *program;
    operand sources[RECORD_ARRAYS];

    /* A bit for each array that is to be negated; that stays a uniform; and that may differ on the next page. */
    uint32_t negated, unspread, unsettled;

    /* The halves of columns that are fetched while the page before is written, and while the program runs. */
    uint64_t fetched_early, fetched_late;
    int strands[STRANDS]; /* the first column of each, which a large frame fetches instead */
    record_job job;
} record_outputs;

void mote_plan_outputs(const record_writer *writer, const span_job *first, record_outputs *made);

/* Brings the job's arrays up to date, once the program has run over a page. */
void mote_find_outputs(worker *w, record_outputs *outputs);

#endif
