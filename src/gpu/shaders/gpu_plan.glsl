// A cohort's bookkeeping for one part, on one thread: which segments close their holes, and how many births fit where.

uint asked_births() { return births_before(job, part_source_count(job)); }

void open_part() {
    uint cohort = part_counters(job), asked = asked_births();
    for (uint k = 0u; k < COHORT_WORDS && part_is_new(job); k++) counters[cohort + k] = 0u;
    counters[cohort + COHORT_REPLACED] = 0u;
    for (uint index = 0u; index < part_segment_count(job); index++) {
        uint segment = segment_at(job, index), at = segment_counters(segment), rule = segment_packs(segment);
        for (uint k = 0u; k < SEGMENT_TOTALS + CHANNEL_LISTENERS && segment_is_new(segment); k++) counters[at + k] = 0u;
        uint tail = counters[at + SEGMENT_TAIL], held = total_of(segment, CHANNEL_HELD);
        bool is_open = segment_serial(segment) >= counters[cohort + COHORT_OPEN];
        bool is_due = tail - held > tail / 8u || (held < tail && is_open && tail + asked > segment_tiles(segment) * TILE);
        bool packs = rule == PACKS_NOW || (rule == PACKS_IF_DUE && is_due);
        counters[at + SEGMENT_PACKED] = packs ? tail : 0u;
        counters[at + SEGMENT_TAIL] = packs ? held : tail;
        counters[at + SEGMENT_NEWBORN] = packs ? held : tail;
    }
}

uint total_of_cohort(uint channel) {
    uint total = 0u;
    for (uint index = 0u; index < part_segment_count(job); index++) total += total_of(segment_at(job, index), channel);
    return total;
}

uint left_of(uint limit, uint used) { return limit - min(used, limit); }

// Birth i goes to the tail plus i, so the order of the particles is that of their ids.
void grant_births() {
    uint cohort = part_counters(job), asked = asked_births(), listed = min(asked, part_most_births(job));
    uint living = total_of_cohort(CHANNEL_LIVING), granted = 0u;
    uint room = min(left_of(part_capacity(job), part_replaces(job) ? 0u : living),
                    left_of(part_budget(job), total_of_cohort(CHANNEL_HELD)));
    for (uint index = 0u; index < part_segment_count(job); index++) {
        uint segment = segment_at(job, index), at = segment_counters(segment), tail = counters[at + SEGMENT_TAIL];
        bool is_open = segment_serial(segment) >= counters[cohort + COHORT_OPEN];
        uint taken = is_open ? min(min(listed, room) - granted, segment_tiles(segment) * TILE - tail) : 0u;
        if (taken > 0u) counters[cohort + COHORT_OPEN] = segment_serial(segment);
        counters[at + SEGMENT_FIRST_BIRTH] = granted;
        counters[at + SEGMENT_TAIL] = tail + taken;
        granted += taken;
    }
    counters[cohort + COHORT_FIRST_ID] = counters[cohort + COHORT_NEXT_ID];
    counters[cohort + COHORT_NEXT_ID] += asked + part_skipped_ids(job);
    counters[cohort + COHORT_BORN] += granted;
    counters[cohort + COHORT_DROPPED] += asked - granted;
    counters[cohort + COHORT_ASKED] = asked;
    counters[cohort + COHORT_ROOM] = room;
    counters[cohort + COHORT_LISTED] = listed;
    if (part_replaces(job) && granted > 0u) counters[cohort + COHORT_REPLACED] = left_of(living + granted, part_capacity(job));
}

void main() {
    find_job(gl_WorkGroupID.x, gl_LocalInvocationIndex);
    if (item != 0u) return;
    if ((detail & PLAN_OPENS) != 0u) open_part();
    if ((detail & PLAN_GRANTS) != 0u) grant_births();
}
