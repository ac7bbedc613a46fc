/* Memory from a host's allocator: single blocks, growing arrays, and arenas that are freed whole. */
#ifndef MOTE_BASE_MEMORY_H
#define MOTE_BASE_MEMORY_H

#include "mote/base.h"

#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Aligned to a cache line, and not cleared. NULL when the allocator refuses. */
void *mote_allocate(const mote_allocator *allocator, size_t size);
void *mote_allocate_zeroed(const mote_allocator *allocator, size_t count, size_t size);

/* NULL is ignored. The allocator may lie inside the block. */
void mote_free(const mote_allocator *allocator, void *memory);

/* A growing array. All zero is empty. */
#define ARRAY(type)                                                                                                    \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

/* Makes room for `wanted` items. On failure it yields false, and the array is as it was. */
#define array_reserve(allocator, array, wanted)                                                                        \
    ((size_t)(wanted) <= (array)->capacity ||                                                                          \
     mote_array_grow(allocator, &(array)->items, &(array)->capacity, (array)->count, wanted, array_item_size(array)))

/* NOLINTNEXTLINE(bugprone-sizeof-expression): an item may well be a pointer */
#define array_item_size(array) sizeof *(array)->items

/* Appends an item, or yields false. */
#define array_push(allocator, array, ...)                                                                              \
    (array_reserve(allocator, array, (array)->count + 1) &&                                                            \
     ((array)->items[(array)->count] = __VA_ARGS__, (array)->count++, true))

/* Inserts an item before the one at `index`, where there is room for it. */
#define array_insert_reserved(array, index, item)                                                                      \
    (memmove((array)->items + (index) + 1, (array)->items + (index),                                                   \
             ((array)->count++ - (index)) * array_item_size(array)),                                                   \
     (array)->items[index] = (item))

#define array_remove(array, index) mote_array_remove((array)->items, &(array)->count, index, array_item_size(array))

/* Shrinks it to room for `kept` items, which is at least its count. If memory has run out, it stays as it is. */
#define array_trim(allocator, array, kept)                                                                             \
    mote_array_resize(allocator, &(array)->items, &(array)->capacity, (array)->count, kept, array_item_size(array))

#define array_free(allocator, array)                                                                                   \
    (mote_free(allocator, (array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

void mote_array_remove(void *items, size_t *count, size_t index, size_t item_size);
bool mote_array_resize(const mote_allocator *allocator, void *items, size_t *capacity, size_t count, size_t wanted,
                       size_t item_size);
bool mote_array_grow(const mote_allocator *allocator, void *items, size_t *capacity, size_t count, size_t wanted,
                     size_t item_size);

/* Set `allocator` and leave the rest zero. */
typedef struct mote_arena {
    mote_allocator allocator;
    struct mote_arena_block *blocks;
    size_t used, size; /* of the newest block */
} mote_arena;

/* Zeroed, and aligned for any item of this size up to a cache line. NULL when the allocator refuses. */
void *mote_arena_take(mote_arena *arena, size_t count, size_t size);

/* A terminated copy of `length` bytes. */
char *mote_arena_string(mote_arena *arena, const char *text, size_t length);

void mote_arena_free(mote_arena *arena);

#endif
