/* Picking one row of a table, each as likely as its weight: a triangle of a mesh, or a patch of an image. */
#ifndef MOTE_MODULES_WEIGHTS_H
#define MOTE_MODULES_WEIGHTS_H

#include "language/stage.h"

typedef struct {
    const void *source;
    int count, width;
    double (*describe)(const void *source, int index, float *row); /* fills a row, and returns its weight */
    const char *if_weightless;                                     /* what to say of a source with no weight */
} weighted_rows;

/* Fills `row` with the numbers of the row that the site's chance 0 picks. `name` is where the file names the source. */
void mote_pick_row(const site *at, const mote_node *name, const weighted_rows *rows, node *row);

#endif
