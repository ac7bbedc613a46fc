/* Particles are kept in pages, in order of birth, with one array for each column. A death leaves a hole, and holes
 * are closed without changing the order, which is what keeps blended smoke from flickering. */
#ifndef MOTE_SIM_PAGES_H
#define MOTE_SIM_PAGES_H

#include "base/memory.h"
#include "program/kernels.h"

/* These are kept side by side, apart from their data, so that looking over a million particles' pages is quick. */
typedef struct {
    float *data;
    lane_set alive;
    int16_t capacity, count; /* the count includes holes */
    int16_t living, held;    /* the held include the dead whose trails are draining */
    double next_check;       /* no particle in free flight dies before this moment */
} page;

typedef ARRAY(page) page_list;

typedef struct {
    size_t bytes;
    size_t made;
    void *first_spare;
} page_size_class;

/* Set the allocator, and leave the rest zero. Memory is kept until the pool is freed, so steady play allocates none. */
typedef struct {
    const mote_allocator *allocator;
    ARRAY(page_size_class) classes;
    ARRAY(void *) slabs;
    size_t pages, bytes;
} page_pool;

/* An empty page, with no data if memory has run out. */
page mote_page_take(page_pool *pool, int columns, int capacity);
void mote_page_return(page_pool *pool, int columns, const page *used);
void mote_pages_clear(page_pool *pool, int columns, page_list *pages);
void mote_pool_free(page_pool *pool);

/* The last page, with room for at least one more of the `wanted`; NULL if memory has run out. */
page *mote_pages_make_room(page_pool *pool, int columns, page_list *pages, int wanted);

/* Drops empty pages, and joins neighbours that fit in one. */
void mote_pages_tidy(page_pool *pool, int columns, page_list *pages);

void mote_copy_columns(float *to, size_t to_stride, const float *from, size_t from_stride, int columns, int count);

void mote_lane_set_add(lane_set *set, int first, int count);
int mote_lane_set_count(const lane_set *set);

static inline lane_set first_lanes(int count) {
    lane_set set = {{0}};
    mote_lane_set_add(&set, 0, count);
    return set;
}

static inline float *page_column(const page *of, int column) {
    return of->data + (size_t)column * (size_t)of->capacity;
}

static inline size_t page_bytes(int columns, int capacity) {
    return (size_t)columns * (size_t)capacity * sizeof(float);
}

#endif
