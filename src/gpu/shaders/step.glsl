// Takes one particle through a part of a step, as store/step.c does.

#if HAS_TRAILS
// As mote_sample_trails, for the samples from column `first` on, which have followed a vector from `before` to `after`.
void sample_trail(uint first, vec3 before, vec3 after) {
    float age = own_age(), life = column(COLUMN_LIFE), began = column(TRAIL_START_COLUMN);
    float set_out = min(age, instance_input(INSTANCE_DT)), stopped = wide_max(wide_sub(age, life), 0.0);
    bool restarts = 0.0 < began && wide_min(age, life) <= began;
    vec3 from = restarts ? after : before;
    for (uint back = 0u; back < (restarts ? TRAIL_SAMPLES : scope_trail_fresh()); back++) {
        float share = wide_saturate(wide_div(wide_sub(set_out, sample_age(back)), wide_sub(set_out, stopped)));
        set_column3(sample_column(first, TRAIL_SAMPLES, back), stepped(from, less3(after, from), share));
    }
}
#endif

#if HAS_EVENTS
bool is_barren() { return scope_is_stopped() && column_bits(COLUMN_LIFE) == ENDLESS; }

#if COLLIDES
void note_collisions() {
    for (uint i = 0u; is_wanted(MOTE_EVENT_COLLISION) && i < impact_count; i++) {
#if COUNTS_CONTACTS
        uint serial = column_bits(CONTACTS_COLUMN);
        set_column_bits(CONTACTS_COLUMN, serial + 1u);
#else
        uint serial = i;
#endif
        uvec2 time = moment_sum(own_birth_moment(), moment_of(impacts[i].age));
        add_note(note(MOTE_EVENT_COLLISION, time, serial, is_barren() ? 0u : 1u, 0.0, vec3(0.0), i));
    }
}
#endif

#if HAS_LISTENERS
// The columns that hold what is owed have a running total here, in place of two floats.
void note_alive(uint listener, float given_rate) {
    uint first = ALIVE_COLUMN + ALIVE_COLUMNS * listener;
    float age = own_age(), life = column(COLUMN_LIFE), rate = wide_clamp(given_rate, 0.0, float(MAX_COUNT));
    uvec2 born = own_birth_moment(), from = scope_start(), to = scope_clock();
    if (age < 1.0) from = later_of(born, from);
    if (life < age + 1.0) to = earlier_of(moment_sum(born, moment_of(life)), to);
    if (rate == 0.0 || life < 0.0) return;
    uvec2 before = uvec2(column_bits(first + ALIVE_OWED), column_bits(first + ALIVE_OWED + 1u));
    uvec2 total = moment_sum(before, births_in(moment_less(later_of(to, from), from), rate)), half_birth = uvec2(ONE_BIRTH / 2u, 0u);
    uvec2 rounded = moment_sum(moment_sum(total, half_birth), moment_of(min(rate * 1e-7, 1e-4) / 65536.0));
    uint births = rounded.x >= 0x80000000u ? 0u : rounded.x / ONE_BIRTH, serial = column_bits(first + ALIVE_BIRTHS);
    set_column_bits(first + ALIVE_OWED, total.x - births * ONE_BIRTH);
    set_column_bits(first + ALIVE_OWED + 1u, total.y);
    if (births == 0u) return;
    set_column_bits(first + ALIVE_BIRTHS, serial + births);
    vec3 travel = vec3(update_outputs[ALIVE_TRAVEL], update_outputs[ALIVE_TRAVEL + 1u], update_outputs[ALIVE_TRAVEL + 2u]);
    uvec2 time = moment_sum(from, time_for_births(moment_less(half_birth, before), rate));
    add_note(note(EVENT_ALIVE + KIND_LISTENER * listener, time, serial, births, rate, travel, 0u));
}
#endif
#endif

#if MOVES
void move_particle(bool is_alive) {
    vec3 before = column3(COLUMN_POSITION);
#if HAS_SIDES
    vec3 side_before = column3(SIDE_COLUMN);
#endif
#if COLLIDES
    can_collide = is_alive;
#endif
    run_update(step_uniforms());
#if HAS_EVENTS
#if COLLIDES
    note_collisions();
#endif
#endif
#if HAS_LISTENERS
    for (uint k = 0u; k < ALIVE_LISTENERS; k++) {
        if (is_alive && !is_barren()) note_alive(k, update_outputs[ALIVE_RATES + k]);
    }
#endif
#if HAS_TRAILS
    sample_trail(TRAIL_COLUMN, before, column3(COLUMN_POSITION));
#endif
#if HAS_SIDES
    sample_trail(TRAIL_COLUMN + 3u * TRAIL_SAMPLES, side_before, column3(SIDE_COLUMN));
#endif
    discard_if_overflowed();
}
#endif

void take_step(uint thread) {
    uint slot = thread + (step_is_for_newborns() ? segment_counter(SEGMENT_NEWBORN) : 0u);
    if (slot >= segment_counter(SEGMENT_TAIL) || !is_held(slot)) return;
    own_page = page_of(slot);
#if HAS_TRAILS
    bool was_alive = is_living(slot);
#else
    bool was_alive = true;
#endif
#if MOVES
    if (step_moves()) move_particle(was_alive);
#endif
    float age = own_age(), life = column(COLUMN_LIFE);
    bool is_alive = was_alive && age < life;
    if (was_alive && !is_alive) take_out(slot, 0u, SEGMENT_LIVING);
    bool is_mortal = is_alive ? floatBitsToUint(life) != ENDLESS : has_trails();
    if (scope_is_stopped() && is_mortal) {
        if (cohort_counter(COHORT_MORTALS) == 0u) atomicStore(counters[scope_counters() + COHORT_MORTALS], 1u);
    }
#if HAS_EVENTS
    if (was_alive && !is_alive && is_wanted(MOTE_EVENT_DEATH) && floatBitsToUint(life) != DISCARDED)
        note_plainly(MOTE_EVENT_DEATH, moment_sum(own_birth_moment(), moment_of(life)));
    log_notes(step_state_uniforms());
#endif
#if HAS_TRAILS
    if (!is_alive && !(age < wide_add(life, scope_trail_length()))) take_out(slot, task_held_masks(), SEGMENT_HELD);
#endif
}
