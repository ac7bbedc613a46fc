/* What `init` reads for each birth: its moment, its number, where the instance then was, and its parent. */
#ifndef MOTE_STORE_BIRTH_INPUTS_H
#define MOTE_STORE_BIRTH_INPUTS_H

#include "store/store.h"

/* The part of a run that goes into one span. */
typedef struct birth_piece {
    cohort *cohort;
    birth_run run;
    uint32_t first, first_id; /* its first birth's index in the run, and id */
    uint32_t span;
    int16_t lane, count;
    bool is_early;               /* see early.h */
    bool needs_check, must_land; /* found as it is born: some may be dead already, or too far out for free flight */
} birth_piece;

/* Fills the lanes that `init` reads, and the columns of `staged` that it does not write, for pieces of one store. */
void mote_fill_birth_inputs(worker *w, const birth_piece *first, const birth_piece *end, const span *staged);

#endif
