// Where printed programs find the inputs that differ from one thread to the next.

uint birth_inputs[BIRTH_INPUTS + 1u]; // the last is the time in the emitter's cycle
uint emitter_inputs[EMITTER_INPUTS];  // for the count of an event's births
uint own_entry = NOWHERE;             // in the list of births, for one that has a parent
float along = 0.0;                    // a strip

uint inherited(uint which) {
    if (own_entry == NOWHERE) return 0u;
    return work[own_entry + ENTRY_STATE + which];
}

// The rest is turbulence, whose octaves the CPU has placed: see kernels/turbulence.c.

uint place_in_period(float x, float density) {
    float periods = wide_mul(x, density);
    if (!wide_is_finite(periods)) return 0u;
    return uint(int(roundEven(wide_mul(wide_sub(periods, roundEven(periods)), 65536.0))));
}

int signed_half(uint word) { return int(word & 0x7fffu) - int(word & 0x8000u); }

// `shift` picks one of a pair's waves.
ivec3 push_of_wave(uint pair, uint shift, uvec3 place) {
    uint sum = jobs[pair + PAIR_PHASE] >> shift;
    for (uint axis = 0u; axis < 3u; axis++) sum += place[axis] * (jobs[pair + PAIR_HEADING + axis] >> shift);
    int phase = signed_half(sum), height = (phase * (32767 - abs(phase)) + 0x4000) >> 15u;
    uint push = pair + PAIR_PUSH;
    return height * ivec3(signed_half(jobs[push] >> shift), signed_half(jobs[push + 1u] >> shift), signed_half(jobs[push + 2u] >> shift));
}

vec3 push_of_octave(uint octave, vec3 point) {
    float density = job_float(octave + OCTAVE_DENSITY);
    uvec3 place = uvec3(place_in_period(point.x, density), place_in_period(point.y, density), place_in_period(point.z, density));
    ivec3 sum = ivec3(0);
    for (uint k = 0u; k < PAIRS_PER_OCTAVE; k++) {
        uint pair = octave + OCTAVE_PAIRS + k * PAIR_WORDS;
        sum += push_of_wave(pair, 0u, place) + push_of_wave(pair, 16u, place);
    }
    vec3 gain = job_vec3(octave + OCTAVE_GAIN);
    return vec3(wide_mul(float(sum.x), gain.x), wide_mul(float(sum.y), gain.y), wide_mul(float(sum.z), gain.z));
}

vec3 turbulence(uint first, uint octaves, vec3 point) {
    vec3 sum = vec3(0.0);
    for (uint k = 0u; k < octaves; k++) sum = sum3(push_of_octave(first + k * OCTAVE_WORDS, point), sum);
    return sum;
}
