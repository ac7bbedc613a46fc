// Work on whole segments that needs no program. One of the flags chooses it.

#if PACK || UNPACK

// Holes are closed in order: the held go to the work buffer, at `detail`, and come back as a block. The job is the segment.
void main() {
    find_job(gl_WorkGroupID.x, gl_LocalInvocationIndex);
    uint packed_tail = counter_of(job, SEGMENT_PACKED), columns = segment_lasting(job);
    for (uint k = 0u; k < TILES_IN_A_MOVE && packed_tail > 0u; k++) {
        uint slot = (group * TILES_IN_A_MOVE + k) * TILE + gl_LocalInvocationIndex;
#if PACK
        if (slot >= packed_tail || !is_among(job, CHANNEL_HELD, slot)) continue;
        uint place = rank_among(job, CHANNEL_HELD, slot);
#else
        if (slot >= counter_of(job, SEGMENT_NEWBORN)) continue;
        uint place = slot;
#endif
        particle = slot_at(job, slot);
        uint aside = detail + place / TILE * TILE * columns + place % TILE;
        for (uint column = 0u; column < columns; column++) {
#if PACK
            work[aside + column * TILE] = column_bits(column);
#else
            set_bits(column, work[aside + column * TILE]);
#endif
        }
    }
}

#elif COUNT

shared uint shares[TILE];

// A group sums one channel of the segment that is its job. Each thread takes a run of tiles.
void main() {
    uint lane = gl_LocalInvocationIndex;
    find_job(gl_WorkGroupID.x, lane);
    uint tiles = used_tiles(job), each = (tiles + TILE - 1u) / TILE, counts = counts_at(job, group), sums = sums_at(job, group);
    uint first = min(lane * each, tiles), end = min(first + each, tiles), sum = 0u;
    for (uint tile = first; tile < end; tile++) sum = capped_sum(sum, counters[counts + tile]);
    shares[lane] = sum;
    barrier();
    if (first == end && lane > 0u) return;
    sum = 0u;
    for (uint other = 0u; other < lane; other++) sum = capped_sum(sum, shares[other]);
    for (uint tile = first; tile < end; tile++) {
        counters[sums + tile] = sum;
        sum = capped_sum(sum, counters[counts + tile]);
    }
    if (end == tiles) counters[segment_counters(job) + SEGMENT_TOTALS + group] = sum;
}

#elif REPORT

// Copies a cohort's counters to `detail`, and then each segment's serial number and totals.
void main() {
    find_job(gl_WorkGroupID.x, gl_LocalInvocationIndex);
    if (item < COHORT_WORDS) work[detail + item] = counters[part_counters(job) + item];
    for (uint index = item; index < part_segment_count(job); index += TILE) {
        uint segment = segment_at(job, index), channels = segment_channels(segment);
        uint at = detail + COHORT_WORDS + index * (1u + channels);
        work[at] = segment_serial(segment);
        for (uint channel = 0u; channel < channels; channel++) work[at + 1u + channel] = total_of(segment, channel);
    }
}

#elif SHIFT

// Adds to a run of places in the columns of the segment at `detail`.
void main() {
    find_job(gl_WorkGroupID.x, gl_LocalInvocationIndex);
    if (item >= counter_of(detail, SEGMENT_TAIL)) return;
    particle = slot_at(detail, item);
    for (uint k = 0u; k < shift_places(job); k++) {
        uint column = shift_column(job) + 3u * k;
        set_vector(column, add3(add3(column_vector(column), shift_high(job)), shift_low(job)));
    }
}

#endif
