// Numbering a part's births, and granting them room, as sim/grant.c does on the CPU.

// What a birth is, apart from its id and its parent.
struct birth {
    uvec2 moment;
    float cycle_time;
    float index, count; // within its burst
};

// One of the emitter's own.
birth own_birth(uint number) {
    uint run = births_runs();
    for (uint span = births_run_count(); span > 1u; span -= span / 2u) {
        if (run_first(run + span / 2u * RUN_WORDS) <= number) run += span / 2u * RUN_WORDS;
    }
    uint index = number - run_first(run);
    uvec2 since = moment_times(run_spacing(run), index);
    if (run_slope(run) != 0.0) {
        float total = run_lead(run) + float(index), rate = run_rate(run);
        float later_rate = sqrt(max(rate * rate + 2.0 * run_slope(run) * total, 0.0));
        since = moment_of(wide_clamp(2.0 * total / (rate + later_rate), 0.0, 1.0));
    }
    uvec2 moment = earlier_of(moment_sum(run_start(run), since), scope_clock());
    float cycle_time = max(run_cycle_time(run) + seconds_between(run_start(run), moment), 0.0), burst = run_burst(run);
    return birth(moment, cycle_time, burst > 0.0 ? float(index) : 0.0, max(burst, 1.0));
}

// Adds an entry to the list, and returns its address; or counts its births as left out, and returns NOWHERE. Entries
// come in any order, and the sort puts that right.
uint list_entry(uint index, uvec2 moment, uvec3 order, uint count) {
    if (index >= births_list_room()) {
        atomicAdd(counters[scope_counters() + COHORT_UNLISTED], count);
        return NOWHERE;
    }
    uint key = births_keys() + index * BIRTH_KEY_WORDS, entry = births_entries() + index * births_entry_width();
    work[key] = moment_key(moment);
    for (uint k = 0u; k < 3u; k++) work[key + 1u + k] = order[k];
    work[key + 4u] = index;
    work[entry + ENTRY_COUNT] = count;
    work[entry + ENTRY_TRIGGER] = order.x;
    work[entry + ENTRY_SERIAL] = order.z;
    return entry;
}

uint take_entries(uint count) { return atomicAdd(counters[scope_counters() + COHORT_LISTED], count); }

void list_own_birth(uint number) { list_entry(take_entries(1u), own_birth(number).moment, uvec3(0u, 0u, number), 1u); }

// For an emitter that replaces its oldest. The list of births is bound as the target. The check for the dead follows.
void end_if_oldest(uint slot) {
    if (!is_living(slot)) return;
    uint surplus = made_in_all() + min(births_list_room() > 0u ? target[births_total()] : births_own(), births_capacity());
    if (made_before() + rank_of(slot, 0u) + births_capacity() >= surplus) return;
    own_page = page_of(slot);
    set_column(COLUMN_LIFE, own_age());
}

// Gives a segment as many as it has room for, and returns how many that is.
uint fill_offer(uint offer, uint first_birth, uint count) {
    uint at = offer_counters(offer), tail = counter(at + SEGMENT_TAIL);
    uint taken = min(min(count, offer_births(offer)), offer_slots(offer) - tail);
    atomicStore(counters[at + SEGMENT_NEWBORN], tail);
    atomicStore(counters[at + SEGMENT_FIRST_BIRTH], first_birth);
    atomicStore(counters[at + SEGMENT_TAIL], tail + taken);
    atomicAdd(counters[at + SEGMENT_LIVING], taken);
    atomicAdd(counters[at + SEGMENT_HELD], taken);
    atomicStore(counters[at + SEGMENT_OFFERED], offer_offered(offer));
    atomicStore(counters[at + SEGMENT_EXPECTED], offer_expected(offer));
    return taken;
}

// One thread does it all. If the budget may be short, the task's pieces are all that the world holds on the GPU.
void grant_births(uint thread) {
    uint living = 0u, held = 0u, listed = births_list_room() > 0u ? work[births_total()] : births_own(), own = scope_counters();
    for (uint i = 0u; i < births_offer_count(); i++) {
        uint at = offer_counters(births_offers() + i * OFFER_WORDS);
        living += counter(at + SEGMENT_LIVING);
        held += counter(at + (has_trails() ? SEGMENT_HELD : SEGMENT_LIVING));
    }
    uint room = min(births_capacity() - min(living, births_capacity()), births_budget() - min(held, births_budget()));
    uint allowed = min(room, (births_gpu_budget() - min(made_in_all(), births_gpu_budget())) / births_weight());
    room = min(allowed, listed);
    uint outdated = min(listed - room, births_most_outdated()), born = 0u;
    for (uint i = 0u; i < births_offer_count(); i++)
        born += fill_offer(births_offers() + i * OFFER_WORDS, outdated + born, room - born);

    uint asked = listed + (births_list_room() > 0u ? counter(own + COHORT_UNLISTED) : 0u);
    if (born < min(asked, allowed)) atomicOr(counters[own + COHORT_LOST], LOST_BIRTHS);
    uint first_id = births_knows_next_id() ? births_next_id() : counter(own + COHORT_NEXT_ID);
    atomicStore(counters[own + COHORT_FIRST_ID], first_id);
    atomicStore(counters[own + COHORT_NEXT_ID], first_id + asked + births_skipped());
    atomicStore(counters[own + COHORT_ASKED], asked);
    atomicAdd(counters[own + COHORT_BORN], born);
    atomicAdd(counters[own + COHORT_DROPPED], asked - born);
}
