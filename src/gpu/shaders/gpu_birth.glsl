// Runs `init` for the births that one segment, at `detail`, has been granted. The inputs are as store/birth_inputs.c has them.

birth_entry born;
uint born_id;
uint entry; // in the list, for an emitter that has parents
vec4 frame_x;
vec4 frame_y;
vec4 frame_z;
float frame_scale;

uint parent_bits(uint pick) {
#if HAS_PARENTS
    return work[entry + ENTRY_STATE + pick];
#else
    return 0u;
#endif
}

float frame_entry(uint row, uint column) { return (row == 0u ? frame_x : row == 1u ? frame_y : frame_z)[column]; }

float anchor(uint axis) {
    if (born.trigger != 0u) return uintBitsToFloat(parent_bits(axis));
#if FOLLOWS_CAMERA
    return part_camera(job)[axis];
#else
    return frame_entry(axis, 3u);
#endif
}

float birth_number(uint index) {
    if (index < INSTANCE_SCALE) return frame_entry(index / 4u, index % 4u);
    if (index == INSTANCE_SCALE) return frame_scale;
    if (index == INSTANCE_CLOCK) return born.time.x;
    if (index == INSTANCE_CLOCK + 1u) return born.time.y;
    if (index < BIRTH_ANCHOR) return instance_input(index);
    if (index < BIRTH_BASE) return anchor(index - BIRTH_ANCHOR);
#if !FOLLOWS_CAMERA
    if (index < BIRTH_BASE + 3u && born.trigger == 0u) return anchor(index - BIRTH_BASE) + part_origin(job)[index - BIRTH_BASE];
#endif
    return index == BIRTH_INDEX ? born.index : index == BIRTH_COUNT ? born.count : 0.0;
}

// `index` is always a constant, so one line of these is left.
uint birth_bits(uint index) {
    if (index == BIRTH_ID) return born_id;
    if (index == BIRTH_SEED) return born.seed;
    if (index == BIRTH_SERIAL) return born.trigger == 0u ? born_id : born.serial;
    if (index == BIRTH_STRIP) return born.trigger == 0u ? part_teleports(job) : born.parent + born.trigger * 0x9e3779b9u;
    return floatBitsToUint(birth_number(index));
}

// Where the instance was at the moment of birth.
void follow_instance() {
    uint frame = scope_inputs(job) + INSTANCE_FRAME;
    frame_x = job_vec4(frame);
    frame_y = job_vec4(frame + 4u);
    frame_z = job_vec4(frame + 8u);
    frame_scale = instance_input(INSTANCE_SCALE);
    if (!part_has_moved(job) && !part_has_turned(job)) return;
    vec2 since = long_add(born.time, -part_start(job));
    if (part_has_turned(job)) {
        float share = since.x / seconds_between(part_start(job), part_clock(job));
        vec4 q = normalize(mix(part_first_turn(job), part_last_turn(job), vec4(share)));
        vec3 s = q.xyz * q.xyz;
        frame_scale = mix(part_scales(job).x, part_scales(job).y, share);
        frame_x = 2.0 * frame_scale * vec4(0.5 - s.y - s.z, q.x * q.y - q.z * q.w, q.x * q.z + q.y * q.w, 0.0);
        frame_y = 2.0 * frame_scale * vec4(q.x * q.y + q.z * q.w, 0.5 - s.z - s.x, q.y * q.z - q.x * q.w, 0.0);
        frame_z = 2.0 * frame_scale * vec4(q.x * q.z - q.y * q.w, q.y * q.z + q.x * q.w, 0.5 - s.x - s.y, 0.0);
    }
    vec3 place = step3(part_first_place(job), part_speed(job), since.x);
    frame_x.w = place.x;
    frame_y.w = place.y;
    frame_z.w = place.z;
}

float entry_number(uint at) { return uintBitsToFloat(work[entry + at]); }

PROGRAMS

void main() {
    find_job(gl_WorkGroupID.x, gl_LocalInvocationIndex);
    uint slot = counter_of(detail, SEGMENT_NEWBORN) + item, number = counter_of(detail, SEGMENT_FIRST_BIRTH) + item;
    if (slot >= counter_of(detail, SEGMENT_TAIL)) return;
#if HAS_PARENTS
    entry = part_list(job) + work[part_sorted(job) + 2u * number + 1u] * part_entry_width(job);
    born = birth_entry(vec2(entry_number(ENTRY_TIME), entry_number(ENTRY_TIME + 1u)), work[entry + ENTRY_PARENT],
                       work[entry + ENTRY_TRIGGER], work[entry + ENTRY_SEED], work[entry + ENTRY_SERIAL],
                       entry_number(ENTRY_CYCLE_TIME), entry_number(ENTRY_INDEX), entry_number(ENTRY_COUNT));
#else
    born = own_birth(number);
#endif
    born_id = counters[part_counters(job) + COHORT_FIRST_ID] + number;
    follow_instance();
    particle = slot_at(detail, slot);
    set_time(COLUMN_BIRTH_HIGH, born.time);
    set_bits(ID_COLUMN, born_id);
    run_init(part_birth_uniforms(job));
}
