// Lists the births that one source asks for, or its events, in the order of the parents. A thread makes one entry.

uint entry;

void set_entry_number(uint at, float number) { work[entry + at] = floatBitsToUint(number); }

// Children are numbered by their moments, on the grid of moment_key in sim/grant.c. One that cannot fit goes last.
void put_entry(uint place, birth_entry made, bool may_fit) {
    set_entry_number(ENTRY_TIME, made.time.x);
    set_entry_number(ENTRY_TIME + 1u, made.time.y);
    work[entry + ENTRY_PARENT] = made.parent;
    work[entry + ENTRY_TRIGGER] = made.trigger;
    work[entry + ENTRY_SEED] = made.seed;
    work[entry + ENTRY_SERIAL] = made.serial;
    set_entry_number(ENTRY_CYCLE_TIME, made.cycle_time);
    set_entry_number(ENTRY_INDEX, made.index);
    set_entry_number(ENTRY_COUNT, made.count);
    if (part_keys(job) == NOWHERE) return;
    float ticks = long_floor(long_add(made.time, -part_key_zero(job)) * 16777216.0);
    work[part_keys(job) + 2u * place] = may_fit ? uint(wide_clamp(ticks, 0.0, 1e9)) : NOWHERE;
    work[part_keys(job) + 2u * place + 1u] = place;
}

// Which of a particle's events has a birth, and which of that event's births it is.
struct origin {
    uint repeat, index, count;
};

// Also makes that particle the present one.
origin find_origin(uint source, uint number) {
    uint segment = source_segment(source), sums = sums_at(segment, source_channel(source)), tile = 0u;
    for (uint left = used_tiles(segment); left > 1u; left -= left / 2u) {
        if (counters[sums + tile + left / 2u] <= number) tile += left / 2u;
    }
    uint first = slot_at(segment, tile * TILE), repeats = source_repeats(source), column = source_count_column(source);
    origin found = origin(0u, number - counters[sums + tile], 0u);
    for (uint k = 0u; k < TILE * repeats; k++) {
        particle = first + k / repeats;
        found.repeat = k % repeats;
        found.count = column_bits(column + found.repeat);
        if (found.index < found.count) break;
        found.index -= found.count;
    }
    return found;
}

void list_child(uint source, uint place) {
    origin found = find_origin(source, item);
    uint kind = source_kind(source), width = source_event_width(source);
    uint event = source_event_column(source) + found.repeat * width, serial = column_bits(event + EVENT_SERIAL);
    uint travel = event + width - 3u, seed = child_seed(source_seed(source), kind, column_bits(event + EVENT_KEY), serial);
    vec2 began = column_time(event + EVENT_TIME), time = began;
    bool is_spaced = kind >= ON_ALIVE;
    if (is_spaced) {
        vec2 delay = long_divide(vec2(float(found.index), 0.0), column_number(travel - 1u));
        time = long_min(long_add(began, delay), part_clock(job));
    }
    float elapsed = seconds_between(began, time);
    birth_entry made = birth_entry(time, column_bits(event + EVENT_ID), source_trigger(source), seed,
                                   found.index + (is_spaced ? serial : 0u), cycle_time_at(part_cycle(job), began) + elapsed,
                                   is_spaced ? 0.0 : float(found.index), is_spaced ? 1.0 : float(found.count));
    uint children_before = place - part_own_births(job) - (is_spaced ? 0u : found.index);
    put_entry(place, made, children_before < counters[part_counters(job) + COHORT_ROOM]);

    // A living parent goes on from one of its children to the next.
    for (uint k = 0u; ENTRY_STATE + k < part_entry_width(job); k++) {
        uint which = jobs[source_picks(source) + 2u * k];
        float number = column_number(event + jobs[source_picks(source) + 2u * k + 1u]);
        if (is_spaced && which < SLOT_VELOCITY) number = wide_mul_add(column_number(travel + which), elapsed, number);
        if (is_spaced && which == STATE_AGE) number += elapsed;
        set_entry_number(ENTRY_STATE + k, number);
    }
}

// `detail` is the source's place among those of the job.
void main() {
    find_job(gl_WorkGroupID.x, gl_LocalInvocationIndex);
    uint source = part_sources(job) + detail * SOURCE_SIZE;
    if (item >= births_of(job, source)) return;
    uint place = births_before(job, detail) + item;
    if (place >= part_most_births(job)) return;
    entry = part_list(job) + place * part_entry_width(job);
    if (source_segment(source) != 0u) {
        list_child(source, place);
    } else {
        put_entry(place, own_birth(item), true);
        for (uint k = ENTRY_STATE; k < part_entry_width(job); k++) work[entry + k] = 0u;
    }
}
