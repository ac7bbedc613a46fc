/* A cohort whose particles are on the GPU. It has no spans, and the operations of store.h pass it on to these. */
#ifndef MOTE_STORE_REMOTE_H
#define MOTE_STORE_REMOTE_H

#include "store/store.h"

typedef struct remote_calls {
    void (*clear)(cohort *c);
    void (*release)(cohort *c);
    bool (*has_mortals)(const cohort *c);
    void (*shift)(cohort *c, const double shift[3]);
    void (*land)(cohort *c);
    void (*thin)(cohort *c, int count);
    void (*take_over)(cohort *c, cohort *from); /* whose columns are the same */
    int (*read)(const cohort *c, const particle_arrays *to, bool as_drawn);
    void (*enclose)(const cohort *c, scene_box *box);
} remote_calls;

typedef struct remote_cohort {
    const remote_calls *calls;
} remote_cohort;

#endif
