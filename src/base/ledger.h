/* Two allocators that stand in front of another. A ledger counts what is held, and a recycler keeps small blocks for
 * their next use. Neither may be moved once it has been started. */
#ifndef MOTE_BASE_LEDGER_H
#define MOTE_BASE_LEDGER_H

#include "base/memory.h"

typedef struct {
    mote_allocator allocator; /* allocate through this */
    mote_allocator source;
    size_t bytes;
    bool has_run_out; /* the source has refused. It is not asked again until this is cleared */
} ledger;

void mote_ledger_start(ledger *book, mote_allocator source);

/* Whether freeing a block gives it back. With a host's arena it does not, so there is no use in doing so early. */
static inline bool ledger_can_give_back(const ledger *book) {
    return !book->source.allocate || book->source.release;
}

enum { RECYCLED_SIZES = 37 };

typedef struct {
    mote_allocator allocator; /* allocate through this */
    ledger *source;
    size_t used; /* bytes, not counting the spare blocks */
    void *spares[RECYCLED_SIZES];
} recycler;

void mote_recycler_start(recycler *bin, ledger *source);

/* Gives the spare blocks back to the source. */
void mote_recycler_empty(recycler *bin);

#endif
