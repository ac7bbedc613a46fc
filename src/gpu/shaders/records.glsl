// Writes a particle's records, as kernels/records.c and kernels/strips.c do.

vec3 output3(uint first) { return vec3(look_outputs[first], look_outputs[first + 1u], look_outputs[first + 2u]); }

vec3 in_host_axes(vec3 v) {
#if Z_UP
    return vec3(v.x, -v.z, v.y);
#else
    return v;
#endif
}

uint words[16]; // of the record that is being made

void set_words3(uint first, vec3 v) {
    for (uint axis = 0u; axis < 3u; axis++) words[first + axis] = floatBitsToUint(v[axis]);
}

uint join_halves(float low, float high) { return (uint(roundEven(low)) & 0xffffu) | (uint(roundEven(high)) << 16u); }
float tail_output(uint which) { return look_outputs[GEOMETRY + which]; }

// The last three words of a record.
void set_tail(uint first, float weight, float alpha, float number, float cell) {
    vec3 color = scaled(output3(GEOMETRY + RECORD_COLOR), weight);
    words[first] = join_halves(color.x, color.y);
    words[first + 1u] = join_halves(color.z, alpha);
    words[first + 2u] = join_halves(number, cell);
}

float own_alpha() { return wide_mul(tail_output(RECORD_COLOR + 3u), 65535.0); }
void set_plain_tail(uint first, float number) { set_tail(first, own_alpha(), own_alpha(), number, tail_output(RECORD_CELL)); }

void put_record(uint index, uint rows) {
    uint at = RECORD_MARGIN / 4u + index * (rows + CHANNELS / 4u);
    for (uint row = 0u; row < rows; row++)
        target[at + row] = uvec4(words[4u * row], words[4u * row + 1u], words[4u * row + 2u], words[4u * row + 3u]);
#if HAS_CHANNELS
    for (uint row = 0u; row < CHANNELS / 4u; row++) {
        uvec4 bits;
        for (uint k = 0u; k < 4u; k++) bits[k] = floatBitsToUint(look_outputs[FIRST_CHANNEL + 4u * row + k]);
        target[at + rows + row] = bits;
    }
#endif
}

float share_of_turn() {
    float turns = wide_mul(tail_output(RECORD_ANGLE), 1.0 / 360.0);
    return wide_sub(turns, floor(turns));
}

#if CAN_JOIN
// As a quad of the material that it shares with other drawings.
void put_joined(uint index) {
    vec3 style = look_style();
    float weight = wide_mul(own_alpha(), style.x);
    if (GEOMETRY == 5u) {
        float angle = wide_mul(share_of_turn(), 6.28318530718), sine = wide_sin(angle), cosine = wide_cos(angle);
        set_words3(3u, scaled(stepped(scaled(look_right(), cosine), look_up(), sine), look_outputs[3]));
        set_words3(6u, scaled(less3(scaled(look_up(), cosine), scaled(look_right(), sine)), look_outputs[4]));
    }
    set_tail(9u, weight, wide_mul(own_alpha(), style.y), weight, wide_add(tail_output(RECORD_CELL), style.z));
    put_record(index, 3u);
}
#endif

void put_card(uint index) {
    run_look(look_uniforms());
    for (uint k = 0u; k < GEOMETRY; k++) words[k] = floatBitsToUint(look_outputs[k]);
    for (uint k = 0u; k + 3u <= GEOMETRY; k += 3u) set_words3(k, in_host_axes(output3(k)));
#if CAN_JOIN
    if (look_is_joined()) {
        put_joined(index);
        return;
    }
#endif
    set_plain_tail(GEOMETRY, wide_mul(share_of_turn(), 65536.0));
    put_record(index, (GEOMETRY + 3u) / 4u);
}

#if IS_TRAIL || IS_RIBBON
void put_edge(uint index, vec3 place, float u, float width, uint link) {
    set_words3(0u, in_host_axes(place));
    words[3] = floatBitsToUint(u);
    words[4] = floatBitsToUint(width);
    set_plain_tail(5u, float(link));
    put_record(index, 2u);
}

// `side` is for a blade, and is one unit long.
void put_point(uint index, vec3 place, vec3 side, float u, bool is_joined) {
    float width = look_outputs[STRIP_WIDTH];
#if IS_BLADE
    put_edge(index, place + side * (0.5 * width), u, 0.0, MOTE_STRIP_HIDDEN);
    put_edge(index + 1u, place - side * (0.5 * width), u, 0.0, is_joined ? MOTE_STRIP_BLADE : MOTE_STRIP_END);
#else
    put_edge(index, place, u, width, is_joined ? MOTE_STRIP_DRAWN : MOTE_STRIP_END);
#endif
}
#endif

#if IS_RIBBON
// A tiled ribbon's u is its repeats for now: see tile_strip.
void put_ribbon_point(uint first, uint rank) {
    uint at = look_notes() + rank * NOTE_WORDS;
    along = work_float(at + NOTE_ALONG);
    run_look(look_uniforms());
    vec3 side = vec3(0.0);
    float u = along;
#if IS_BLADE
    side = output3(STRIP_SIDE);
#endif
#if IS_TILED
    u = look_outputs[STRIP_REPEATS];
#endif
    put_point(first + work[at + NOTE_PLACE] * RECORDS_OF_POINT, output3(0u), side, u, work[at + NOTE_IS_JOINED] != 0u);
}
#endif

#if IS_TRAIL
// A trail is its head, the samples from `first` up to `beyond`, and a tail on the way to that sample. Times are in
// seconds before now.
struct trail_span {
    float head, tail, oldest;
    uint first, beyond, points;
};

uint samples_within(float ago) {
    float most = float(TRAIL_SAMPLES - 1u), per_second = wide_div(most, wide_sub(sample_age(TRAIL_SAMPLES - 1u), sample_age(0u)));
    return uint(wide_clamp(wide_mul_add(wide_sub(ago, sample_age(0u)), per_second, 1.0), 0.0, most));
}

trail_span find_span() {
    const float shortest_stretch = 1e-4;
    float age = own_age(), head = wide_max(wide_sub(age, column(COLUMN_LIFE)), 0.0), oldest = wide_sub(age, column(TRAIL_START_COLUMN));
    float tail = wide_min(min(look_trail_length(), sample_age(TRAIL_SAMPLES - 1u)), oldest), end = wide_sub(tail, shortest_stretch);
    uint first = samples_within(wide_min(wide_add(head, shortest_stretch), end)), beyond = samples_within(end);
    return trail_span(head, tail, oldest, first, beyond, head < end ? beyond - first + 2u : 0u);
}

vec3 trail_sample(uint columns, uint back) {
    vec3 found = column3(sample_column(columns, TRAIL_SAMPLES, back));
#if IS_LOCAL
    return carried(found, columns == TRAIL_COLUMN);
#else
    return found;
#endif
}

// The position, or the side, at one of a trail's points. Its samples start at `columns`.
vec3 vector_in_row(trail_span span, uint columns, vec3 head, uint row) {
    if (row == 0u) return head;
    if (row + 1u < span.points) return trail_sample(columns, span.first + row - 1u);
    vec3 from = head;
    float since = span.head;
    if (span.first < span.beyond) {
        from = trail_sample(columns, span.beyond - 1u);
        since = sample_age(span.beyond - 1u);
    }
    float share = wide_saturate(wide_div(wide_sub(span.tail, since), wide_sub(wide_min(sample_age(span.beyond), span.oldest), since)));
    return stepped(from, less3(trail_sample(columns, span.beyond), from), share);
}

// Every trail has room for all its samples. The records that it does not need are zeros, which join nothing.
void put_trail(uint first) {
    trail_span span = find_span();
    vec3 last = vec3(0.0), side = vec3(0.0);
    float covered = 0.0;
    for (uint row = 0u; row < span.points; row++) {
        float ago = row + 1u < span.points ? sample_age(span.first + max(row, 1u) - 1u) : span.tail;
        along = row == 0u ? 0.0 : wide_saturate(wide_div(wide_sub(ago, span.head), wide_sub(span.tail, span.head)));
        if (row == 0u || READS_ALONG == 1u) run_look(look_uniforms());
        vec3 place = vector_in_row(span, TRAIL_COLUMN, output3(0u), row);
        float u = along;
#if IS_TILED
        if (row > 0u) covered += length3(place - last);
        last = place;
        u = wide_clamp(covered * look_outputs[STRIP_REPEATS], 0.0, 3e38);
#endif
#if IS_BLADE
        side = vector_in_row(span, TRAIL_COLUMN + 3u * TRAIL_SAMPLES, output3(STRIP_SIDE), row);
        side /= max(length3(side), 5e-10);
#endif
        put_point(first + row * RECORDS_OF_POINT, place, side, u, row + 1u < span.points);
    }
    const uint rows = 2u + CHANNELS / 4u;
    for (uint k = span.points * RECORDS_OF_POINT * rows; k < (TRAIL_SAMPLES + 1u) * RECORDS_OF_POINT * rows; k++)
        target[RECORD_MARGIN / 4u + first * rows + k] = uvec4(0u);
}
#endif

void write_records(uint slot) {
    if (slot == 0u && look_command() != NOWHERE) {
        uint at = look_command(), count = made_in_all();
#if IS_TRAIL || IS_RIBBON
        count -= min(count, 1u);
#endif
        target[0] = uvec4(jobs[at], count, jobs[at + 2u], jobs[at + 3u]);
        target[1] = uvec4(jobs[at + 4u], 0u, 0u, 0u);
    }
    own_page = page_of(slot);
#if IS_TRAIL
    if (is_held(slot)) put_trail(made_before() + rank_of(slot, task_held_masks()) * (TRAIL_SAMPLES + 1u) * RECORDS_OF_POINT);
#elif IS_RIBBON
    uint first = made_by_pieces(look_first());
    if (is_living(slot)) put_ribbon_point(first, (made_before() - first) / RECORDS_OF_POINT + rank_of(slot, 0u));
#else
    if (is_living(slot)) put_card(made_before() + rank_of(slot, 0u));
#endif
}
