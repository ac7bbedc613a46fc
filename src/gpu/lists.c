#include "gpu/lists.h"

static uint32_t next_level(uint32_t count) {
    return (count + SCANNED_AT_ONCE - 1) / SCANNED_AT_ONCE;
}

uint32_t mote_gpu_scan_words(uint32_t count) {
    uint32_t words = 1;
    for (; count > 1; count = next_level(count)) words += count;
    return words;
}

bool mote_gpu_scan_level(device *dev, scan_job first, int level, gpu_buffer masks, gpu_buffer work) {
    scan_job job = first;
    for (; level > 0; level--)
        job = (scan_job){SCANS_SUMS, job.to + job.count, job.to + job.count, next_level(job.count)};
    if (job.count <= 1) return false;
    task_job task = {.threads = next_level(job.count), .job = PUT(dev, job)};
    mote_gpu_dispatch(
        dev, &(dispatch){dev->chores[CHORE_SCAN], task, masks, .work = work, .words_moved = 2 * (uint64_t)job.count});
    return true;
}

uint32_t mote_gpu_sort(device *dev, gpu_buffer work, uint32_t items, uint32_t room, uint32_t width, uint32_t counter) {
    /* Short runs are quick to search, so more of them are merged at once. */
    sort_job job = {items, items + room * width, width, counter, .run = 1, .ways = 16};
    for (; job.run < room; job = (sort_job){job.to, job.from, width, counter, job.run * job.ways, 4}) {
        task_job task = {.threads = room, .job = PUT(dev, job)};
        mote_gpu_dispatch(
            dev, &(dispatch){dev->chores[CHORE_MERGE], task, .work = work, .words_moved = 2 * (uint64_t)width * room});
        mote_gpu_barrier(dev);
    }
    return job.from;
}
