// Takes the particles of one segment, at `detail`, through a part: as store/step.c and store/logging.c do. It then notes
// which of each tile are left, and how many births their events ask for.

// Masks of the slots that are not living and not held, and then a word for each channel. Sums and unions come out the
// same in any order, so these atomics decide nothing.
shared atomic_uint tally[2u * MASK_WORDS + CHANNELS];

float values[STATE_SIZE]; // as the `state` program gave them
float facts[STATE_SIZE];  // the same, at the moment of an event
vec3 travel;              // of a parent that is alive
float rates[ALIVE_LISTENERS + 1u];
vec2 birth;

struct particle_event {
    uint kind, repeat;
    vec2 time;
    uint id, key, serial;
    uint births; // for "alive"; for the others 1, or 0 if it is to have no children
    float rate;
};

particle_event event;

void keep_header(uint column) {
    set_time(column + EVENT_TIME, event.time);
    set_bits(column + EVENT_ID, event.id);
    set_bits(column + EVENT_KEY, event.key);
    set_bits(column + EVENT_SERIAL, event.serial);
}

void keep_fact(uint column, uint index) {
    bool is_sound = wide_is_finite(facts[index]) || index == SLOT_LIFE || index >= STATE_VARIABLES;
    if (!is_sound) facts[index] = 0.0;
    set_number(column, facts[index]);
}

void keep_travel(uint column) {
    set_number(column, event.rate);
    set_vector(column + 1u, travel);
}

void tell_listener(uint listener, uint column, float births) {
    uint count = uint(wide_clamp(births, 0.0, float(MOST_CHILDREN)));
    set_bits(column + event.repeat, count);
    if (count > 0u) atomicAdd(tally[2u * MASK_WORDS + CHANNEL_LISTENERS + listener], count);
}

// What an event's `count` reads in place of an emitter's inputs.
uint count_input(uint listener, uint index) {
    uint own = part_listeners(job) + 2u * listener;
    if (index == EMITTER_SEED) return child_seed(jobs[own], event.kind, event.key, event.serial);
    float time = index == EMITTER_TIME ? event.time.x : index == EMITTER_TIME_LOW ? event.time.y : 0.0;
    return floatBitsToUint(index == EMITTER_CYCLE_TIME ? cycle_time_at(jobs[own + 1u], event.time) : time);
}

PROGRAMS

vec3 fact_vector(uint index) { return vec3(facts[index], facts[index + 1u], facts[index + 2u]); }

void set_fact_vector(uint index, vec3 vector) {
    facts[index] = vector.x;
    facts[index + 1u] = vector.y;
    facts[index + 2u] = vector.z;
}

void start_event(uint kind, uint repeat, vec2 time, uint serial, uint births) {
    uint id = column_bits(ID_COLUMN);
    uint key = KEY_COLUMN == NOWHERE ? wide_hash(wide_hash(id) ^ scope_seed(job)) : column_bits(KEY_COLUMN % NOWHERE);
    event = particle_event(kind, repeat, long_min(long_max(time, part_start(job)), part_clock(job)), id, key, serial, births, 0.0);
    facts = values;
}

// A state is read at the part's end, or at the particle's death. This takes it back to an age, and keeps it.
void finish_event(float age) {
    float back = wide_sub(facts[STATE_AGE], age), growth = facts[STATE_SPIN_ACCELERATION];
    facts[STATE_AGE] = wide_sub(facts[STATE_AGE], back);
    facts[SLOT_ANGLE] -= (facts[SLOT_SPIN] - growth * back / 2.0) * back;
    facts[SLOT_SPIN] -= growth * back;
    set_fact_vector(SLOT_ROTATION, step3(fact_vector(SLOT_ROTATION), fact_vector(SLOT_TUMBLE), -back));
    vec3 own_travel = travel;
    if (event.kind >= ON_ALIVE) set_fact_vector(SLOT_POSITION, step3(fact_vector(SLOT_POSITION), travel, -back));
#if IS_LOCAL
    vec3 carried = job_vec3(scope_inputs(job) + INSTANCE_VELOCITY);
    float since = seconds_between(event.time, part_clock(job));
    set_fact_vector(SLOT_POSITION, step3(fact_vector(SLOT_POSITION), carried, -since));
    set_fact_vector(STATE_NORMAL, fact_vector(STATE_NORMAL) / instance_input(INSTANCE_SCALE));
    travel += carried;
#endif
    keep_event();
    travel = own_travel;
}

float age_of_event() { return max(seconds_between(birth, event.time), 0.0); }

// A particle that never dies would keep a stopped instance going for ever, through its children.
bool is_barren(float life) { return part_is_stopped(job) && floatBitsToUint(life) == 0x7f800000u; }

#if HEARS_COLLISIONS
void log_collisions(float life) {
    for (uint k = 0u; k < impact_count; k++) {
        uint serial = CONTACTS_COLUMN == NOWHERE ? 0u : column_bits(CONTACTS_COLUMN % NOWHERE);
        if (CONTACTS_COLUMN != NOWHERE) set_bits(CONTACTS_COLUMN % NOWHERE, serial + 1u);
        start_event(ON_COLLISION, k, long_add(birth, vec2(impacts[k].age, 0.0)), serial, is_barren(life) ? 0u : 1u);
        set_fact_vector(SLOT_POSITION, to_scene(impacts[k].position, 1.0));
        set_fact_vector(SLOT_VELOCITY, to_scene(impacts[k].velocity, 0.0));
        set_fact_vector(STATE_NORMAL, to_scene(impacts[k].normal, 0.0));
        finish_event(impacts[k].age);
    }
}
#endif

#if HEARS_LIFE
// Each parent keeps its own running total, by the same rule as an emitter's rate.
void log_life(uint listener, float life) {
    uint column = ALIVE_COLUMN + ALIVE_COLUMNS * listener;
    vec2 since = long_max(birth, part_start(job)), one = vec2(1.0, 0.0), middle = vec2(0.5, 0.0);
    vec2 until = long_min(long_add(birth, vec2(wide_clamp(life, 0.0, 1e30), 0.0)), part_clock(job));
    float rate = wide_clamp(rates[listener], 0.0, float(MAX_COUNT));
    vec2 before = long_min(long_max(column_time(column + ALIVE_OWED), -one), middle);
    vec2 total = long_add(before, long_scale(long_min(long_max(long_add(until, -since), vec2(0.0)), one), rate));
    float births = long_floor(long_add(total, exact_sum(0.5, min(rate * 1e-7, 1e-4))));
    set_time(column + ALIVE_OWED, long_add(total, vec2(-births, 0.0)));
    if (births < 1.0 || rate == 0.0) return;
    uint serial = column_bits(column + ALIVE_BIRTHS);
    set_bits(column + ALIVE_BIRTHS, serial + uint(births));
    start_event(ON_ALIVE + listener, 0u, long_add(since, long_divide(long_add(middle, -before), rate)), serial, uint(births));
    event.rate = rate;
    finish_event(age_of_event());
}
#endif

#if HAS_TRAILS
// As mote_sample_trails.
void sample_trail(vec3 before, float age, float life) {
    float began = column_number(TRAIL_START_COLUMN), set_out = min(age, instance_input(INSTANCE_DT));
    float stopped = wide_max(age - life, 0.0);
    bool restarts = 0.0 < began && wide_min(age, life) <= began;
    vec3 head = column_vector(COLUMN_POSITION), start = restarts ? head : before;
    for (uint back = 0u; back < (restarts ? TRAIL_SAMPLES : scope_trail_fresh(job)); back++) {
        float share = wide_saturate(wide_div(set_out - trail_age(back), set_out - stopped));
        set_vector(trail_column(back), step3(start, sub3(head, start), share));
    }
}
#endif

bool has_overflowed() {
    vec3 sizes = abs(column_vector(COLUMN_POSITION)) + abs(column_vector(COLUMN_VELOCITY));
    return !wide_is_finite(sizes.x + sizes.y + sizes.z);
}

bool is_discarded(float life) { return floatBitsToUint(life) == 0xff800000u; }

float discard_particle() {
    set_bits(COLUMN_LIFE, 0xff800000u);
    return wide_from_bits(0xff800000u);
}

// For one that was alive as the part began, or was born in it. Returns its life.
float live_through_part(bool is_newborn, float age) {
    bool is_moved = !FLIES && part_is_stepping(job);
#if HEARS_BIRTHS
    if (is_newborn) {
        run_newborn_state(scope_uniforms(job));
        start_event(ON_BIRTH, 0u, birth, 0u, 1u);
        finish_event(age_of_event());
    }
#endif
    if (is_moved) run_update(scope_uniforms(job));
    float life = column_number(COLUMN_LIFE);
    bool is_sound = true;
    if (is_moved || is_newborn) is_sound = !has_overflowed();
    bool dies = !(age < life) && is_sound && !is_discarded(life);
#if HEARS_COLLISIONS
    if (impact_count > 0u || dies || NEEDS_EVERY_STATE) run_state(scope_uniforms(job));
    log_collisions(life);
#elif HEARS_DEATHS || HEARS_LIFE || HEARS_PRESENCE
    if (dies || NEEDS_EVERY_STATE) run_state(scope_uniforms(job));
#endif
#if HEARS_LIFE
    for (uint listener = 0u; listener < ALIVE_LISTENERS && is_moved && !is_barren(life); listener++) log_life(listener, life);
#endif
#if HEARS_DEATHS
    if (dies) {
        start_event(ON_DEATH, 0u, long_add(birth, vec2(life, 0.0)), 0u, 1u);
        finish_event(facts[STATE_AGE]);
    }
#endif
    if (!is_sound) life = discard_particle();
    return life;
}

// Returns the particle's life. Whether it was alive needs no flag: it is what the last part found, by the same sum.
float take_part(bool is_newborn, float age) {
    float life = column_number(COLUMN_LIFE);
    for (uint k = 0u; k < COUNT_COLUMNS; k++) set_bits(LASTING_COLUMNS + k, 0u);
#if HAS_TRAILS
    vec3 before = column_vector(COLUMN_POSITION);
#endif
    if (is_newborn || age_at(part_last_clock(job), birth) < life) life = live_through_part(is_newborn, age);
#if HAS_TRAILS
    if (is_discarded(life)) return life;
    if (part_is_stepping(job)) sample_trail(before, age, life);
    if (!(age < life + scope_trail_length(job))) life = discard_particle();
#endif
    return life;
}

void note_absence(uint channel, uint lane) { atomicOr(tally[channel * MASK_WORDS + lane / 32u], 1u << (lane % 32u)); }

uint count_present(uint channel) {
    uint count = TILE;
    for (uint k = 0u; k < MASK_WORDS; k++) count -= bitCount(atomicLoad(tally[channel * MASK_WORDS + k]));
    return count;
}

// `detail` is twice the segment's address, plus 1 if its older particles have already been stepped.
void main() {
    uint lane = gl_LocalInvocationIndex;
    find_job(gl_WorkGroupID.x, lane);
    uint segment = detail / 2u, newborn = counter_of(segment, SEGMENT_NEWBORN), tail = counter_of(segment, SEGMENT_TAIL);
    uint first = detail % 2u * newborn, tile = first / TILE + group, slot = tile * TILE + lane;
    bool is_used = tile * TILE < tail;
    if (lane < 2u * MASK_WORDS + CHANNELS) {
        uint so_far = 0u;
        if (tile * TILE < first && lane >= 2u * MASK_WORDS + CHANNEL_LISTENERS) {
            so_far = counters[counts_at(segment, lane - 2u * MASK_WORDS) + tile];
        }
        atomicStore(tally[lane], so_far);
    }
    barrier();

    bool is_alive = false, is_held = false;
    if (slot < tail) {
        particle = slot_at(segment, slot);
        birth = column_time(COLUMN_BIRTH_HIGH);
        float age = age_at(instance_clock(), birth), life = column_number(COLUMN_LIFE);
        if (slot >= first) life = take_part(slot >= newborn, age);
        is_alive = age < life;
        is_held = is_alive || (TRAIL_SAMPLES > 0u && !is_discarded(life));
        if (is_alive && wide_is_finite(life)) atomicStore(tally[2u * MASK_WORDS + CHANNEL_MORTALS], 1u);
    }
    if (is_used && !is_alive) note_absence(CHANNEL_LIVING, lane);
    if (is_used && !is_held) note_absence(CHANNEL_HELD, lane);
    barrier();

    if (is_used && lane < 2u * MASK_WORDS) counters[masks_at(segment, tile, 0u) + lane] = ~atomicLoad(tally[lane]);
    if (is_used && lane < CHANNELS) {
        uint count = atomicLoad(tally[2u * MASK_WORDS + lane]);
        if (lane <= CHANNEL_HELD) count = count_present(lane);
        counters[counts_at(segment, lane) + tile] = count;
    }
}
