// Running a program over the particles as they are: to land them, or for the host, or for their followers.

vec3 output3(uint first) { return vec3(look_outputs[first], look_outputs[first + 1u], look_outputs[first + 2u]); }

void land_particle(uint slot) {
    if (!is_held(slot)) return;
    own_page = page_of(slot);
    run_look(look_uniforms());
}

#if READS
void read_particle(uint slot) {
    if (slot == 0u) target[0] = made_in_all();
    if (!is_living(slot)) return;
    uint index = made_before() + rank_of(slot, 0u) - look_first(), at = 1u + index * READ_WORDS;
    if (index >= look_count()) return;
    own_page = page_of(slot);
    run_look(look_uniforms());
    target[at + READ_ID] = column_bits(ID_COLUMN);
    for (uint k = 0u; k <= STATE_AGE; k++) target[at + READ_STATE + k] = floatBitsToUint(look_outputs[k]);
}
#endif

// Lists every slot, holes too, so that the ids can be searched. One that has died in this part is where it died.
void list_leader(uint slot) {
    if (slot >= segment_counter(SEGMENT_TAIL)) return;
    own_page = page_of(slot);
    run_look(look_uniforms());
    uint at = (made_before() + slot) * LEADER_WORDS;
    float dead_for = wide_sub(own_age(), column(COLUMN_LIFE));
    vec3 place = output3(SLOT_POSITION);
#if IS_LOCAL
    if (!is_living(slot)) place -= job_vec3(scope_inputs() + INSTANCE_VELOCITY) * dead_for;
#endif
    work[at + LEADER_ID] = column_bits(ID_COLUMN);
    work[at + LEADER_IS_THERE] = is_living(slot) || dead_for <= instance_input(INSTANCE_DT) ? 1u : 0u;
    for (uint axis = 0u; axis < 3u; axis++) work[at + LEADER_PLACE + axis] = floatBitsToUint(place[axis]);
}

// Few particles widen the box, so the rest only read it.
void enclose_ball(vec3 center, float radius) {
    for (uint k = 0u; k < 6u; k++) {
        uint at = scope_counters() + COHORT_BOX + k;
        float reach = (k < 3u ? -center[k % 3u] : center[k % 3u]) + radius;
        if (!wide_is_nan(reach) && sort_key(reach) > counter(at)) atomicMax(counters[at], sort_key(reach));
    }
}

#if ENCLOSES
void enclose_particle(uint slot) {
    if (!is_held(slot)) return;
    own_page = page_of(slot);
    run_look(look_uniforms());
    enclose_ball(output3(EXTENT_POSITION), look_outputs[EXTENT_REACH]);
#if HAS_TRAILS
    for (uint k = 0u; k < TRAIL_SAMPLES; k++) {
        vec3 place = column3(TRAIL_COLUMN + 3u * k);
#if IS_LOCAL
        place = carried(place, true);
#endif
        enclose_ball(place, look_outputs[EXTENT_REACH]);
    }
#endif
}
#endif
