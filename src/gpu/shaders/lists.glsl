// Scans and sorts. No thread waits for another, and no result depends on which runs first.

uint number_to_scan(uint index) {
    if (scan_source() == SCANS_SUMS) return work[scan_from() + index];
    if (scan_source() == SCANS_MASKS) return bitCount(atomicLoad(masks[scan_from() + index]));
    if (index >= counter(scan_listed())) return 0u;
    uint entry = work[scan_from() + (index + 1u) * BIRTH_KEY_WORDS - 1u];
    return work[scan_entries() + entry * scan_entry_width() + ENTRY_COUNT];
}

// One level of a scan: see sum_before.
void add_up(uint thread) {
    uint sum = 0u, end = min((thread + 1u) * SCANNED_AT_ONCE, scan_count());
    for (uint index = thread * SCANNED_AT_ONCE; index < end; index++) {
        uint number = number_to_scan(index);
        work[scan_to() + index] = sum;
        sum = add_counts(sum, number);
    }
    work[scan_to() + scan_count() + thread] = sum;
}

// Items are sorted by their first words, up to four, in which no two are the same.
bool comes_before(uint item, uvec4 key) {
    uint at = sort_from() + item * sort_width(), word = work[at];
    if (word != key.x) return word < key.x;
    word = work[at + 1u];
    if (word != key.y || sort_width() == 2u) return word < key.y;
    word = work[at + 2u];
    return word < key.z || (word == key.z && work[at + 3u] < key.w);
}

// One pass of a merge sort. An item's new place is the number that come before it, in its own run and in those that
// this is merged with.
void merge_runs(uint thread) {
    uint count = min(counter(sort_counter()), task_threads());
    if (thread >= count) return;
    uint width = sort_width(), run = sort_run(), own = sort_from() + thread * width;
    uvec4 key = uvec4(work[own], work[own + 1u], work[own + min(2u, width - 1u)], work[own + min(3u, width - 1u)]);
    uint first = thread - thread % (run * sort_ways()), end = min(first + run * sort_ways(), count);
    uint place = first + thread % run;
    for (uint start = first; start < end; start += run) {
        uint low = start, high = start == thread - thread % run ? start : min(start + run, end);
        while (low < high) {
            uint middle = (low + high) / 2u;
            if (comes_before(middle, key)) {
                low = middle + 1u;
            } else {
                high = middle;
            }
        }
        place += low - start;
    }
    for (uint k = 0u; k < width; k++) work[sort_to() + place * width + k] = work[own + k];
}
