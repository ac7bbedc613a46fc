// One particle of a segment, and its place among the others.

// Vectors, with the arithmetic of base/wide_math.h in the same order.
float dot3(vec3 a, vec3 b) { return wide_dot(a.x, a.y, a.z, b.x, b.y, b.z); }
float length3(vec3 v) { return sqrt(dot3(v, v)); }
vec3 sum3(vec3 a, vec3 b) { precise vec3 sum = a + b; return sum; }
vec3 less3(vec3 a, vec3 b) { precise vec3 difference = a - b; return difference; }
vec3 scaled(vec3 v, float by) { precise vec3 product = v * by; return product; }
vec3 stepped(vec3 from, vec3 way, float share) { return sum3(scaled(way, share), from); }

// As base/sort.h has it.
uint sort_key(float number) {
    uint bits = number == 0.0 ? 0u : floatBitsToUint(number);
    return bits ^ ((0u - (bits >> 31u)) | 0x80000000u);
}

uint counter(uint at) { return atomicLoad(counters[at]); }
uint segment_counter(uint which) { return counter(task_counters() + which); }
uint cohort_counter(uint which) { return counter(scope_counters() + which); }
float work_float(uint at) { return uintBitsToFloat(work[at]); }
float instance_input(uint which) { return job_float(scope_inputs() + which); }

// From the instance's frame to the scene.
vec3 carried(vec3 v, bool is_point) {
    vec3 made;
    for (uint row = 0u; row < 3u; row++) {
        uint at = scope_inputs() + INSTANCE_FRAME + 4u * row;
        made[row] = wide_add(dot3(job_vec3(at), v), is_point ? job_float(at + 3u) : 0.0);
    }
    return made;
}

uint own_page; // where the particle's first column is

uint page_of(uint slot) { return slot / TILE * TILE * task_width() + slot % TILE; }
uint column_bits(uint which) { return pages[own_page + which * TILE]; }
float column(uint which) { return uintBitsToFloat(column_bits(which)); }
vec3 column3(uint which) { return vec3(column(which), column(which + 1u), column(which + 2u)); }
void set_column_bits(uint which, uint bits) { pages[own_page + which * TILE] = bits; }
void set_column(uint which, float number) { set_column_bits(which, floatBitsToUint(number)); }

void set_column3(uint which, vec3 v) {
    for (uint axis = 0u; axis < 3u; axis++) set_column(which + axis, v[axis]);
}

float own_age() {
    return wide_add(wide_sub(instance_input(INSTANCE_CLOCK), column(COLUMN_BIRTH_HIGH)),
                    wide_sub(instance_input(INSTANCE_CLOCK + 1u), column(COLUMN_BIRTH_LOW)));
}

// These two lives are told by their bits, since a compiler may take it that every number is finite.
const uint ENDLESS = 0x7f800000u, DISCARDED = 0xff800000u;

uint bit_of(uint slot) { return 1u << (slot % 32u); }
bool has_trails() { return task_held_masks() != 0u; }
bool is_living(uint slot) { return (atomicLoad(masks[slot / 32u]) & bit_of(slot)) != 0u; }
bool is_held(uint slot) { return (atomicLoad(masks[task_held_masks() + slot / 32u]) & bit_of(slot)) != 0u; }

// Clears a bit that is set, and counts one fewer.
void take_out(uint slot, uint first_mask, uint which_counter) {
    atomicAdd(masks[first_mask + slot / 32u], 0u - bit_of(slot));
    atomicAdd(counters[task_counters() + which_counter], 0xffffffffu);
}

// A scan of `count` numbers has levels. The first holds, for each number, the sum of those before it among
// SCANNED_AT_ONCE neighbours. The next does the same for the sums of those groups, and the last is the total.
uint add_counts(uint a, uint b) { return min(a + b, LARGEST_SUM); }

uint sum_before(uint scan, uint count, uint index) {
    uint sum = 0u, at = scan, place = index;
    for (uint size = count; size > 1u; size = (size + SCANNED_AT_ONCE - 1u) / SCANNED_AT_ONCE) {
        sum = add_counts(sum, work[at + place]);
        at += size;
        place /= SCANNED_AT_ONCE;
    }
    return sum;
}

// How many bits of a mask come before the slot's, once that mask has been scanned.
uint rank_of(uint slot, uint first_mask) {
    uint earlier = atomicLoad(masks[first_mask + slot / 32u]) & (bit_of(slot) - 1u);
    return sum_before(task_ranks(), task_rank_words(), slot / 32u) + bitCount(earlier);
}

// How many records, or other things, the first pieces of a task make.
uint made_by_pieces(uint count) {
    uint sum = 0u;
    for (uint i = 0u; i < count; i++) sum += counter(jobs[task_pieces() + 2u * i]) * jobs[task_pieces() + 2u * i + 1u];
    return sum;
}

uint made_before() { return made_by_pieces(task_piece()); }
uint made_in_all() { return made_by_pieces(task_piece_count()); }

// The first column of the trail's sample that is `back` before the newest, and how old that sample is.
uint sample_column(uint first, uint samples, uint back) { return first + 3u * ((scope_trail_newest() + samples - back) % samples); }
float sample_age(uint back) { return job_float(scope_trail_ages() + back); }
