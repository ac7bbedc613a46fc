// Logging a particle's events in the target buffer, as store/logging.c does. They come in any order.
#if HAS_EVENTS

struct note {
    uint kind;
    uvec2 time;
    uint serial, births;
    float rate;  // of "alive"
    vec3 travel; // of "alive"
    uint which;  // of a collision: its place among the impacts
};

note notes[MAX_CONTACTS + ALIVE_LISTENERS + 1u];
uint note_count = 0u;
float state[STATE_VARIABLES];

bool is_wanted(uint type) { return (scope_wanted() & type) != 0u; }

void add_note(note made) {
    notes[note_count] = made;
    note_count++;
}

void note_plainly(uint kind, uvec2 time) { add_note(note(kind, time, 0u, 1u, 0.0, vec3(0.0), 0u)); }

void set_state3(uint first, vec3 v) {
    for (uint axis = 0u; axis < 3u; axis++) state[first + axis] = v[axis];
}

// The state is that of the part's end, or of the particle's death. This takes it `back` seconds, to the event's moment.
// Returns the parent's travel in the scene.
vec3 rewind_state(uvec2 time, float back, vec3 own_travel) {
    vec3 travel = own_travel;
    float growth = wide_mul(state[STATE_SPIN_ACCELERATION], back);
    state[STATE_AGE] = wide_sub(state[STATE_AGE], back);
    state[SLOT_ANGLE] = wide_sub(state[SLOT_ANGLE], wide_mul(wide_sub(state[SLOT_SPIN], growth * 0.5), back));
    state[SLOT_SPIN] = wide_sub(state[SLOT_SPIN], growth);
    for (uint axis = 0u; axis < 3u; axis++) {
        state[SLOT_ROTATION + axis] = wide_sub(state[SLOT_ROTATION + axis], wide_mul(state[SLOT_TUMBLE + axis], back));
        state[SLOT_POSITION + axis] = wide_sub(state[SLOT_POSITION + axis], wide_mul(travel[axis], back));
#if IS_LOCAL
        float speed = instance_input(INSTANCE_VELOCITY + axis);
        state[SLOT_POSITION + axis] = wide_sub(state[SLOT_POSITION + axis], wide_mul(speed, seconds_between(time, scope_clock())));
        state[STATE_NORMAL + axis] /= instance_input(INSTANCE_SCALE);
        travel[axis] += speed;
#endif
    }
    return travel;
}

vec3 in_scene(vec3 own, bool is_point) {
#if IS_LOCAL
    return carried(own, is_point);
#else
    return own;
#endif
}

void write_event(uint at, note event) {
    for (uint k = 0u; k < STATE_VARIABLES; k++) state[k] = state_outputs[k];
    uvec2 time = within_part(event.time);
    float age = max(wide_sub(own_age(), seconds_between(time, scope_clock())), 0.0);
    if (age < 100.0) age = max(seconds_between(own_birth_moment(), time), 0.0);
#if COLLIDES
    if (event.kind == MOTE_EVENT_COLLISION) {
        impact met = impacts[event.which];
        set_state3(SLOT_POSITION, in_scene(met.position, true));
        set_state3(SLOT_VELOCITY, in_scene(met.velocity, false));
        set_state3(STATE_NORMAL, in_scene(met.normal, false));
        age = met.age;
    }
#endif
    vec3 travel = rewind_state(time, event.kind == MOTE_EVENT_DEATH ? 0.0 : wide_sub(state[STATE_AGE], age), event.travel);
    uint id = column_bits(ID_COLUMN), next = at + EVENT_STATE;
    target[at + EVENT_KIND] = event.kind;
    target[at + EVENT_ID] = id;
#if HAS_KEY
    target[at + EVENT_KEY] = column_bits(KEY_COLUMN);
#else
    target[at + EVENT_KEY] = wide_hash(wide_hash(id) ^ scope_seed());
#endif
    target[at + EVENT_SERIAL] = event.serial;
    target[at + EVENT_BIRTHS] = event.births;
    target[at + EVENT_TIME] = time.x;
    target[at + EVENT_TIME + 1u] = time.y;
    target[at + EVENT_RATE] = floatBitsToUint(event.rate);
    for (uint axis = 0u; axis < 3u; axis++) target[at + EVENT_TRAVEL + axis] = floatBitsToUint(travel[axis]);
    for (uint k = 0u; k < STATE_VARIABLES; k++) {
        if (((KEPT_NUMBERS >> k) & 1u) == 0u) continue;
        target[next] = k == SLOT_LIFE || wide_is_finite(state[k]) ? floatBitsToUint(state[k]) : 0u;
        next++;
    }
#if PASSES_VARIABLES
    for (uint k = 0u; k < VARIABLE_SLOTS; k++) target[next + k] = floatBitsToUint(state_outputs[STATE_VARIABLES + k]);
#endif
}

void log_notes(uint state_uniforms) {
    if (note_count == 0u) return;
    run_state(state_uniforms);
#if HAS_SHELTER
    if (state_outputs[STATE_SHELTERED] != 0.0) return;
#endif
    uint first = atomicAdd(counters[scope_counters() + COHORT_EVENTS], note_count);
    if (first + note_count > scope_event_room()) atomicOr(counters[scope_counters() + COHORT_LOST], LOST_EVENTS);
    for (uint i = 0u; i < note_count && first + i < scope_event_room(); i++) write_event((first + i) * EVENT_WIDTH, notes[i]);
}

#endif

// Marks for removal a particle whose position or velocity has overflowed.
void discard_if_overflowed() {
    float sum = 0.0;
    for (uint k = 0u; k < COLUMN_LIFE; k++) sum = wide_add(sum, column(k));
    if (!wide_is_finite(sum)) set_column_bits(COLUMN_LIFE, DISCARDED);
}
