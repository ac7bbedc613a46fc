/* A slab is a row of runs, each taken or free, and a block goes in the first free run that holds it. */
#include "store/slabs.h"

#include "base/numbers.h"

enum { KIB = 1024, MOST_UNITS = 1024, FEWEST_UNITS = 64 };

typedef struct slab {
    char *memory;
    size_t unit; /* 1 KiB, or more in a slab that holds one huge block */
    int units, used;
    int longest; /* no free run is longer */
    bool is_closed;
    int16_t runs[]; /* at each run's first unit, its length: negative if it is free */
} slab;

static int units_for(size_t size, size_t unit) {
    return (int)MIN((size + unit - 1) / unit, MOST_UNITS + 1);
}

/* Joins the free runs that follow a free one to it, and returns its length. */
static int join_free_runs(slab *s, int at) {
    int length = -s->runs[at];
    while (at + length < s->units && s->runs[at + length] < 0) length -= s->runs[at + length];
    s->runs[at] = (int16_t)-length;
    return length;
}

static void *take_from(slab_heap *heap, slab *s, size_t size) {
    int wanted = units_for(size, s->unit);
    if (s->is_closed || s->longest < wanted) return NULL;
    for (int at = 0, length = 0; at < s->units; at += length) {
        length = s->runs[at] > 0 ? s->runs[at] : join_free_runs(s, at);
        if (s->runs[at] > 0 || length < wanted) continue;
        s->runs[at] = (int16_t)wanted;
        if (length > wanted) s->runs[at + wanted] = (int16_t)(wanted - length);
        s->used += wanted;
        heap->used += (size_t)wanted * s->unit;
        heap->peak = MAX(heap->peak, heap->used);
        return s->memory + (size_t)at * s->unit;
    }
    s->longest = wanted - 1;
    return NULL;
}

/* How many slabs start at or before an address. */
static size_t slabs_up_to(const slab_heap *heap, const void *address) {
    size_t low = 0;
    for (size_t high = heap->slabs.count; low < high;) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)heap->slabs.items[middle]->memory <= (uintptr_t)address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* A slab adds a small share to the heap, so that little is ever spare, and holds a whole number of these blocks. */
static slab *add_slab(slab_heap *heap, size_t size) {
    size_t unit = KIB * ((size - 1) / KIB / MOST_UNITS + 1);
    int wanted = units_for(size, unit), units = (int)clamp((double)heap->bytes / 32 / KIB, FEWEST_UNITS, MOST_UNITS);
    units = MAX(units / wanted, 1) * wanted;
    size_t header = (sizeof(slab) + (size_t)units * sizeof(int16_t) + 63) / 64 * 64;
    if (!array_reserve(heap->allocator, &heap->slabs, heap->slabs.count + 1)) return NULL;
    slab *made = mote_allocate(heap->allocator, header + (size_t)units * unit);
    if (!made) return NULL;
    *made = (slab){(char *)made + header, unit, units, .longest = units};
    made->runs[0] = (int16_t)-units;
    heap->bytes += (size_t)units * unit;
    heap->first_open = slabs_up_to(heap, made->memory);
    array_insert_reserved(&heap->slabs, heap->first_open, made);
    return made;
}

void *mote_slabs_take(slab_heap *heap, size_t size) {
    if (size < heap->last_size) heap->first_open = 0;
    heap->last_size = size;
    for (; heap->first_open < heap->slabs.count; heap->first_open++) {
        void *block = take_from(heap, heap->slabs.items[heap->first_open], size);
        if (block) return block;
    }
    slab *added = add_slab(heap, size);
    return added ? take_from(heap, added, size) : NULL;
}

void mote_slabs_return(slab_heap *heap, void *block) {
    size_t index = slabs_up_to(heap, block) - 1;
    slab *s = heap->slabs.items[index];
    int16_t *run = &s->runs[(size_t)((char *)block - s->memory) / s->unit];
    s->used -= *run;
    heap->used -= (size_t)*run * s->unit;
    *run = (int16_t) - *run;
    s->longest = s->units - s->used;
    heap->first_open = MIN(heap->first_open, index);
}

void mote_slabs_trim(slab_heap *heap, bool closes_the_rest) {
    size_t kept = 0;
    for (size_t i = 0; i < heap->slabs.count; i++) {
        slab *s = heap->slabs.items[i];
        s->is_closed = closes_the_rest;
        if (s->used) {
            heap->slabs.items[kept++] = s;
        } else {
            heap->bytes -= (size_t)s->units * s->unit;
            mote_free(heap->allocator, s);
        }
    }
    heap->slabs.count = kept;
    heap->first_open = 0;
}

void mote_slabs_free(slab_heap *heap) {
    for (size_t i = 0; i < heap->slabs.count; i++) mote_free(heap->allocator, heap->slabs.items[i]);
    array_free(heap->allocator, &heap->slabs);
}
