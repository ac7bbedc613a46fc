#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { LINE = 64, SMALLEST_BLOCK = 2048, LARGEST_BLOCK = 1 << 20 };

/* Lies just before each aligned block. */
typedef struct {
    void *start;
    size_t size;
} block_header;

struct mote_arena_block {
    struct mote_arena_block *next;
};

void *mote_allocate(const mote_allocator *allocator, size_t size) {
    if (size > SIZE_MAX / 2) return NULL;
    size += sizeof(block_header) + LINE;
    char *start = allocator && allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
    if (!start) return NULL;
    char *memory = start + sizeof(block_header);
    memory += (LINE - (uintptr_t)memory % LINE) % LINE;
    memcpy(memory - sizeof(block_header), &(block_header){start, size}, sizeof(block_header));
    return memory;
}

void *mote_allocate_zeroed(const mote_allocator *allocator, size_t count, size_t size) {
    if (size && count > SIZE_MAX / size) return NULL;
    void *memory = mote_allocate(allocator, count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void mote_free(const mote_allocator *allocator, void *memory) {
    if (!memory) return;
    block_header header;
    memcpy(&header, (char *)memory - sizeof header, sizeof header);
    if (!allocator || !allocator->allocate) {
        free(header.start);
    } else if (allocator->release) {
        allocator->release(allocator->user, header.start, header.size);
    }
}

void mote_array_remove(void *items, size_t *count, size_t index, size_t item_size) {
    char *gap = (char *)items + index * item_size;
    memmove(gap, gap + item_size, (--*count - index) * item_size);
}

bool mote_array_resize(const mote_allocator *allocator, void *items, size_t *capacity, size_t count, size_t wanted,
                       size_t item_size) {
    if (wanted == *capacity) return true;
    void *old, *fresh = wanted ? mote_allocate(allocator, wanted * item_size) : NULL;
    if (wanted && !fresh) return false;
    memcpy(&old, items, sizeof old);
    if (fresh && count) memcpy(fresh, old, count * item_size);
    mote_free(allocator, old);
    memcpy(items, &fresh, sizeof fresh);
    *capacity = wanted;
    return true;
}

bool mote_array_grow(const mote_allocator *allocator, void *items, size_t *capacity, size_t count, size_t wanted,
                     size_t item_size) {
    /* The slack is what keeps a steady load, which wavers a little, from allocating again. */
    return wanted <= SIZE_MAX / 4 / item_size &&
           mote_array_resize(allocator, items, capacity, count, wanted + wanted / 2 + 8, item_size);
}

static bool add_block(mote_arena *arena, size_t bytes) {
    size_t size = arena->size < SMALLEST_BLOCK ? SMALLEST_BLOCK : arena->size * 2;
    if (size > LARGEST_BLOCK) size = LARGEST_BLOCK;
    if (size < LINE + bytes) size = LINE + bytes;
    struct mote_arena_block *block = mote_allocate(&arena->allocator, size);
    if (!block) return false;
    block->next = arena->blocks;
    arena->blocks = block;
    arena->used = LINE;
    arena->size = size;
    return true;
}

void *mote_arena_take(mote_arena *arena, size_t count, size_t size) {
    if (size == 0 || count > SIZE_MAX / 4 / size) return NULL;
    size_t bytes = count * size;
    size_t alignment = size % LINE == 0 ? LINE : size & (~size + 1);
    arena->used = (arena->used + alignment - 1) / alignment * alignment;
    if ((!arena->blocks || arena->used + bytes > arena->size) && !add_block(arena, bytes)) return NULL;
    char *memory = (char *)arena->blocks + arena->used;
    arena->used += bytes;
    return memset(memory, 0, bytes);
}

char *mote_arena_string(mote_arena *arena, const char *text, size_t length) {
    char *copy = mote_arena_take(arena, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

void mote_arena_free(mote_arena *arena) {
    while (arena->blocks) {
        struct mote_arena_block *block = arena->blocks;
        arena->blocks = block->next;
        mote_free(&arena->allocator, block);
    }
    arena->used = arena->size = 0;
}
