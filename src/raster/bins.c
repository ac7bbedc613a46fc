/* A counting sort, by slices of the items so that threads can share it and the order still holds. When the tiles'
 * lists would be too long to hold at once, as when many sprites fill the picture, it is done for a run of tiles at a
 * time. So memory grows with the number of items, and never with their size.
 *
 * A pass that refracts may read any pixel, so all the tiles must first be painted up to it. The frame is therefore
 * drawn in rounds, and each such pass begins a new one. */
#include "raster/bins.h"

#include "base/jobs.h"
#include "raster/behind.h"

enum { SLICE_ITEMS = 1024, MOST_SLICES = 64, SPARE_ENTRIES = 1 << 20 };

typedef struct {
    bins *memory;
    const drawing *job;
    bounds_kernel *bounds;
    tile_kernel *paint;
    int tiles;
    uint32_t first_item, end_item; /* the round in hand */
    bool is_first, is_last;
    int slices;
    int first_tile, end_tile; /* the run in hand */
} sorting;

static uint32_t slice_start(const sorting *self, int slice) {
    uint64_t count = self->end_item - self->first_item;
    return self->first_item + (uint32_t)(count * (uint64_t)slice / (uint64_t)self->slices);
}

static uint32_t *slice_cursors(const sorting *self, int slice) {
    return self->memory->cursors.items + (size_t)slice * (size_t)self->tiles;
}

/* Moves a slice's cursors on by its items in the run of tiles, and lists those in `entries` unless that is NULL. */
static inline void visit_tiles(const sorting *self, int slice, uint32_t *entries) {
    uint32_t *cursors = slice_cursors(self, slice);
    const tile_box *boxes = self->memory->boxes.items;
    int columns = self->job->columns, first_tile = self->first_tile, end_tile = self->end_tile;
    for (uint32_t item = slice_start(self, slice), end = slice_start(self, slice + 1); item < end; item++) {
        tile_box box = boxes[item];
        for (int row = box.top; row < box.bottom; row++) {
            int tile = row * columns + box.left, stop = row * columns + box.right;
            if (tile < first_tile) tile = first_tile;
            if (stop > end_tile) stop = end_tile;
            for (; tile < stop; tile++) {
                if (entries) entries[cursors[tile]] = item;
                cursors[tile]++;
            }
        }
    }
}

static void count_slice(void *context, int slice, int worker) {
    const sorting *self = context;
    (void)worker;
    self->bounds(self->job, slice_start(self, slice), slice_start(self, slice + 1), self->memory->boxes.items);
    memset(slice_cursors(self, slice), 0, (size_t)self->tiles * sizeof(uint32_t));
    visit_tiles(self, slice, NULL);
}

static void list_slice(void *context, int slice, int worker) {
    const sorting *self = context;
    (void)worker;
    visit_tiles(self, slice, self->memory->entries.items);
}

/* Once the lists are made, the last slice's cursors stand at their ends. */
static void paint_tile(void *context, int index, int worker) {
    const sorting *self = context;
    const uint32_t *ends = slice_cursors(self, self->slices - 1) + self->first_tile;
    uint32_t start = index ? ends[index - 1] : 0;
    easel at = mote_easel_for(&self->memory->easels, self->job, self->first_tile + index, worker);
    at.loads = self->is_first;
    at.stores = self->is_last;
    self->paint(&at, self->memory->entries.items + start, ends[index] - start);
}

static void copy_tile(void *context, int tile, int worker) {
    const sorting *self = context;
    easels *memory = &self->memory->easels;
    behind_update(memory->behind.items, &self->job->image, mote_easel_for(memory, self->job, tile, worker).target);
}

static size_t tile_count(const sorting *self, int tile) {
    size_t count = 0;
    for (int slice = 0; slice < self->slices; slice++) count += slice_cursors(self, slice)[tile];
    return count;
}

/* Takes as many more tiles as `room` entries hold, and turns their counts to places. */
static void begin_next_run(sorting *self, size_t room) {
    uint32_t used = 0;
    self->first_tile = self->end_tile;
    for (; self->end_tile < self->tiles && used + tile_count(self, self->end_tile) <= room; self->end_tile++) {
        for (int slice = 0; slice < self->slices; slice++) {
            uint32_t *cursor = &slice_cursors(self, slice)[self->end_tile], count = *cursor;
            *cursor = used;
            used += count;
        }
    }
}

static int most_slices(const mote_jobs *jobs) {
    int threads = jobs_threads(jobs);
    return threads == 1 ? 1 : (int)lesser(4 * threads, MOST_SLICES);
}

/* Draws the items from the last round's end up to `end_item`. */
static bool draw_round(sorting *self, const mote_raster_options *options, uint32_t end_item) {
    self->first_item = self->end_item;
    self->end_item = end_item;
    double count = end_item - self->first_item, needed = 1;
    self->slices = (int)held(count / SLICE_ITEMS, 1, most_slices(&options->jobs));
    self->first_tile = 0;
    self->end_tile = self->tiles;
    jobs_for_each(&options->jobs, self->slices, count_slice, self);

    for (int tile = 0; tile < self->tiles; tile++) needed += (double)tile_count(self, tile);
    size_t room = (size_t)lesser(needed, 2 * count + SPARE_ENTRIES);
    if (!array_reserve(&options->allocator, &self->memory->entries, room)) return false;

    for (self->end_tile = 0; self->end_tile < self->tiles;) {
        begin_next_run(self, room);
        jobs_for_each(&options->jobs, self->slices, list_slice, self);
        jobs_for_each(&options->jobs, self->end_tile - self->first_tile, paint_tile, self);
    }
    self->is_first = false;
    return true;
}

bool mote_bins_draw(bins *self, const mote_raster_options *options, const drawing *job) {
    const mote_allocator *allocator = &options->allocator;
    sorting sort = {self,
                    job,
                    SIMD_PICK(mote_raster_bounds, options->simd),
                    SIMD_PICK(mote_raster_tile, options->simd),
                    .tiles = job->columns * job->rows,
                    .is_first = true};
    if (!mote_easels_reserve(&self->easels, allocator, job, jobs_threads(&options->jobs)) ||
        !array_reserve(allocator, &self->boxes, job->item_count) ||
        !array_reserve(allocator, &self->cursors, (size_t)most_slices(&options->jobs) * (size_t)sort.tiles)) {
        return false;
    }
    for (int i = 0; i < job->pass_count; i++) {
        if (!pass_refracts(&job->passes[i])) continue;
        if (!draw_round(&sort, options, job->passes[i].first_item)) return false;
        jobs_for_each(&options->jobs, sort.tiles, copy_tile, &sort);
    }
    sort.is_last = true;
    return draw_round(&sort, options, job->item_count);
}

void mote_bins_free(bins *self, const mote_allocator *allocator) {
    mote_free(allocator, self->boxes.items);
    mote_free(allocator, self->cursors.items);
    mote_free(allocator, self->entries.items);
    mote_easels_free(&self->easels, allocator);
}
