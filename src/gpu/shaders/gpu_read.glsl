// Copies the particles of the segment at `detail` for the host: their count, and then READ_WORDS for each.

float values[VALUES];

PROGRAMS

void main() {
    find_job(gl_WorkGroupID.x, gl_LocalInvocationIndex);
    if (item == 0u) work[look_to(job)] = total_of(detail, SHOWN_CHANNEL);
    if (item >= counter_of(detail, SEGMENT_TAIL) || !is_among(detail, SHOWN_CHANNEL, item)) return;
    particle = slot_at(detail, item);
    run_look(scope_uniforms(job));
    uint to = look_to(job) + 1u + rank_among(detail, SHOWN_CHANNEL, item) * READ_WORDS;
#if MEASURES
    vec3 least = vec3(values[EXTENT_POSITION], values[EXTENT_POSITION + 1u], values[EXTENT_POSITION + 2u]), most = least;
#if HAS_TRAILS
    for (uint back = 0u; back < TRAIL_SAMPLES; back++) {
        least = min(least, trail_sample(back));
        most = max(most, trail_sample(back));
    }
#endif
    for (uint axis = 0u; axis < 3u; axis++) {
        work[to + axis] = floatBitsToUint(least[axis] - values[EXTENT_REACH]);
        work[to + 3u + axis] = floatBitsToUint(most[axis] + values[EXTENT_REACH]);
    }
#else
    for (uint k = 0u; k < STATE_ID; k++) work[to + k] = floatBitsToUint(values[k]);
    work[to + STATE_ID] = column_bits(ID_COLUMN);
#endif
}
