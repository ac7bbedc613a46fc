// How every compute shader begins. The buffers are in the order of mote_gpu_pass.buffers.

uniform uint u_table;
readonly buffer uint jobs[];   // all that the CPU has to say in this list of passes. Its first word is 0
readonly buffer uint tables[]; // the effect's lookups and terrains
readonly buffer uint scene[];  // the world's bodies
buffer uint counters[];
buffer uint pages[];
#if WRITES_ROWS
buffer uvec4 work[];
#else
buffer uint work[];
#endif

uint job_uint(uint at) { return jobs[at]; }
bool job_bool(uint at) { return jobs[at] != 0u; }
float job_float(uint at) { return uintBitsToFloat(jobs[at]); }
vec2 job_vec2(uint at) { return vec2(job_float(at), job_float(at + 1u)); }
vec3 job_vec3(uint at) { return vec3(job_vec2(at), job_float(at + 2u)); }
vec4 job_vec4(uint at) { return vec4(job_vec3(at), job_float(at + 3u)); }

// A dispatch serves many jobs. Its table has their count, and then for each its first group, its address and a detail.
uint job;
uint detail;
uint group; // within the job
uint item;  // the thread, within the job

void find_job(uint group_id, uint lane) {
    uint entry = u_table + 1u;
    for (uint left = jobs[u_table]; left > 1u; left -= left / 2u) {
        if (jobs[entry + left / 2u * 3u] <= group_id) entry += left / 2u * 3u;
    }
    job = jobs[entry + 1u];
    detail = jobs[entry + 2u];
    group = group_id - jobs[entry];
    item = group * TILE + lane;
}

uint capped_sum(uint a, uint b) { return min(a + b, NOWHERE); }
uint hash_join(uint hash, uint more) { return wide_hash(hash ^ wide_hash(more + 0x9e3779b9u)); }

// Arithmetic on long numbers, which are the sum of two floats, and stand in for the CPU's doubles. It rests on the errors
// of rounding, so each step goes through a fence that no compiler can see across.
float fence(float x) { return uintBitsToFloat(floatBitsToUint(x) ^ jobs[0]); }

vec2 exact_sum(float a, float b) {
    float sum = fence(a + b), of_b = fence(sum - a);
    return vec2(sum, fence(fence(a - fence(sum - of_b)) + fence(b - of_b)));
}

vec2 long_add(vec2 a, vec2 b) {
    vec2 sum = exact_sum(a.x, b.x);
    return exact_sum(sum.x, fence(sum.y + fence(a.y + b.y)));
}

float upper_half(float x) { return uintBitsToFloat(floatBitsToUint(x) & 0xfffff000u); }

vec2 long_scale(vec2 a, float k) {
    float product = fence(a.x * k), a1 = upper_half(a.x), a2 = fence(a.x - a1), k1 = upper_half(k), k2 = fence(k - k1);
    float error = fence(fence(fence(a1 * k1 - product) + a1 * k2) + a2 * k1) + a2 * k2;
    return exact_sum(product, fence(error + a.y * k));
}

vec2 long_divide(vec2 a, float k) {
    float quotient = fence(a.x / k);
    return exact_sum(quotient, fence(long_add(a, -long_scale(vec2(quotient, 0.0), k)).x / k));
}

float long_floor(vec2 a) { return floor(a.x) + floor(fence(a.x - floor(a.x)) + a.y); }
bool is_before(vec2 a, vec2 b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }
vec2 long_min(vec2 a, vec2 b) { return is_before(a, b) ? a : b; }
vec2 long_max(vec2 a, vec2 b) { return is_before(a, b) ? b : a; }
float seconds_between(vec2 earlier, vec2 later) { return long_add(later, -earlier).x; }
