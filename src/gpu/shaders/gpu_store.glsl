// Finding particles in segments: see gpu/layout.h.

uint counter_of(uint segment, uint which) { return counters[segment_counters(segment) + which]; }
uint total_of(uint segment, uint channel) { return counter_of(segment, SEGMENT_TOTALS + channel); }
uint used_tiles(uint segment) { return (counter_of(segment, SEGMENT_TAIL) + TILE - 1u) / TILE; }
uint segment_at(uint part, uint index) { return part_segments(part) + index * SEGMENT_SIZE; }

uint masks_at(uint segment, uint tile, uint channel) {
    return segment_ledger(segment) + (2u * tile + channel) * MASK_WORDS;
}

uint counts_at(uint segment, uint channel) {
    return segment_ledger(segment) + (2u * MASK_WORDS + channel) * segment_tiles(segment);
}

uint sums_at(uint segment, uint channel) { return counts_at(segment, segment_channels(segment) + channel); }

// Whether a slot is among the living, or the held.
bool is_among(uint segment, uint channel, uint slot) {
    return ((counters[masks_at(segment, slot / TILE, channel) + slot % TILE / 32u] >> (slot % 32u)) & 1u) != 0u;
}

// How many of those come before it.
uint rank_among(uint segment, uint channel, uint slot) {
    uint masks = masks_at(segment, slot / TILE, channel), own = slot % TILE / 32u;
    uint rank = counters[sums_at(segment, channel) + slot / TILE];
    for (uint k = 0u; k < MASK_WORDS; k++) {
        rank += bitCount(counters[masks + k] & (k < own ? 0xffffffffu : k == own ? (1u << (slot % 32u)) - 1u : 0u));
    }
    return rank;
}

uint slot_at(uint segment, uint slot) {
    return segment_pages(segment) + slot / TILE * TILE * segment_width(segment) + slot % TILE;
}

uint particle; // the address of its first column

uint column_bits(uint column) { return pages[particle + column * TILE]; }
float column_number(uint column) { return uintBitsToFloat(column_bits(column)); }
vec2 column_time(uint column) { return vec2(column_number(column), column_number(column + 1u)); }
vec3 column_vector(uint column) { return vec3(column_time(column), column_number(column + 2u)); }
void set_bits(uint column, uint bits) { pages[particle + column * TILE] = bits; }
void set_number(uint column, float number) { set_bits(column, floatBitsToUint(number)); }

void set_time(uint column, vec2 time) {
    set_number(column, time.x);
    set_number(column + 1u, time.y);
}

void set_vector(uint column, vec3 vector) {
    set_time(column, vector.xy);
    set_number(column + 2u, vector.z);
}

float age_at(vec2 clock, vec2 birth) { return wide_add(wide_sub(clock.x, birth.x), wide_sub(clock.y, birth.y)); }

// As on the CPU, in the same order.
float dot3(vec3 a, vec3 b) { return wide_dot(a.x, a.y, a.z, b.x, b.y, b.z); }
float length3(vec3 v) { return sqrt(dot3(v, v)); }
vec3 add3(vec3 a, vec3 b) { precise vec3 sum = a + b; return sum; }
vec3 sub3(vec3 a, vec3 b) { precise vec3 difference = a - b; return difference; }
vec3 scale3(vec3 v, float k) { precise vec3 product = v * k; return product; }
vec3 step3(vec3 a, vec3 b, float k) { return add3(a, scale3(b, k)); }

float instance_input(uint index) { return job_float(scope_inputs(job) + index); }
vec2 instance_clock() { return job_vec2(scope_inputs(job) + INSTANCE_CLOCK); }

// From the emitter's own space. `w` is 1 for a point, and 0 for a direction.
vec3 to_scene(vec3 own, float w) {
#if IS_LOCAL
    uint frame = scope_inputs(job) + INSTANCE_FRAME;
    vec3 turned = vec3(dot3(job_vec3(frame), own), dot3(job_vec3(frame + 4u), own), dot3(job_vec3(frame + 8u), own));
    return step3(turned, vec3(job_float(frame + 3u), job_float(frame + 7u), job_float(frame + 11u)), w);
#else
    return own;
#endif
}

float cycle_time_at(uint cycle, vec2 time) {
    float since = seconds_between(cycle_start(cycle), time), period = cycle_period(cycle);
    return max(since < -1e-9 && period > 0.0 ? since - floor(since / period) * period : since, 0.0);
}

// As mote_child_seed. `seed` has already been joined with the trigger's place.
uint child_seed(uint seed, uint kind, uint key, uint serial) {
    return hash_join(hash_join(seed, key), kind == ON_COLLISION ? serial : 0u);
}

uint births_of(uint part, uint source) {
    return source_segment(source) == 0u ? part_own_births(part) : total_of(source_segment(source), source_channel(source));
}

// The births that a part's first `count` sources ask for.
uint births_before(uint part, uint count) {
    uint births = 0u;
    for (uint k = 0u; k < count; k++) births = capped_sum(births, births_of(part, part_sources(part) + k * SOURCE_SIZE));
    return births;
}

struct birth_entry {
    vec2 time;
    uint parent, trigger, seed, serial;
    float cycle_time, index, count;
};

// One of the births that the schedule has asked for, as moment_of_birth has it.
birth_entry own_birth(uint number) {
    uint run = part_runs(job);
    for (uint left = part_run_count(job); left > 1u; left -= left / 2u) {
        if (run_first(run + left / 2u * RUN_SIZE) <= number) run += left / 2u * RUN_SIZE;
    }
    float index = float(number - run_first(run));
    vec2 delay = long_scale(run_spacing(run), index);
    if (run_slope(run) != 0.0) {
        float total = run_lead(run) + index, rate = run_rate(run);
        float seconds = 2.0 * total / (rate + sqrt(max(rate * rate + 2.0 * run_slope(run) * total, 0.0)));
        delay = vec2(wide_clamp(seconds, 0.0, 2.0), 0.0);
    }
    vec2 time = long_min(long_add(run_start(run), delay), part_clock(job));
    bool is_burst = run_burst(run) > 0.0;
    return birth_entry(time, 0u, 0u, scope_seed(job), 0u, max(seconds_between(run_cycle_start(run), time), 0.0),
                       is_burst ? index : 0.0, is_burst ? run_burst(run) : 1.0);
}
