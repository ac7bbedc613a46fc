// Gives birth to one particle. Its inputs are those of store/birth_inputs.c.

void set_input(uint which, float number) { birth_inputs[which] = floatBitsToUint(number); }
uint frame_entry(uint row, uint place) { return INSTANCE_FRAME + 4u * row + place; }

// Where the instance was at a moment, as store/pose.c finds it.
void follow_instance(uvec2 moment) {
    float share = seconds_between(scope_start(), moment) / seconds_between(scope_start(), scope_clock());
    vec3 place = births_first_place() + births_travel() * share;
    for (uint row = 0u; row < 3u; row++) set_input(frame_entry(row, 3u), place[row]);
    if (!births_has_turned()) return;
    vec4 q = normalize(mix(births_first_turn(), births_last_turn(), vec4(share)));
    float scale = mix(births_first_scale(), births_last_scale(), share);
    for (uint row = 0u; row < 3u; row++) {
        uint next = (row + 1u) % 3u, last = (row + 2u) % 3u;
        set_input(frame_entry(row, row), scale * (1.0 - 2.0 * (q[next] * q[next] + q[last] * q[last])));
        set_input(frame_entry(row, next), scale * 2.0 * (q[row] * q[next] - q[last] * q.w));
        set_input(frame_entry(row, last), scale * 2.0 * (q[row] * q[last] + q[next] * q.w));
    }
    set_input(INSTANCE_SCALE, abs(scale));
}

// The birth that is `number` in the order of the list. It sets `own_entry`, if that has a parent.
birth listed_birth(uint number) {
#if HAS_PARENTS
    uint room = births_list_room(), place = 0u;
    if (room == 0u) return own_birth(number);
    for (uint span = min(cohort_counter(COHORT_LISTED), room); span > 1u; span -= span / 2u) {
        if (sum_before(births_sums(), room, place + span / 2u) <= number) place += span / 2u;
    }
    uint index = number - sum_before(births_sums(), room, place);
    uint entry = births_entries() + work[births_keys() + (place + 1u) * BIRTH_KEY_WORDS - 1u] * births_entry_width();
    if (work[entry + ENTRY_TRIGGER] == 0u) return own_birth(work[entry + ENTRY_SERIAL]);
    own_entry = entry;
    birth_inputs[BIRTH_SERIAL] = work[entry + ENTRY_SERIAL] + index;
    birth_inputs[BIRTH_SEED] = work[entry + ENTRY_SEED];
    birth_inputs[BIRTH_STRIP] = work[entry + ENTRY_PARENT] + work[entry + ENTRY_TRIGGER] * 0x9e3779b9u;
    return birth(uvec2(work[entry + ENTRY_TIME], work[entry + ENTRY_TIME + 1u]), work_float(entry + ENTRY_CYCLE_TIME),
                 float(index), float(work[entry + ENTRY_COUNT]));
#else
    return own_birth(number);
#endif
}

void find_anchors() {
    for (uint axis = 0u; axis < 3u; axis++) {
#if FOLLOWS_CAMERA
        float anchor = births_camera()[axis], base = 0.0;
#else
        float anchor = uintBitsToFloat(birth_inputs[frame_entry(axis, 3u)]), base = wide_add(anchor, births_origin()[axis]);
#endif
        set_input(BIRTH_ANCHOR + axis, own_entry == NOWHERE ? anchor : uintBitsToFloat(inherited(axis)));
        set_input(BIRTH_BASE + axis, own_entry == NOWHERE ? base : 0.0);
    }
}

void give_birth(uint thread) {
    uint slot = segment_counter(SEGMENT_NEWBORN) + thread;
    if (slot >= segment_counter(SEGMENT_TAIL)) return;
    own_page = page_of(slot);
    uint number = segment_counter(SEGMENT_FIRST_BIRTH) + thread, id = cohort_counter(COHORT_FIRST_ID) + number;
    for (uint k = 0u; k < INSTANCE_INPUTS; k++) birth_inputs[k] = jobs[scope_inputs() + k];
    birth_inputs[BIRTH_ID] = id;
    birth_inputs[BIRTH_SERIAL] = id;
    birth_inputs[BIRTH_SEED] = scope_seed();
    birth_inputs[BIRTH_STRIP] = births_teleports();
    birth own = listed_birth(number);
    vec2 parts = split_moment(own.moment);
    set_input(INSTANCE_CLOCK, parts.x);
    set_input(INSTANCE_CLOCK + 1u, parts.y);
    set_input(BIRTH_INDEX, own.index);
    set_input(BIRTH_COUNT, own.count);
    set_input(BIRTH_INPUTS, own.cycle_time);
    if (births_has_moved() || births_has_turned()) follow_instance(own.moment);
    find_anchors();

    set_column(COLUMN_BIRTH_HIGH, parts.x);
    set_column(COLUMN_BIRTH_LOW, parts.y);
    set_column_bits(ID_COLUMN, id);
    run_init(births_uniforms());
#if HAS_EVENTS
    if (is_wanted(MOTE_EVENT_BIRTH)) note_plainly(MOTE_EVENT_BIRTH, own_birth_moment());
    log_notes(births_state_uniforms());
#endif
    discard_if_overflowed();
    atomicOr(masks[slot / 32u], bit_of(slot));
    if (has_trails()) atomicOr(masks[task_held_masks() + slot / 32u], bit_of(slot));
}
