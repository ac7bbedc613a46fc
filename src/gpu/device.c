#include "gpu/device.h"

enum {
    LEAST_WORDS = 1024,
    MOST_GROUPS = 65535,
    SPARE_RUNS = 240, /* that a buffer which nobody wants is kept for */
    TABLE_RUNS = 16   /* after which a table that nobody has used counts as waste */
};

void mote_gpu_fail(device *dev, mote_status status, const char *format, ...) {
    if (dev->has_failed) return;
    dev->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    mote_error_format(&dev->failure, status, (mote_place){0}, format, arguments);
    va_end(arguments);
}

/* A list with a pass missing could give any picture. */
static void require_memory(device *dev, bool has_it) {
    if (!has_it) mote_gpu_fail(dev, MOTE_ERROR_MEMORY, "out of memory, so the GPU's particles are lost");
}

void mote_gpu_add_pass(device *dev, mote_gpu_pass pass) {
    bool frees = pass.action == MOTE_GPU_FREE_BUFFER || pass.action == MOTE_GPU_FREE_SHADER;
    pass_list *list = pass.action == MOTE_GPU_UPLOAD ? &dev->uploads : &dev->passes;
    if (frees && dev->has_failed) {
        dev->back.run(dev->back.user, &pass, 1);
    } else if (!dev->has_failed && !array_push(dev->allocator, list, pass)) {
        require_memory(dev, false);
        mote_gpu_add_pass(dev, pass);
    }
}

static void free_buffer(device *dev, gpu_buffer *buffer) {
    if (buffer->name) mote_gpu_add_pass(dev, (mote_gpu_pass){MOTE_GPU_FREE_BUFFER, .buffers = {buffer->name}});
    dev->link.stats.bytes -= (uint64_t)buffer->words * 4;
    *buffer = (gpu_buffer){0};
}

/* Sizes come in steps of at most an eighth, so that a buffer can serve again. */
static gpu_buffer make_buffer(device *dev, uint64_t wanted) {
    if (dev->has_failed || wanted > dev->largest) return (gpu_buffer){0};
    uint64_t step = LEAST_WORDS;
    while (step * 16 <= wanted) step *= 2;
    uint32_t words = (uint32_t)MIN((MAX(wanted, 1) + step - 1) / step * step, dev->largest);
    uint32_t name = dev->back.make_buffer(dev->back.user, (size_t)words * 4);
    if (name) dev->link.stats.bytes += (uint64_t)words * 4;
    return (gpu_buffer){name, name ? words : 0};
}

static void free_spares(device *dev, uint64_t older_than) {
    size_t kept = 0;
    for (size_t i = 0; i < dev->spares.count; i++) {
        spare_buffer *each = &dev->spares.items[i];
        if (each->since < older_than) {
            free_buffer(dev, &each->buffer);
        } else {
            dev->spares.items[kept++] = *each;
        }
    }
    dev->spares.count = kept;
}

gpu_buffer mote_gpu_take(device *dev, uint64_t words) {
    spare_buffer *best = NULL;
    for (size_t i = dev->spares.count; i-- > 0;) {
        spare_buffer *each = &dev->spares.items[i];
        bool fits = each->buffer.words >= words && each->buffer.words <= 2 * words + LEAST_WORDS;
        if (fits && (!best || each->buffer.words < best->buffer.words)) best = each;
    }
    if (best) {
        gpu_buffer found = best->buffer;
        *best = dev->spares.items[--dev->spares.count];
        return found;
    }
    /* While an effect grows, each buffer that it leaves behind is too small to serve again. */
    for (size_t i = 0; i < dev->spares.count; i++) {
        spare_buffer *each = &dev->spares.items[i];
        if (each->buffer.words < words && each->buffer.words >= words / 2 && each->since < dev->runs) each->since = 0;
    }
    gpu_buffer made = make_buffer(dev, words);
    free_spares(dev, made.name ? 1 : UINT64_MAX);
    if (!made.name && !dev->has_failed) dev->has_run_out = true;
    return made;
}

void mote_gpu_give_back(device *dev, gpu_buffer *buffer) {
    if (buffer->name && !array_push(dev->allocator, &dev->spares, (spare_buffer){*buffer, dev->runs}))
        free_buffer(dev, buffer);
    *buffer = (gpu_buffer){0};
}

/* For the device's own buffers, which it cannot do without. The first `kept` words stay. */
static void grow(device *dev, gpu_buffer *buffer, uint64_t words, uint32_t kept) {
    if (words <= buffer->words) return;
    gpu_buffer made = make_buffer(dev, MAX(words, MIN(2 * (uint64_t)buffer->words, dev->largest)));
    if (!made.name) {
        mote_gpu_fail(dev, MOTE_ERROR_MEMORY, "the GPU has no room for a buffer of %d KiB", (int)(words / 256 + 1));
        return;
    }
    if (kept) {
        mote_gpu_barrier(dev);
        mote_gpu_add_pass(dev, (mote_gpu_pass){MOTE_GPU_COPY, .size = kept * 4, .buffers = {buffer->name, made.name}});
    }
    free_buffer(dev, buffer);
    *buffer = made;
}

void mote_gpu_open(device *dev) {
    dev->runs = 1;
    dev->counter_words = COUNTER_WORDS; /* which hold SCRATCH_COUNTER */
    grow(dev, &dev->table_buffer, 1, 0);
    grow(dev, &dev->counter_buffer, 1, 0);
    for (int binding = BIND_MASKS; binding < MOTE_GPU_BINDINGS; binding++) grow(dev, &dev->unused[binding], 1, 0);
}

void mote_gpu_close(device *dev) {
    free_spares(dev, UINT64_MAX);
    mote_gpu_run(dev);
    free_buffer(dev, &dev->job_buffer);
    free_buffer(dev, &dev->table_buffer);
    free_buffer(dev, &dev->counter_buffer);
    for (int binding = 0; binding < MOTE_GPU_BINDINGS; binding++) free_buffer(dev, &dev->unused[binding]);
    mote_gpu_run(dev);
    array_free(dev->allocator, &dev->uploads);
    array_free(dev->allocator, &dev->passes);
    array_free(dev->allocator, &dev->jobs);
    array_free(dev->allocator, &dev->spares);
    array_free(dev->allocator, &dev->tables);
    array_free(dev->allocator, &dev->free_counters);
}

void mote_gpu_clear_counters(device *dev, uint32_t first, uint32_t count) {
    task_job task = {.threads = count, .job = PUT(dev, (chore_job){.first = first})};
    mote_gpu_dispatch(dev, &(dispatch){dev->chores[CHORE_CLEAR], task});
    mote_gpu_barrier(dev);
}

uint32_t mote_gpu_take_counters(device *dev) {
    uint32_t address = dev->counter_words;
    if (dev->free_counters.count) {
        address = dev->free_counters.items[--dev->free_counters.count];
    } else {
        if (!array_reserve(dev->allocator, &dev->free_counters, address / COUNTER_WORDS)) return NOWHERE;
        grow(dev, &dev->counter_buffer, address + COUNTER_WORDS, address);
        dev->counter_words += COUNTER_WORDS;
    }
    mote_gpu_clear_counters(dev, address, COUNTER_WORDS);
    return address;
}

void mote_gpu_return_counters(device *dev, uint32_t address) {
    if (address != NOWHERE) dev->free_counters.items[dev->free_counters.count++] = address;
}

uint32_t mote_gpu_put(device *dev, const void *words, size_t count) {
    size_t address = dev->jobs.count;
    require_memory(dev, dev->has_failed || array_reserve(dev->allocator, &dev->jobs, address + count));
    if (dev->has_failed || !count) return (uint32_t)address;
    memcpy(dev->jobs.items + address, words, count * 4);
    dev->jobs.count += count;
    return (uint32_t)address;
}

uint32_t mote_gpu_table(device *dev, const float *numbers, size_t count, uint64_t version) {
    for (size_t i = 0; i < dev->tables.count; i++) {
        gpu_table *each = &dev->tables.items[i];
        if (each->numbers != numbers || each->words != count || each->version != version) continue;
        each->last_used = dev->runs;
        return each->address;
    }
    gpu_table made = {numbers, version, dev->runs, dev->table_words, (uint32_t)count};
    grow(dev, &dev->table_buffer, (uint64_t)made.address + count, made.address);
    require_memory(dev, dev->has_failed || array_push(dev->allocator, &dev->tables, made));
    mote_gpu_add_pass(dev, (mote_gpu_pass){MOTE_GPU_UPLOAD, .argument = made.address * 4, .size = made.words * 4,
                                           .buffers = {dev->table_buffer.name}, .bytes = numbers});
    dev->table_words += made.words;
    return made.address;
}

/* Once most of the buffer is waste, it starts again, and what is still wanted is uploaded again. */
static void review_tables(device *dev) {
    uint64_t wanted = 0;
    for (size_t i = 0; i < dev->tables.count; i++)
        wanted += dev->tables.items[i].last_used + TABLE_RUNS > dev->runs ? dev->tables.items[i].words : 0;
    if (dev->table_words > 2 * wanted + MIN(1 << 20, dev->largest / 4)) dev->tables.count = dev->table_words = 0;
}

void mote_gpu_dispatch(device *dev, const dispatch *of) {
    if (!of->shader) mote_gpu_fail(dev, MOTE_ERROR_UNSUPPORTED, "a compute shader is missing");
    const gpu_buffer given[MOTE_GPU_BINDINGS] = {{0},       dev->table_buffer, dev->counter_buffer, of->masks,
                                                 of->pages, of->work,          of->target};
    mote_gpu_pass pass = {MOTE_GPU_DISPATCH, of->shader};
    for (int k = 0; k < MOTE_GPU_BINDINGS; k++) pass.buffers[k] = given[k].name ? given[k].name : dev->unused[k].name;
    for (task_job task = of->task; task.first < task.threads; task.first += MOST_GROUPS * MOTE_GPU_GROUP_SIZE) {
        pass.argument = PUT(dev, task);
        pass.groups = MIN((task.threads - task.first - 1) / MOTE_GPU_GROUP_SIZE + 1, MOST_GROUPS);
        mote_gpu_add_pass(dev, pass);
        dev->needs_barrier = true;
        dev->link.stats.dispatches++;
    }
    dev->link.stats.moved += of->task.threads ? of->words_moved * 4 : 0;
}

void mote_gpu_barrier(device *dev) {
    if (dev->needs_barrier) mote_gpu_add_pass(dev, (mote_gpu_pass){MOTE_GPU_BARRIER});
    dev->link.stats.barriers += dev->needs_barrier;
    dev->needs_barrier = false;
}

/* Puts the upload of the jobs, and then all the other passes, after the uploads of tables. */
static void gather_passes(device *dev) {
    grow(dev, &dev->job_buffer, dev->jobs.count, 0);
    if (dev->jobs.count)
        mote_gpu_add_pass(dev, (mote_gpu_pass){MOTE_GPU_UPLOAD, .size = (uint32_t)dev->jobs.count * 4,
                                               .buffers = {dev->job_buffer.name}, .bytes = dev->jobs.items});
    for (size_t i = 0; i < dev->uploads.count; i++) dev->link.stats.uploaded += dev->uploads.items[i].size;
    require_memory(dev, array_reserve(dev->allocator, &dev->uploads, dev->uploads.count + dev->passes.count));
    for (size_t i = 0; i < dev->passes.count; i++) {
        mote_gpu_pass pass = dev->passes.items[i];
        if (pass.action == MOTE_GPU_DISPATCH) pass.buffers[BIND_JOBS] = dev->job_buffer.name;
        if (dev->has_failed) {
            mote_gpu_add_pass(dev, pass);
        } else {
            dev->uploads.items[dev->uploads.count++] = pass;
        }
    }
}

void mote_gpu_run(device *dev) {
    if (dev->passes.count || dev->uploads.count) {
        mote_gpu_barrier(dev);
        gather_passes(dev);
        if (!dev->has_failed && !dev->back.run(dev->back.user, dev->uploads.items, (int)dev->uploads.count))
            mote_gpu_fail(dev, MOTE_ERROR_UNSUPPORTED, "the GPU was lost, and its particles with it");
    }
    dev->uploads.count = dev->passes.count = dev->jobs.count = 0;
    dev->runs++;
    review_tables(dev);
    if (dev->runs > SPARE_RUNS) free_spares(dev, dev->runs - SPARE_RUNS);
}
