/* Ribbons run across pages, so their points are first gathered, and put in order: by strip, and newest first. */
#include "draw/drawer.h"

enum { X, WIDTH = 3, COLOR, CELL = COLOR + 4, AGE, WRAPS, GATHERED, U = GATHERED, JOINED, ARRAYS };

/* Fills the arrays newest first, and the entries with each point's strip. */
static void gather(drawer *d, const draw_item *item, float *const arrays[GATHERED], sort_entry *entries) {
    const emitter *rules = item->state->rules;
    const program *p = &item->drawing->record[item->state->saved.mode];
    worker *w = drawing_worker(d, mote_own_worker(d->world));
    uint32_t at = (uint32_t)item->state->living;
    EACH_PAGE(each, item->state) {
        bind_page(w, each);
        run_program(w, p, item->owner, item->state);
        strip_streams s = mote_strip_streams(&w->machine, p);
        const stream from[] = {s.position[0], s.position[1], s.position[2], s.width, s.color[0],
                               s.color[1],    s.color[2],    s.color[3],    s.cell};
        for (int lane = 0; lane < each->count; lane++) {
            if (!lane_set_has(&each->alive, lane)) continue;
            at--;
            for (int k = 0; k < AGE; k++) arrays[k][at] = stream_at(from[k], (size_t)lane);
            arrays[AGE][at] = (float)(item->owner->saved.clock - page_column(each, COLUMN_BIRTH_HIGH)[lane] -
                                      page_column(each, COLUMN_BIRTH_LOW)[lane]);
            arrays[WRAPS][at] = rules->wraps_column == NO_COLUMN ? 0 : page_column(each, rules->wraps_column)[lane];
            entries[at] = (sort_entry){float_bits(page_column(each, rules->strip_column)[lane]), at};
        }
    }
}

/* The texture runs by age, so that it does not jump at each birth; or by count, along a strip born all at once. */
static void join_strips(float *const arrays[ARRAYS], const sort_entry *order, size_t count) {
    for (size_t head = 0, tail = 0; head < count; head = ++tail) {
        while (tail + 1 < count && order[tail + 1].key == order[head].key) tail++;
        float span = arrays[AGE][tail] - arrays[AGE][head];
        for (size_t i = head; i <= tail; i++) {
            arrays[U][i] =
                span > 0 ? (arrays[AGE][i] - arrays[AGE][head]) / span : (float)(i - head) / (float)MAX(tail - head, 1);
            arrays[JOINED][i] = i < tail && arrays[WRAPS][i] == arrays[WRAPS][i + 1] ? 1 : 0;
        }
    }
}

void mote_build_ribbon(drawer *d, draw_item *item) {
    mote_world *world = d->world;
    size_t count = (size_t)item->state->living, stride = 1 + count + BLOCK + 1;
    if (!count || !world_reserve(world, &d->points, (GATHERED + ARRAYS) * stride) ||
        !world_reserve(world, &d->sorting, 2 * count) ||
        !world_reserve(world, &d->segments, d->segments.count + count)) {
        return;
    }
    memset(d->points.items, 0, ARRAYS * stride * sizeof(float));
    float *arrays[ARRAYS], *gathered[GATHERED];
    for (size_t k = 0; k < ARRAYS; k++) arrays[k] = d->points.items + k * stride + 1;
    for (size_t k = 0; k < GATHERED; k++) gathered[k] = d->points.items + (ARRAYS + k) * stride;
    gather(d, item, gathered, d->sorting.items);
    const sort_entry *order = mote_sort(d->sorting.items, count);
    for (size_t k = 0; k < GATHERED; k++) {
        for (size_t i = 0; i < count; i++) arrays[k][i] = gathered[k][order[i].value];
    }
    join_strips(arrays, order, count);

    ribbon_points points = {(int)count,    {arrays[X], arrays[X + 1], arrays[X + 2]},
                            arrays[WIDTH], {arrays[COLOR], arrays[COLOR + 1], arrays[COLOR + 2], arrays[COLOR + 3]},
                            arrays[CELL],  arrays[U],
                            arrays[JOINED]};
    item->first_segment = d->segments.count;
    item->count = world->kernels->write_ribbons(&points, &d->strips, d->segments.items + d->segments.count);
    d->segments.count += (size_t)item->count;
}
