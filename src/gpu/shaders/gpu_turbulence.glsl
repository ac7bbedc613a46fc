// As kernels/noise.c. The CPU has placed the waves, in doubles: each is a heading, a push and a phase.

vec3 turbulence(vec3 point, uint waves, uint octaves) {
    vec3 total = vec3(0.0);
    for (uint octave = 0u; octave < octaves; octave++) {
        vec3 sum = vec3(0.0);
        for (uint k = 0u; k < WAVES_PER_OCTAVE; k++) {
            uint at = waves + (octave * WAVES_PER_OCTAVE + k) * WAVE_SIZE;
            float phase = wide_within_cycle(wide_add(dot3(point, job_vec3(at)), job_float(at + 6u)));
            sum = step3(sum, job_vec3(at + 3u), wide_wave_at(phase));
        }
        total = add3(sum, total);
    }
    return total;
}
