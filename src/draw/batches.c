#include "draw/batches.h"

#include "draw/order.h"
#include "mote/preview.h"

static size_t stride_of(const draw_item *item) {
    return (size_t)item->request.stride;
}

static bool is_strip(const draw_item *item) {
    return item->request.kind == MOTE_BATCH_STRIPS;
}

static const mote_strip_point *unsorted_points(const drawer *d, size_t offset) {
    return (const void *)(d->unsorted.items + offset);
}

/* Adds records to the end of the frame, in its last batch if they can be drawn with it. Returns their offset. */
static inline size_t add_records(drawer *d, const draw_item *item, int count) {
    const mote_material *material = &d->materials.items[item->material];
    const record_request *request = &item->request;
    size_t offset = d->frame.size;
    mote_batch *last = d->batches.count ? &d->batches.items[d->batches.count - 1] : NULL;
    if (d->batches.count && last->material == material && last->kind == request->kind && last->layer == item->layer &&
        !last->gpu_buffer) {
        last->count += count;
    } else if (count) {
        drawer_push(d, &d->batches, (mote_batch){request->kind, item->layer, material, offset, count, request->stride});
    }
    d->frame.size += (size_t)count * stride_of(item);
    d->world->drawn += count;
    return offset;
}

/* Has the records that are to be sorted written to a place of their own. */
static bool write_unsorted(drawer *d) {
    size_t size = 0, count = 0;
    for (draw_item *item = d->items.items; d->has_sorted && item < d->items.items + d->items.count; item++) {
        if (!item->is_sorted) continue;
        item->offset = size;
        size += (size_t)item->request.count * stride_of(item);
        count += (size_t)item->request.count;
    }
    d->sorted.count = d->sorting.count = d->unsorted.count = 0;
    if (!count) return true;
    if (!drawer_reserve(d, &d->unsorted, size) || !drawer_reserve(d, &d->sorted, count) ||
        !drawer_reserve(d, &d->sorting, 2 * count))
        return false;
    for (draw_item *item = d->items.items; item < d->items.items + d->items.count; item++) {
        if (item->is_sorted) item->request.records = d->unsorted.items + item->offset;
    }
    mote_records_write(&d->writer, count);
    return true;
}

/* Lists a sorted item's records, with their keys from entry `listed` on. Every kind of record begins with its position.
 * A strip is sorted piece by piece. */
static size_t list_by_depth(drawer *d, const draw_item *item, size_t listed) {
    size_t stride = stride_of(item), offset = item->offset;
    for (int i = 0; i < item->request.count; i++, offset += stride) {
        if (is_strip(item) && !starts_piece(unsorted_points(d, offset))) continue;
        float position[3];
        memcpy(position, d->unsorted.items + offset, sizeof position);
        d->sorting.items[listed++] = (sort_entry){depth_key(&d->frame.view, position), (uint32_t)d->sorted.count};
        d->sorted.items[d->sorted.count++] = (sorted_record){offset, 0, item};
    }
    return listed;
}

/* Adds the sorted records from `next` on whose keys are under `depth`. Returns the first that it has left. */
static const sort_entry *add_farther(drawer *d, const sort_entry *next, const sort_entry *end, uint64_t depth) {
    while (next < end && next->key < depth) {
        const draw_item *item = d->sorted.items[next->value].item;
        int count = 0, records = is_strip(item) ? PIECE_POINTS : 1;
        size_t stride = records * stride_of(item), to = d->frame.size;
        for (; next < end && next->key < depth && d->sorted.items[next->value].item == item;
             next++, count++, to += stride)
            d->sorted.items[next->value].to = to;
        add_records(d, item, count * records);
    }
    return next;
}

/* The GPU's records cannot be sorted among the CPU's one by one. Each family of them goes where its instance is. */
static const sort_entry *add_all_farther(drawer *d, const sort_entry *next, const sort_entry *end, uint64_t depth) {
    for (size_t i = 0; i < d->group_depths.count; i++) {
        next = add_farther(d, next, end, MIN(depth, d->group_depths.items[i]));
        d->world->gpu->draw_slice(d, i, depth);
    }
    return add_farther(d, next, end, depth);
}

static void lay_out_layer(drawer *d, draw_item *first, draw_item *end) {
    size_t to_sort = 0;
    for (const draw_item *item = first; d->has_sorted && item < end; item++) {
        if (item->is_sorted) to_sort = list_by_depth(d, item, to_sort);
    }
    const sort_entry *next = mote_sort(d->sorting.items, to_sort), *last = next + to_sort;
    d->group_depths.count = 0;
    if (d->has_sorted && d->world->gpu) d->world->gpu->sort_layer(d, first, end);
    for (draw_item *item = first; item < end; item++) {
        if (item->is_sorted) continue;
        if (next < last || d->group_depths.count) next = add_all_farther(d, next, last, item->depth);
        if (item->on_gpu && d->world->gpu) d->world->gpu->draw(d, item);
        item->offset = add_records(d, item, item->request.count);
    }
    add_all_farther(d, next, last, UINT64_MAX);
}

static void write_frame(drawer *d, char *records) {
    for (draw_item *item = d->items.items; item < d->items.items + d->items.count; item++)
        item->request.records = item->is_sorted ? NULL : records + item->offset;
    mote_records_write(&d->writer, (size_t)d->world->drawn - d->sorted.count);
    for (size_t i = 0; i < d->sorted.count; i++) {
        const sorted_record *each = &d->sorted.items[i];
        if (is_strip(each->item)) {
            size_t first = each->item->offset, index = (each->from - first) / stride_of(each->item);
            copy_strip_piece(records + each->to, unsorted_points(d, first), index, stride_of(each->item));
        } else if (stride_of(each->item) == sizeof(mote_sprite)) {
            memcpy(records + each->to, d->unsorted.items + each->from, sizeof(mote_sprite));
        } else {
            memcpy(records + each->to, d->unsorted.items + each->from, stride_of(each->item));
        }
    }
}

/* Returns the bytes of its one record, which begins the frame; 0 if there is none. */
static size_t add_scenery(drawer *d) {
    mote_effect *effect = d->world->scenery.effect;
    if (!effect || !drawer_push(d, &d->effects, effect)) return 0;
    mote_effect_hold(effect);
    const drawing *solid = effect->drawings[0];
    size_t size = sizeof(mote_model) + (size_t)channels_of(solid) * sizeof(float);
    drawer_push(d, &d->batches,
                (mote_batch){MOTE_BATCH_MESHES, MOTE_PREVIEW_SCENE_LAYER, &solid->material, 0, 1, (int)size});
    return d->frame.size = size;
}

static void write_scenery(const drawer *d, char *record, size_t size) {
    mote_model model = d->world->scenery.model;
    EACH_AXIS(axis) model.position[axis] -= d->frame.view.origin[axis];
    memcpy(record, &model, sizeof model);
    memcpy(record + sizeof model, d->world->scenery.channels, size - sizeof model);
}

void mote_make_batches(drawer *d, mote_buffer_source *source, void *user) {
    if (d->items.count && !write_unsorted(d)) return;
    size_t scenery_size = add_scenery(d);
    for (draw_item *first = d->items.items, *end = first; d->items.count && first < d->items.items + d->items.count;
         first = end) {
        while (end < d->items.items + d->items.count && end->layer == first->layer) end++;
        lay_out_layer(d, first, end);
    }
    if (!d->frame.size || d->memory.has_run_out) return;
    char *records = source(user, d->frame.size);
    d->frame.records = records;
    d->memory.has_run_out = !records;
    if (records && scenery_size) write_scenery(d, records, scenery_size);
    if (records && d->items.count) write_frame(d, records);
}
