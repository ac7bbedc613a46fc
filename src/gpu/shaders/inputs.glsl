// Where printed programs find the inputs that differ from one thread to the next.

uint birth_inputs[BIRTH_INPUTS + 1u]; // the last is the time in the emitter's cycle
uint emitter_inputs[EMITTER_INPUTS];  // for the count of an event's births
uint own_entry = NOWHERE;             // in the list of births, for one that has a parent
float along = 0.0;                    // a strip

uint inherited(uint which) {
    if (own_entry == NOWHERE) return 0u;
    return work[own_entry + ENTRY_STATE + which];
}

// The sum of one octave's waves, which the CPU has placed: see kernels/noise.c.
vec3 turbulence_octave(uint waves, vec3 point) {
    vec3 sum = vec3(0.0);
    for (uint k = 0u; k < WAVES_PER_OCTAVE; k++) {
        uint at = waves + k * WAVE_WORDS;
        float phase = wide_within_cycle(wide_add(dot3(point, job_vec3(at + WAVE_HEADING)), job_float(at + WAVE_PHASE)));
        sum = stepped(sum, job_vec3(at + WAVE_PUSH), wide_wave_at(phase));
    }
    return sum;
}

vec3 turbulence(uint waves, uint count, vec3 point) {
    vec3 sum = vec3(0.0);
    for (uint first = 0u; first < count; first += WAVES_PER_OCTAVE) sum = sum3(turbulence_octave(waves + first * WAVE_WORDS, point), sum);
    return sum;
}
