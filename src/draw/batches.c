/* A frame's batches. In each layer the unsorted items come first, and then all that ask for it, far to near. */
#include "draw/drawer.h"

/* Lengthens the last batch, if these records can be drawn with it. */
static void add_records(drawer *d, const draw_item *item, size_t offset, int count) {
    mote_batch next = {item->drawing->kind,
                       item->owner->saved.layer,
                       &d->materials.items[item->material],
                       offset,
                       count,
                       (int)record_size(item->drawing->kind)};
    if (d->batches.count) {
        mote_batch *last = &d->batches.items[d->batches.count - 1];
        if (last->material == next.material && last->kind == next.kind && last->layer == next.layer) {
            last->count += count;
            return;
        }
    }
    world_push(d->world, &d->batches, next);
}

/* Every kind of record begins with its position. */
static size_t list_by_depth(drawer *d, const draw_item *item, size_t listed) {
    const float *forward = d->frame.view.forward;
    size_t stride = record_size(item->drawing->kind), offset = item->offset;
    for (int i = 0; i < item->count; i++, offset += stride, listed++) {
        float position[3];
        memcpy(position, d->unsorted.items + offset, sizeof position);
        float nearness = -(position[0] * forward[0] + position[1] * forward[1] + position[2] * forward[2]);
        d->sorting.items[listed] = (sort_entry){sort_key(nearness), (uint32_t)listed};
        d->places.items[listed] = (unsorted_record){offset, item};
    }
    return listed;
}

/* Returns where the layer's records end. */
static size_t sort_layer(drawer *d, size_t count, char *records, size_t offset) {
    const sort_entry *order = mote_sort(d->sorting.items, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const draw_item *item = d->places.items[order[first].value].item;
        size_t stride = record_size(item->drawing->kind);
        char *to = records + offset;
        for (; end < count && d->places.items[order[end].value].item == item; end++, to += stride) {
            const char *from = d->unsorted.items + d->places.items[order[end].value].offset;
            if (stride == sizeof(mote_sprite)) {
                memcpy(to, from, sizeof(mote_sprite));
            } else {
                memcpy(to, from, stride);
            }
        }
        add_records(d, item, offset, (int)(end - first));
        offset += (end - first) * stride;
    }
    return offset;
}

void mote_make_batches(drawer *d, char *records) {
    size_t offset = 0, to_sort = 0;
    for (size_t i = 0; i < d->items.count; i++) {
        const draw_item *item = &d->items.items[i];
        if (item->drawing->sorted) {
            to_sort = list_by_depth(d, item, to_sort);
        } else if (item->count) {
            add_records(d, item, offset, item->count);
            offset += (size_t)item->count * record_size(item->drawing->kind);
        }
        if (to_sort && (i + 1 == d->items.count || item[1].owner->saved.layer != item->owner->saved.layer)) {
            offset = sort_layer(d, to_sort, records, offset);
            to_sort = 0;
        }
    }
}
