#include "raster/easels.h"

#include "raster/behind.h"

/* As array_reserve, for an array whose items need not be kept. It gets no more room than it wants, all zero. */
#define renew(allocator, array, wanted)                                                                                \
    ((wanted) <= (array)->capacity ||                                                                                  \
     (array_free(allocator, array), (array)->items = mote_allocate_zeroed(allocator, wanted, array_item_size(array)),  \
      (array)->capacity = (array)->items ? (wanted) : 0))

bool mote_easels_reserve(easels *self, const mote_allocator *allocator, const drawing *job, int threads) {
    self->machine_floats = 0;
    self->smooths = self->refracts = false;
    for (int i = 0; i < job->pass_count; i++) {
        const pass *batch = &job->passes[i];
        if (batch->code) self->machine_floats = MAX(self->machine_floats, machine_floats(batch->code));
        self->smooths |= batch->smooths;
        self->refracts |= pass_refracts(batch);
    }
    size_t canvases = (size_t)(self->refracts ? job->columns * job->rows : threads);
    size_t edges = self->smooths ? (size_t)threads : 0, machines = (size_t)threads * self->machine_floats + 1;
    size_t behind = self->refracts ? behind_floats(&job->image) : 0;
    return renew(allocator, &self->canvases, canvases) && renew(allocator, &self->edges, edges) &&
           renew(allocator, &self->machines, machines) && renew(allocator, &self->behind, behind);
}

easel mote_easel_for(const easels *self, const drawing *job, int tile, int thread) {
    return (easel){job,
                   tile,
                   .target = &self->canvases.items[self->refracts ? tile : thread],
                   .edges = self->smooths ? &self->edges.items[thread] : NULL,
                   .machine_memory = self->machines.items + (size_t)thread * self->machine_floats,
                   .behind = self->behind.items};
}

void mote_easels_free(easels *self, const mote_allocator *allocator) {
    mote_free(allocator, self->canvases.items);
    mote_free(allocator, self->edges.items);
    mote_free(allocator, self->machines.items);
    mote_free(allocator, self->behind.items);
}
