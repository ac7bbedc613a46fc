// Arranging records in a batch, as draw/batches.c and store/strips.c do. One of the flags chooses the step. Where a step
// copies records, it reads them through `pages`.

const uint U_WORD = 3u;    // of a strip's point ...
const uint LINK_WORD = 7u; // ... in the low half

void write_command(uint records) {
    work[batch_command(job)] = batch_vertices(job);
    work[batch_command(job) + 1u] = records;
    for (uint k = 2u; k < 5u; k++) work[batch_command(job) + k] = 0u;
}

uint unsorted_at(uint index) { return batch_unsorted(job) + index * batch_stride(job); }
uint sorted_index(uint place) { return pages[batch_keys(job) + 2u * place + 1u]; }
uint link_of(uint index) { return pages[unsorted_at(index) + LINK_WORD] & 65535u; }

// How many of the sorted keys are under `key`, or equal to it if `takes_ties`.
uint count_under(uint key, bool takes_ties) {
    uint low = 0u, high = counters[batch_count(job)];
    while (low < high) {
        uint middle = (low + high) / 2u, other = pages[batch_keys(job) + 2u * middle];
        if (other < key || (other == key && takes_ties)) {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return low;
}

// Returns where it went.
uint copy_record(uint index, uint place) {
    uint start = unsorted_at(index), to = batch_to(job) + place * batch_stride(job);
    for (uint k = 0u; k < batch_stride(job); k++) work[to + k] = pages[start + k];
    return to;
}

uint copy_point(uint index, uint place, uint link) {
    uint to = copy_record(index, place);
    work[to + LINK_WORD] = (pages[unsorted_at(index) + LINK_WORD] & 0xffff0000u) | link;
    return to;
}

#if PLACE

// Gives each piece the index of its first record, and the batch its count.
void main() {
    find_job(gl_WorkGroupID.x, gl_LocalInvocationIndex);
    if (item != 0u) return;
    uint records = 0u;
    for (uint k = 0u; k < batch_piece_count(job); k++) {
        counters[batch_first(job) + k] = records;
        records += counters[jobs[batch_pieces(job) + 2u * k]] * jobs[batch_pieces(job) + 2u * k + 1u];
    }
    counters[batch_count(job)] = records;
    if (batch_command(job) != NOWHERE) write_command(records);
}

#elif JOIN

float age_of(uint place) { return uintBitsToFloat(pages[unsorted_at(sorted_index(place)) + U_WORD]); }

// Links the points of ribbons, which have been sorted by strip, and lays the texture along them.
void main() {
    find_job(gl_WorkGroupID.x, gl_LocalInvocationIndex);
    if (item >= counters[batch_count(job)]) return;
    uint strip = pages[batch_keys(job) + 2u * item], head = count_under(strip, false), tail = count_under(strip, true) - 1u;
    bool is_joined = item < tail && link_of(sorted_index(item)) == link_of(sorted_index(min(item + 1u, tail)));
    uint to = copy_point(sorted_index(item), counters[batch_first(job)] + item, is_joined ? MOTE_STRIP_DRAWN : MOTE_STRIP_END);
    float seconds = age_of(tail) - age_of(head);
    float u = seconds > 0.0 ? (age_of(item) - age_of(head)) / seconds : float(item - head) / float(max(tail - head, 1u));
    work[to + U_WORD] = floatBitsToUint(u);
}

#elif KEYS

// As depth_key. A point that begins no piece gets the greatest key, and is left out.
void main() {
    find_job(gl_WorkGroupID.x, gl_LocalInvocationIndex);
    if (item >= counters[batch_count(job)]) return;
    uint at = unsorted_at(item);
    vec3 place = vec3(uintBitsToFloat(work[at]), uintBitsToFloat(work[at + 1u]), uintBitsToFloat(work[at + 2u]));
    uint bits = floatBitsToUint(-dot3(place, batch_forward(job)));
    uint key = bits > 0x80000000u ? ~bits : bits | 0x80000000u;
    if (batch_is_strip(job) && (work[at + LINK_WORD] & 65535u) != MOTE_STRIP_DRAWN) key = 0xffffffffu;
    work[batch_keys(job) + 2u * item] = key;
    work[batch_keys(job) + 2u * item + 1u] = item;
}

#elif GATHER

// As copy_strip_piece.
void copy_piece(uint index, uint place) {
    bool has_before = index > 0u && link_of(max(index, 1u) - 1u) != MOTE_STRIP_END;
    bool has_after = link_of(index + 1u) != MOTE_STRIP_END;
    copy_point(has_before ? index - 1u : index, place, has_before ? MOTE_STRIP_HIDDEN : MOTE_STRIP_END);
    copy_record(index, place + 1u);
    copy_point(index + 1u, place + 2u, has_after ? MOTE_STRIP_HIDDEN : MOTE_STRIP_END);
    copy_point(has_after ? index + 2u : index + 1u, place + 3u, MOTE_STRIP_END);
}

// Copies, in order, the records whose keys lie in the batch's range.
void main() {
    find_job(gl_WorkGroupID.x, gl_LocalInvocationIndex);
    if (item > counters[batch_count(job)]) return;
    uint first = count_under(batch_least_key(job), false), count = count_under(batch_end_key(job), false) - first;
    if (item == 0u) write_command(count * (batch_is_strip(job) ? PIECE_POINTS : 1u));
    if (item >= count) return;
    if (batch_is_strip(job)) {
        copy_piece(sorted_index(first + item), item * PIECE_POINTS);
    } else {
        copy_record(sorted_index(first + item), item);
    }
}

#endif
