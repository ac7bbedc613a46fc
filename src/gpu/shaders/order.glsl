// Putting records in order: the points of ribbons strip by strip, and whatever is sorted by depth from far to near.

// A ribbon's pieces follow any of other drawings in the same buffer.
uint first_ribbon_record() { return made_by_pieces(ribbon_first_piece()); }

// Its key is its strip, and then its rank turned round, so that the newest comes first.
void list_point(uint slot) {
    uint first = first_ribbon_record(), edges = ribbon_edges();
    if (slot == 0u) atomicStore(counters[SCRATCH_COUNTER], (made_by_pieces(ribbon_end_piece()) - first) / edges);
    if (!is_living(slot)) return;
    own_page = page_of(slot);
    uint rank = (made_before() - first) / edges + rank_of(slot, 0u), at = ribbon_notes() + rank * NOTE_WORDS;
    work[ribbon_keys() + 2u * rank] = column_bits(ribbon_strip_column());
    work[ribbon_keys() + 2u * rank + 1u] = ~rank;
    work[at + NOTE_AGE] = floatBitsToUint(own_age());
    work[at + NOTE_WRAPS] = 0u;
    if (ribbon_wraps_column() != NOWHERE) work[at + NOTE_WRAPS] = column_bits(ribbon_wraps_column());
}

// Among sorted pairs of a key and a value: how many have a key that is under `key`, or is at most that.
uint count_under(uint pairs, uint count, uint key, bool or_equal) {
    uint low = 0u, high = count;
    while (low < high) {
        uint middle = (low + high) / 2u, found = work[pairs + 2u * middle];
        if (found < key || (or_equal && found == key)) {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return low;
}

uint note_in_place(uint place) { return ribbon_notes() + (~work[ribbon_keys() + 2u * place + 1u]) * NOTE_WORDS; }

// The texture runs by age; or by count, along a strip that was born all at once.
void measure_point(uint place) {
    uint count = counter(SCRATCH_COUNTER);
    if (place >= count) return;
    uint strip = work[ribbon_keys() + 2u * place], own = note_in_place(place);
    uint head = count_under(ribbon_keys(), count, strip, false), tail = count_under(ribbon_keys(), count, strip, true) - 1u;
    float youngest = work_float(note_in_place(head) + NOTE_AGE), seconds = work_float(note_in_place(tail) + NOTE_AGE) - youngest;
    float share = seconds > 0.0 ? (work_float(own + NOTE_AGE) - youngest) / seconds : float(place - head) / float(max(tail - head, 1u));
    work[own + NOTE_PLACE] = place;
    work[own + NOTE_ALONG] = floatBitsToUint(share);
    work[own + NOTE_IS_JOINED] = place < tail && work[own + NOTE_WRAPS] == work[note_in_place(min(place + 1u, tail)) + NOTE_WRAPS] ? 1u : 0u;
}

vec3 target_vector(uint at) { return vec3(uintBitsToFloat(target[at]), uintBitsToFloat(target[at + 1u]), uintBitsToFloat(target[at + 2u])); }

// The thread of each strip's head walks along it, and multiplies each point's repeats by the distance so far.
void tile_strip(uint head) {
    if (head >= counter(SCRATCH_COUNTER)) return;
    if (head > 0u && work[note_in_place(head - 1u) + NOTE_IS_JOINED] != 0u) return;
    uint last_edge = (ribbon_edges() - 1u) * ribbon_stride(), first = first_ribbon_record();
    float covered = 0.0;
    vec3 before = vec3(0.0);
    bool goes_on = true;
    for (uint place = head; goes_on; place++) {
        uint at = RECORD_MARGIN + (first + place * ribbon_edges()) * ribbon_stride();
        vec3 middle = 0.5 * target_vector(at) + 0.5 * target_vector(at + last_edge);
        if (place > head) covered += length(middle - before);
        before = middle;
        uint u = floatBitsToUint(min(covered * uintBitsToFloat(target[at + 3u]), 3e38));
        target[at + 3u] = u;
        target[at + last_edge + 3u] = u;
        goes_on = work[note_in_place(place) + NOTE_IS_JOINED] != 0u;
    }
}

// From here on, the records that are yet to be sorted are bound as the pages.
const uint LINK_WORD = 7u;

uint unsorted_word(uint record, uint word) { return pages[RECORD_MARGIN + record * depth_stride() + word]; }
uint link_of(uint record) { return unsorted_word(record, LINK_WORD) & 0xffffu; }

// A strip is sorted piece by piece. A point that starts none goes to the end, which no slice reaches.
void list_depth(uint record) {
    uint count = made_in_all();
    if (record == 0u) atomicStore(counters[SCRATCH_COUNTER], count);
    if (record >= count) return;
    vec3 place;
    for (uint axis = 0u; axis < 3u; axis++) place[axis] = uintBitsToFloat(unsorted_word(record, axis));
    bool is_drawn = !depth_is_strip() || (link_of(record) != MOTE_STRIP_END && link_of(record) != MOTE_STRIP_HIDDEN);
    work[depth_keys() + 2u * record] = is_drawn ? min(sort_key(-dot3(place, depth_forward())), 0xfffffffeu) : 0xffffffffu;
    work[depth_keys() + 2u * record + 1u] = record;
}

void widen_span(uint thread) {
    uint count = count_under(depth_keys(), made_in_all(), 0xffffffffu, false);
    if (count == 0u) return;
    atomicMax(counters[depth_span()], ~work[depth_keys()]);
    atomicMax(counters[depth_span() + 1u], work[depth_keys() + 2u * (count - 1u)]);
}

float number_of_key(uint key) { return uintBitsToFloat(key ^ (key >= 0x80000000u ? 0x80000000u : 0xffffffffu)); }

// The first key of a band. The bands evenly divide the depths of the slice at which there are records.
uint band_start(uint band) {
    if (band == 0u) return depth_least();
    if (band == depth_bands()) return depth_end();
    uint least = max(depth_least(), ~counter(depth_span())), most = max(min(depth_end(), counter(depth_span() + 1u)), least);
    float place = wide_mix(number_of_key(least), number_of_key(most), float(band) / float(depth_bands()));
    return clamp(sort_key(place), depth_least(), depth_end());
}

void find_slice(uint thread) {
    uint count = made_in_all(), first = count_under(depth_keys(), count, band_start(depth_band()), false);
    uint records = (count_under(depth_keys(), count, band_start(depth_band() + 1u), false) - first) * (depth_is_strip() ? PIECE_POINTS : 1u);
    for (uint k = 0u; k < MOTE_GPU_COMMAND_WORDS; k++) target[k] = jobs[depth_command() + k];
    target[1] = depth_is_strip() ? records - min(records, 1u) : records;
    target[SLICE_FIRST] = first;
    target[SLICE_COUNT] = records;
}

// One word of a record of a piece, as copy_strip_piece in geometry/layouts.h writes it.
uint word_of_piece(uint start, uint point, uint word) {
    bool has_before = start > 0u && link_of(max(start, 1u) - 1u) != MOTE_STRIP_END, has_after = link_of(start + 1u) != MOTE_STRIP_END;
    uvec4 records = uvec4(has_before ? start - 1u : start, start, start + 1u, has_after ? start + 2u : start + 1u);
    uvec4 links = uvec4(has_before ? MOTE_STRIP_HIDDEN : MOTE_STRIP_END, link_of(start), has_after ? MOTE_STRIP_HIDDEN : MOTE_STRIP_END, MOTE_STRIP_END);
    uint bits = unsorted_word(records[point], word);
    return word == LINK_WORD ? (bits & 0xffff0000u) | links[point] : bits;
}

// Each thread copies a word, so that neighbours read and write side by side.
void gather_word(uint thread) {
    uint record = thread / depth_stride(), word = thread % depth_stride(), points = depth_is_strip() ? PIECE_POINTS : 1u;
    if (record >= target[SLICE_COUNT]) return;
    uint from = work[depth_keys() + 2u * (target[SLICE_FIRST] + record / points) + 1u];
    if (depth_is_strip()) {
        target[RECORD_MARGIN + thread] = word_of_piece(from, record % points, word);
    } else {
        target[RECORD_MARGIN + thread] = unsorted_word(from, word);
    }
}
