/* A counting sort, by slices of the items so that threads can share it and the order still holds. When the tiles'
 * lists would be too long to hold at once, as when many sprites fill the picture, it is done for a run of tiles at a
 * time. So memory grows with the number of items, and never with their size. */
#include "raster/bins.h"

#include "base/jobs.h"

enum { SLICE_ITEMS = 1024, MOST_SLICES = 64, SPARE_ENTRIES = 1 << 20 };

typedef struct {
    bins *memory;
    const drawing *job;
    bounds_kernel *bounds;
    tile_kernel *paint;
    int slices, tiles;
    int first_tile, end_tile; /* the run in hand */
} sorting;

static uint32_t slice_start(const sorting *self, int slice) {
    return (uint32_t)((uint64_t)self->job->item_count * (uint64_t)slice / (uint64_t)self->slices);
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
    self->paint(self->job, self->first_tile + index, self->memory->entries.items + start, ends[index] - start,
                &self->memory->canvases[worker]);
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

bool mote_bins_draw(bins *self, const mote_raster_options *options, const drawing *job) {
    const mote_allocator *allocator = &options->allocator;
    int threads = jobs_threads(&options->jobs), tiles = job->columns * job->rows;
    int most_slices = threads == 1 ? 1 : (int)lesser(4 * threads, MOST_SLICES);
    sorting sort = {self,
                    job,
                    SIMD_PICK(mote_raster_bounds, options->simd),
                    SIMD_PICK(mote_raster_tile, options->simd),
                    .slices = (int)held((double)job->item_count / SLICE_ITEMS, 1, most_slices),
                    .tiles = tiles,
                    .end_tile = tiles};
    if (!self->canvases) self->canvases = mote_allocate_zeroed(allocator, (size_t)threads, sizeof(canvas));
    if (!self->canvases || !array_reserve(allocator, &self->boxes, job->item_count) ||
        !array_reserve(allocator, &self->cursors, (size_t)most_slices * (size_t)tiles)) {
        return false;
    }
    jobs_for_each(&options->jobs, sort.slices, count_slice, &sort);

    double needed = 1;
    for (int tile = 0; tile < tiles; tile++) needed += (double)tile_count(&sort, tile);
    size_t room = (size_t)lesser(needed, 2.0 * job->item_count + SPARE_ENTRIES);
    if (!array_reserve(allocator, &self->entries, room)) return false;

    for (sort.end_tile = 0; sort.end_tile < tiles;) {
        begin_next_run(&sort, room);
        jobs_for_each(&options->jobs, sort.slices, list_slice, &sort);
        jobs_for_each(&options->jobs, sort.end_tile - sort.first_tile, paint_tile, &sort);
    }
    return true;
}

void mote_bins_free(bins *self, const mote_allocator *allocator) {
    mote_free(allocator, self->boxes.items);
    mote_free(allocator, self->cursors.items);
    mote_free(allocator, self->entries.items);
    mote_free(allocator, self->canvases);
}
