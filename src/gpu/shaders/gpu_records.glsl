// Writes one drawing's records for the segment at `detail`: as kernels/records.c and kernels/strips.c do.

float values[VALUES]; // the geometry's FLOATS, the tail, and the shader's channels

PROGRAMS

uint to; // in rows

void put_row(uvec4 row) {
#if WRITES_ROWS
    work[to] = row;
#else
    for (uint k = 0u; k < 4u; k++) work[4u * to + k] = row[k];
#endif
    to++;
}

void start_records(uint rank, uint rows) {
    uint first = 0u;
    if (look_first(job) != NOWHERE) first = counters[look_first(job)];
    to = look_to(job) / 4u + (first + rank) * rows;
}

vec3 in_host_axes(vec3 own) {
#if Z_UP
    return vec3(own.x, -own.z, own.y);
#else
    return own;
#endif
}

vec3 value_vector(uint at) { return vec3(values[at], values[at + 1u], values[at + 2u]); }
vec3 geometry(uint at) { return in_host_axes(value_vector(at)); }
uint halves(float low, float high) { return (uint(roundEven(low)) & 65535u) | (uint(roundEven(high)) << 16u); }

uvec4 row_of(vec3 v, float last) {
    return uvec4(floatBitsToUint(v.x), floatBitsToUint(v.y), floatBitsToUint(v.z), floatBitsToUint(last));
}

float share_of_turn() {
    float turns = wide_mul(values[FLOATS + RECORD_ANGLE], 1.0 / 360.0);
    return turns - floor(turns);
}

// A record's last row: a float, the colour times `weight` with its `alpha`, a 16-bit number, and the cell.
uvec4 last_row(float first, float weight, float alpha, float number, float first_cell) {
    vec3 color = value_vector(FLOATS + RECORD_COLOR) * weight;
    return uvec4(floatBitsToUint(first), halves(color.x, color.y), halves(color.z, alpha),
                 halves(number, values[FLOATS + RECORD_CELL] + first_cell));
}

float full_alpha() { return values[FLOATS + RECORD_COLOR + 3u] * 65535.0; }

void finish_record(float first, float number) {
    put_row(last_row(first, full_alpha(), full_alpha(), number, 0.0));
#if HAS_CHANNELS
    for (uint at = FLOATS + RECORD_TAIL; at < VALUES; at += 4u) put_row(row_of(value_vector(at), values[at + 3u]));
#endif
}

// The first two rows of a quad or a model. The last number of `third` is left for the next.
void put_vectors(vec3 first, vec3 second, vec3 third) {
    put_row(row_of(first, second.x));
    put_row(row_of(vec3(second.yz, third.x), third.y));
}

#if HAS_JOINT
void write_joint_quad(uint rank) {
#if IS_QUAD
    vec3 right = geometry(3u), up = geometry(6u);
#else
    float angle = share_of_turn() * 6.28318531, sine = wide_sin(angle), cosine = wide_cos(angle);
    vec3 right = (look_right(job) * cosine + look_up(job) * sine) * values[3];
    vec3 up = (look_up(job) * cosine - look_right(job) * sine) * values[4];
#endif
    vec3 style = look_style(job);
    start_records(rank, 3u);
    put_vectors(geometry(0u), right, up);
    put_row(last_row(up.z, full_alpha() * style.x, full_alpha() * style.y, full_alpha() * style.x, style.z));
}
#endif

#if IS_TRAIL

// How many samples are younger than `ago`, leaving out the oldest.
uint samples_within(float ago) {
    float most = float(TRAIL_SAMPLES - 1u), per_second = most / (trail_age(TRAIL_SAMPLES - 1u) - trail_age(0u));
    return uint(wide_clamp(wide_mul_add(ago - trail_age(0u), per_second, 1.0), 0.0, most));
}

// Every trail has the same number of points, so that none has to be counted. The spare ones repeat its end.
void write_records(uint rank) {
    const float shortest_stretch = 1e-4;
    float age = age_at(instance_clock(), column_time(COLUMN_BIRTH_HIGH)), oldest = age - column_number(TRAIL_START_COLUMN);
    float head = wide_max(age - column_number(COLUMN_LIFE), 0.0);
    float tail = min(min(scope_trail_length(job), trail_age(TRAIL_SAMPLES - 1u)), oldest), until = tail - shortest_stretch;
    uint first = samples_within(min(head + shortest_stretch, until)), beyond = samples_within(until);
    uint pieces = head < until ? 1u + beyond - first : 0u;
    vec3 place = value_vector(0u);
    float ago = head;
    start_records(rank * (TRAIL_SAMPLES + 1u), ROWS);
    for (uint k = 0u; k <= TRAIL_SAMPLES; k++) {
        if (k > 0u && k < pieces) {
            place = trail_sample(first + k - 1u);
            ago = trail_age(first + k - 1u);
        } else if (k > 0u && k == pieces) {
            float share = wide_saturate(wide_div(tail - ago, min(trail_age(beyond), oldest) - ago));
            place = step3(place, trail_sample(beyond) - place, share);
        }
        put_row(row_of(in_host_axes(place), k < pieces ? (ago - head) / (tail - head) : 1.0));
        finish_record(values[3], float(k < pieces ? MOTE_STRIP_DRAWN : MOTE_STRIP_END));
    }
}

#elif IS_RIBBON

// The points are listed newest first, to be sorted by strip. Until they are joined, each has its age and its wraps.
void write_records(uint rank) {
    float wraps = WRAPS_COLUMN == NOWHERE ? 0.0 : column_number(WRAPS_COLUMN % NOWHERE);
    uint pair = look_keys(job) + 2u * (total_of(detail, CHANNEL_LIVING) - 1u - rank);
    work[pair] = column_bits(STRIP_COLUMN);
    work[pair + 1u] = rank;
    start_records(rank, ROWS);
    put_row(row_of(geometry(0u), seconds_between(column_time(COLUMN_BIRTH_HIGH), instance_clock())));
    finish_record(values[3], wraps);
}

#else

void write_records(uint rank) {
#if HAS_JOINT
    if (look_is_joined(job)) {
        write_joint_quad(rank);
        return;
    }
#endif
    start_records(rank, ROWS);
#if IS_MODEL
    put_vectors(geometry(0u), geometry(3u), geometry(6u));
    put_row(row_of(vec3(geometry(6u).z, geometry(9u).xy), geometry(9u).z));
#elif IS_QUAD
    put_vectors(geometry(0u), geometry(3u), geometry(6u));
#else
    put_row(row_of(geometry(0u), values[3]));
#endif
#if IS_QUAD
    finish_record(geometry(6u).z, 0.0);
#else
    finish_record(values[FLOATS - 1u], share_of_turn() * 65536.0);
#endif
}

#endif

void main() {
    find_job(gl_WorkGroupID.x, gl_LocalInvocationIndex);
    if (item >= counter_of(detail, SEGMENT_TAIL) || !is_among(detail, SHOWN_CHANNEL, item)) return;
    particle = slot_at(detail, item);
    run_look(scope_uniforms(job));
    write_records(rank_among(detail, SHOWN_CHANNEL, item));
}
