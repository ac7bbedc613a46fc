// One pass of a stable merge sort; `detail` counts the passes. Each pair finds its own place among MERGED_RUNS sorted runs,
// by a binary search of each. Neighbouring threads search alike, so most of those reads come from the cache.

uint keys;

// How many of the keys from `first` up to `end` are under `key`, or equal to it if `takes_ties`.
uint count_ahead(uint first, uint end, uint key, bool takes_ties) {
    uint low = first, high = end;
    while (low < high) {
        uint middle = (low + high) / 2u, other = work[keys + 2u * middle];
        if (other < key || (other == key && takes_ties)) {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return low - first;
}

void main() {
    find_job(gl_WorkGroupID.x, gl_LocalInvocationIndex);
    uint count = counters[sort_count(job)], run = 1u;
    if (item >= count) return;
    for (uint k = 0u; k < detail; k++) run *= MERGED_RUNS;
    keys = sort_keys(job) + detail % 2u * 2u * sort_room(job);
    uint key = work[keys + 2u * item], own = item - item % run, start = item - item % (run * MERGED_RUNS), place = start;
    for (uint first = start; first < min(start + run * MERGED_RUNS, count); first += run) {
        place += first == own ? item - own : count_ahead(first, min(first + run, count), key, first < own);
    }
    uint to = sort_keys(job) + (1u - detail % 2u) * 2u * sort_room(job) + 2u * place;
    work[to] = key;
    work[to + 1u] = work[keys + 2u * item + 1u];
}
