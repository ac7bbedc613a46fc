#include "sim/pages.h"

#include "base/numbers.h"

static page_size_class *class_of(page_pool *pool, size_t bytes) {
    for (size_t i = 0; i < pool->classes.count; i++) {
        if (pool->classes.items[i].bytes == bytes) return &pool->classes.items[i];
    }
    bool added = array_push(pool->allocator, &pool->classes, (page_size_class){bytes});
    return added ? &pool->classes.items[pool->classes.count - 1] : NULL;
}

static void add_spare(page_size_class *size, void *data) {
    memcpy(data, &size->first_spare, sizeof size->first_spare);
    size->first_spare = data;
}

/* A slab adds a sixteenth, so that little is ever spare. */
static void add_slab(page_pool *pool, page_size_class *size) {
    size_t count = size->made / 16 + (size->bytes > 65536 ? 1 : 2);
    if (!array_reserve(pool->allocator, &pool->slabs, pool->slabs.count + 1)) return;
    char *slab = mote_allocate_zeroed(pool->allocator, count, size->bytes);
    if (!slab) return;
    pool->slabs.items[pool->slabs.count++] = slab;
    pool->bytes += count * size->bytes;
    pool->pages += count;
    size->made += count;
    while (count > 0) add_spare(size, slab + --count * size->bytes);
}

page mote_page_take(page_pool *pool, int columns, int capacity) {
    page_size_class *size = class_of(pool, page_bytes(columns, capacity));
    if (size && !size->first_spare) add_slab(pool, size);
    if (!size || !size->first_spare) return (page){0};
    page taken = {size->first_spare, .capacity = (int16_t)capacity, .next_check = INFINITY};
    memcpy(&size->first_spare, taken.data, sizeof size->first_spare);
    return taken;
}

void mote_page_return(page_pool *pool, int columns, const page *used) {
    page_size_class *size = class_of(pool, page_bytes(columns, used->capacity));
    if (size) add_spare(size, used->data);
}

void mote_pages_clear(page_pool *pool, int columns, page_list *pages) {
    while (pages->count > 0) mote_page_return(pool, columns, &pages->items[--pages->count]);
}

void mote_pool_free(page_pool *pool) {
    for (size_t i = 0; i < pool->slabs.count; i++) mote_free(pool->allocator, pool->slabs.items[i]);
    mote_free(pool->allocator, pool->slabs.items);
    mote_free(pool->allocator, pool->classes.items);
}

void mote_copy_columns(float *to, size_t to_stride, const float *from, size_t from_stride, int columns, int count) {
    for (int column = 0; column < columns; column++, to += to_stride, from += from_stride) {
        if (count == 1) {
            memcpy(to, from, sizeof *to);
        } else {
            memcpy(to, from, (size_t)count * sizeof *to);
        }
    }
}

void mote_lane_set_add(lane_set *set, int first, int count) {
    while (count > 0) {
        int run = MIN(count, BLOCK - first % BLOCK);
        set->blocks[first / BLOCK] |= (uint16_t)(((1U << run) - 1) << (first % BLOCK));
        first += run;
        count -= run;
    }
}

int mote_lane_set_count(const lane_set *set) {
    int count = 0;
    for (int block = 0; block < PAGE_BLOCKS; block++) count += count_bits(set->blocks[block]);
    return count;
}

/* Moves all of `from`, holes too, to the end of `to`, and returns it to the pool. */
static void absorb(page_pool *pool, int columns, page *to, const page *from) {
    mote_copy_columns(to->data + to->count, (size_t)to->capacity, from->data, (size_t)from->capacity, columns,
                      from->count);
    for (int lane = 0; lane < from->count; lane += BLOCK) {
        int block = (to->count + lane) / BLOCK;
        unsigned bits = (unsigned)from->alive.blocks[lane / BLOCK] << (to->count % BLOCK);
        to->alive.blocks[block] |= (uint16_t)bits;
        if (bits >> BLOCK) to->alive.blocks[block + 1] |= (uint16_t)(bits >> BLOCK);
    }
    to->count = (int16_t)(to->count + from->count);
    to->living = (int16_t)(to->living + from->living);
    to->held = (int16_t)(to->held + from->held);
    to->next_check = MIN(to->next_check, from->next_check);
    mote_page_return(pool, columns, from);
}

page *mote_pages_make_room(page_pool *pool, int columns, page_list *pages, int wanted) {
    const page last = pages->count ? pages->items[pages->count - 1] : (page){0};
    bool grows = last.capacity > 0 && last.capacity < PAGE;
    if (last.count + (grows ? wanted : 1) <= last.capacity) return &pages->items[pages->count - 1];

    /* A small emitter starts on a small page, and outgrows it. */
    int capacity = last.capacity == PAGE ? PAGE : BLOCK;
    while (capacity < PAGE && capacity < wanted + last.count) capacity *= 2;
    if (!grows && !array_reserve(pool->allocator, pages, pages->count + 1)) return NULL;
    page fresh = mote_page_take(pool, columns, capacity);
    if (!fresh.data) return NULL;
    if (grows) absorb(pool, columns, &fresh, &pages->items[--pages->count]);
    pages->items[pages->count] = fresh;
    return &pages->items[pages->count++];
}

void mote_pages_tidy(page_pool *pool, int columns, page_list *pages) {
    size_t kept = 0;
    for (size_t i = 0; i < pages->count; i++) {
        page *next = &pages->items[i], *before = kept ? &pages->items[kept - 1] : NULL;
        if (!next->held) {
            mote_page_return(pool, columns, next);
        } else if (before && before->count + next->count <= before->capacity) {
            absorb(pool, columns, before, next);
        } else if (kept++ != i) {
            pages->items[kept - 1] = *next;
        }
    }
    pages->count = kept;
}
