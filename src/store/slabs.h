/* The memory that pages and events are cut from. A block of any size can take the room that others have left, so what
 * one effect has finished with serves the next, whatever its layout. */
#ifndef MOTE_STORE_SLABS_H
#define MOTE_STORE_SLABS_H

#include "base/memory.h"

/* Set the allocator, and leave the rest zero. */
typedef struct {
    const mote_allocator *allocator;
    ARRAY(struct slab *) slabs; /* by address */
    size_t bytes, used;
    size_t peak; /* the most that has been used since the owner last lowered this */

    /* No slab before `first_open` has room for `last_size`. */
    size_t first_open, last_size;
} slab_heap;

/* Aligned to a cache line, and not cleared. NULL if memory has run out. */
void *mote_slabs_take(slab_heap *heap, size_t size);
void mote_slabs_return(slab_heap *heap, void *block);

/* Frees the empty slabs. While the others are closed nothing is taken from them, so that moving each block empties
 * them. */
void mote_slabs_trim(slab_heap *heap, bool closes_the_rest);

void mote_slabs_free(slab_heap *heap);

#endif
