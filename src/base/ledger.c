#include "base/ledger.h"

#include <stdlib.h>
#include <string.h>

static void *ledger_allocate(void *user, size_t size) {
    ledger *book = user;
    if (book->has_run_out) return NULL;
    void *memory = book->source.allocate ? book->source.allocate(book->source.user, size) : malloc(size);
    book->has_run_out = !memory;
    book->bytes += memory ? size : 0;
    return memory;
}

static void ledger_release(void *user, void *memory, size_t size) {
    ledger *book = user;
    book->bytes -= size;
    if (!book->source.allocate) {
        free(memory);
    } else if (book->source.release) {
        book->source.release(book->source.user, memory, size);
    }
}

void mote_ledger_start(ledger *book, mote_allocator source) {
    *book = (ledger){{ledger_allocate, ledger_release, book}, source};
}

/* From 128 bytes to 64 KiB, with four sizes to each doubling. */
static size_t recycled_size(int index) {
    return (size_t)(128 + 32 * (index % 4)) << index / 4;
}

/* The first size that is large enough, or RECYCLED_SIZES. */
static int size_index(size_t size) {
    int index = 0;
    while (index + 4 < RECYCLED_SIZES && recycled_size(index + 4) < size) index += 4;
    while (index < RECYCLED_SIZES && recycled_size(index) < size) index++;
    return index;
}

/* A spare block begins with the address of the next. */
static void *pop_spare(recycler *bin, int index) {
    void *memory = bin->spares[index];
    memcpy(&bin->spares[index], memory, sizeof memory);
    return memory;
}

static void *recycler_allocate(void *user, size_t size) {
    recycler *bin = user;
    int index = size_index(size);
    void *memory = index == RECYCLED_SIZES ? ledger_allocate(bin->source, size)
                   : bin->spares[index]    ? pop_spare(bin, index)
                                           : ledger_allocate(bin->source, recycled_size(index));
    bin->used += memory ? size : 0;
    return memory;
}

static void recycler_release(void *user, void *memory, size_t size) {
    recycler *bin = user;
    int index = size_index(size);
    bin->used -= size;
    if (index == RECYCLED_SIZES) {
        ledger_release(bin->source, memory, size);
    } else {
        memcpy(memory, &bin->spares[index], sizeof memory);
        bin->spares[index] = memory;
    }
}

void mote_recycler_start(recycler *bin, ledger *source) {
    *bin = (recycler){{recycler_allocate, recycler_release, bin}, source};
}

void mote_recycler_empty(recycler *bin) {
    for (int index = 0; index < RECYCLED_SIZES; index++) {
        while (bin->spares[index]) ledger_release(bin->source, pop_spare(bin, index), recycled_size(index));
    }
}
