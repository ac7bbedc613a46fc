// Small changes to a segment's particles, which need no program of their emitter.

void clear_counters(uint thread) { atomicStore(counters[chore_first() + thread], 0u); }

// Closes the holes, by copying each particle to its place in new pages. With trails, it also lists which are alive.
void pack_particle(uint slot) {
    if (!is_held(slot)) return;
    own_page = page_of(slot);
    uint rank = rank_of(slot, task_held_masks()), to = page_of(rank);
    for (uint k = 0u; k < task_width(); k++) target[to + k * TILE] = column_bits(k);
    if (has_trails()) work[chore_list() + rank] = is_living(slot) ? 1u : 0u;
}

// Writes the masks of a segment that is new, or has just been packed for the chore_number()th time.
void renew_masks(uint word) {
    uint held = segment_counter(has_trails() ? SEGMENT_HELD : SEGMENT_LIVING), first = 32u * word;
    uint count = min(held - min(first, held), 32u), living = 0u;
    for (uint i = 0u; has_trails() && i < count; i++) living |= work[chore_list() + first + i] << i;
    if (has_trails()) atomicStore(masks[word], living);
    atomicStore(masks[task_held_masks() + word], count == 32u ? 0xffffffffu : bit_of(count) - 1u);
    if (word > 0u) return;
    atomicStore(counters[task_counters() + SEGMENT_TAIL], held);
    atomicStore(counters[task_counters() + SEGMENT_PACKS], chore_number());
}

void shift_particle(uint slot) {
    if (!is_held(slot)) return;
    own_page = page_of(slot);
    for (uint k = 0u; k < chore_count(); k++) {
        uint which = chore_column() + 3u * k;
        set_column3(which, sum3(sum3(column3(which), chore_high()), chore_low()));
    }
}

// Each particle adds chore_number() to a sum, and goes if that carries. Masks change meanwhile, so this takes a word.
void thin_particle(uint word) {
    uint bits = atomicLoad(masks[word]), rank = sum_before(task_ranks(), task_rank_words(), word);
    for (uint slot = 32u * word; slot < 32u * word + 32u; slot++) {
        if ((bits & bit_of(slot)) == 0u) continue;
        uint sum = chore_first() + rank * chore_number();
        rank++;
        if (chore_count() == 0u && sum + chore_number() >= sum) continue; // a count of 1 takes them all
        own_page = page_of(slot);
        set_column_bits(COLUMN_LIFE, DISCARDED);
        take_out(slot, 0u, SEGMENT_LIVING);
        if (has_trails()) take_out(slot, task_held_masks(), SEGMENT_HELD);
    }
}

// Where a parent is in the work buffer's list of them, which is in the order of their ids; or NOWHERE.
uint find_leader(uint id) {
    uint count = made_in_all(), low = 0u, high = count, least = work[LEADER_ID];
    while (low < high) {
        uint middle = (low + high) / 2u;
        if (work[middle * LEADER_WORDS + LEADER_ID] - least < id - least) {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    uint at = low * LEADER_WORDS;
    if (low == count) return NOWHERE;
    return work[at + LEADER_ID] == id && work[at + LEADER_IS_THERE] != 0u ? at : NOWHERE;
}

// As store/followers.c, for one trigger.
void follow_leader(uint thread) {
    uint slot = thread + (follow_is_for_newborns() ? segment_counter(SEGMENT_NEWBORN) : 0u);
    if (slot >= segment_counter(SEGMENT_TAIL)) return;
    own_page = page_of(slot);
    uint leader = find_leader(column_bits(follow_strip_column()) - (follow_trigger() + 1u) * 0x9e3779b9u);
    if (leader == NOWHERE && follow_trigger() > 0u) return;
    for (uint axis = 0u; axis < 3u; axis++) {
        uint last = follow_follow_column() + FOLLOW_PLACE + axis;
        float way = 0.0;
        if (leader != NOWHERE) {
            float place = work_float(leader + LEADER_PLACE + axis);
            way = wide_sub(place, column(last));
            set_column(last, place);
        }
        if (!wide_is_finite(way)) way = 0.0;
        float moved = wide_add(column(COLUMN_POSITION + axis), way);
        if (!follow_is_for_newborns()) {
            set_column(follow_follow_column() + FOLLOW_WAY + axis, way);
        } else if (wide_is_finite(moved)) {
            set_column(COLUMN_POSITION + axis, moved);
        }
    }
}
