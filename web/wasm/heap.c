/* malloc and free, in a sixth of the C library's code. The engine pools its pages, so these are seldom called.
 * Blocks tile the memory. A free one merges with its neighbours, and waits in the list for its power of two. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { GRAIN = 16, PAGE_BYTES = 65536, LISTS = 32, SMALLEST_REST = 4 * GRAIN };

/* Sizes are in bytes, and count this header. */
typedef struct block {
    uint32_t size, size_before;
    struct block *next, **link; /* in its list; `link` is what points to it there, and NULL while it is in use */
} block;

static block *lists[LISTS];
static block *end; /* an empty block, in use, at the memory's end */

static block *after(block *self, uint32_t bytes) {
    return (block *)((char *)self + bytes);
}

static int list_of(uint32_t size) {
    return LISTS - 1 - __builtin_clz(size);
}

static void resize(block *self, uint32_t size) {
    self->size = after(self, size)->size_before = size;
}

static void unlist(block *self) {
    *self->link = self->next;
    if (self->next) self->next->link = self->link;
    self->link = NULL;
}

void free(void *memory) {
    if (!memory) return;
    block *self = (block *)memory - 1;
    block *before = (block *)((char *)self - self->size_before), *next = after(self, self->size);
    if (next->link) {
        unlist(next);
        resize(self, self->size + next->size);
    }
    if (before->link) { /* the first block is its own `before`, and is still in use */
        unlist(before);
        resize(before, before->size + self->size);
        self = before;
    }
    self->link = &lists[list_of(self->size)];
    self->next = *self->link;
    if (self->next) self->next->link = &self->next;
    *self->link = self;
}

/* Nothing else grows the memory, so the new pages follow the old. */
static bool grow(uint32_t size) {
#ifdef __wasm__
    uint32_t pages = size / PAGE_BYTES + 2;
    size_t first = __builtin_wasm_memory_grow(0, pages);
    if (first == SIZE_MAX) return false;
    block *fresh = end ? end : (block *)(first * PAGE_BYTES);
    end = (block *)((first + pages) * PAGE_BYTES - sizeof *end);
    resize(fresh, (uint32_t)((char *)end - (char *)fresh));
    free(fresh + 1);
    return true;
#else /* for tools that read this code as the host's */
    return size && end;
#endif
}

static block *find(uint32_t size) {
    for (int list = list_of(size); list < LISTS; list++) {
        for (block *self = lists[list]; self; self = self->next) {
            if (self->size >= size) return self;
        }
    }
    return NULL;
}

void *malloc(size_t bytes) {
    if (bytes > INT32_MAX) return NULL;
    uint32_t size = (uint32_t)((sizeof(block) + bytes + GRAIN - 1) / GRAIN * GRAIN);
    block *self = find(size);
    if (!self && grow(size)) self = find(size);
    if (!self) return NULL;
    unlist(self);
    uint32_t spare = self->size - size;
    if (spare >= SMALLEST_REST) {
        block *rest = after(self, size);
        rest->link = NULL;
        resize(self, size);
        resize(rest, spare);
        free(rest + 1);
    }
    return self + 1;
}
