// Lists the births that one of a parent's events asks for. The events are bound as the pages.

uint event_word(uint which) { return pages[own_page + which]; }

// The time in the child's cycle, some seconds before the end of the part.
float cycle_time_at(float ago) {
    float time = answer_cycle_time() - ago, period = answer_period();
    if (time < -1e-8 && period > 0.0 && ago < answer_emitted_for()) time += period * ceil((-time - 1e-8) / period);
    return max(time, 0.0);
}

// A living parent goes on from one of its children to the next, for the `since` seconds after its event.
void inherit(uint entry, float since) {
    for (uint k = 0u; k < births_entry_width() - ENTRY_STATE; k++) {
        uint which = jobs[answer_picks() + 2u * k];
        float number = uintBitsToFloat(event_word(jobs[answer_picks() + 2u * k + 1u]));
        if (which < 3u) number = wide_mul_add(uintBitsToFloat(event_word(EVENT_TRAVEL + which)), since, number);
        if (which == STATE_AGE) number = wide_add(number, since);
        work[entry + ENTRY_STATE + k] = floatBitsToUint(number);
    }
}

uint hash_join(uint hash, uint more) { return wide_hash(hash ^ wide_hash(more + 0x9e3779b9u)); }

uint count_children(uvec2 time, float cycle_time, uint seed) {
#if COUNT_VARIES
    vec2 parts = split_moment(time);
    emitter_inputs[EMITTER_SEED] = seed;
    emitter_inputs[EMITTER_TIME] = floatBitsToUint(parts.x);
    emitter_inputs[EMITTER_TIME_LOW] = floatBitsToUint(parts.y);
    emitter_inputs[EMITTER_CYCLE_TIME] = floatBitsToUint(cycle_time);
    run_count(births_uniforms());
    return uint(wide_clamp(count_outputs[0], 0.0, float(MAX_COUNT)));
#else
    return answer_count();
#endif
}

void answer_event(uint thread) {
    if (thread >= counter(answer_parent_counters() + COHORT_EVENTS)) return;
    own_page = thread * answer_event_width();
    uint kind = answer_kind(), births = event_word(EVENT_BIRTHS), serial = event_word(EVENT_SERIAL);
    if (event_word(EVENT_KIND) != kind || births == 0u) return;
    bool flows = kind % KIND_LISTENER == EVENT_ALIVE;
    uint seed = hash_join(hash_join(answer_seed(), event_word(EVENT_KEY)), kind == MOTE_EVENT_COLLISION ? serial : 0u);
    uvec2 time = uvec2(event_word(EVENT_TIME), event_word(EVENT_TIME + 1u));
    float cycle_time = cycle_time_at(seconds_between(time, scope_clock()));
    uint count = flows ? 1u : count_children(time, cycle_time, seed);
    if (count == 0u) return;

    // Each birth of a flow has an entry of its own, and a burst has one for all.
    uint first = take_entries(births), fitting = min(births, births_list_room() - min(first, births_list_room()));
    if (fitting < births) atomicAdd(counters[scope_counters() + COHORT_UNLISTED], (births - fitting) * count);
    for (uint k = 0u; k < fitting; k++) {
        uvec2 moment = time;
        if (k > 0u) moment = moment_sum(time, time_for_births(uvec2(k * ONE_BIRTH, 0u), uintBitsToFloat(event_word(EVENT_RATE))));
        moment = earlier_of(moment, scope_clock());
        float since = seconds_between(time, moment);
        uint entry = list_entry(first + k, moment, uvec3(answer_trigger() + 1u, event_word(EVENT_ID), serial + k), count);
        work[entry + ENTRY_SERIAL] = flows ? serial + k : 0u;
        work[entry + ENTRY_TIME] = moment.x;
        work[entry + ENTRY_TIME + 1u] = moment.y;
        work[entry + ENTRY_CYCLE_TIME] = floatBitsToUint(cycle_time + since);
        work[entry + ENTRY_SEED] = seed;
        work[entry + ENTRY_PARENT] = event_word(EVENT_ID);
        inherit(entry, since);
    }
}
