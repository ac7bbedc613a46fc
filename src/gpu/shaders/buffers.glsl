// The buffers of every compute shader. The readers of the structs of gpu/jobs.h follow these functions.

uniform uint u_task;
readonly buffer uint jobs[];
readonly buffer float tables[];
buffer atomic_uint counters[];
buffer atomic_uint masks[];
buffer uint pages[];
buffer uint work[];
#if WRITES_RECORDS
buffer uvec4 target[];
#else
buffer uint target[];
#endif

uint job_uint(uint at) { return jobs[at]; }
bool job_bool(uint at) { return jobs[at] != 0u; }
float job_float(uint at) { return uintBitsToFloat(jobs[at]); }
uvec2 job_moment(uint at) { return uvec2(jobs[at], jobs[at + 1u]); }
vec3 job_vec3(uint at) { return vec3(job_float(at), job_float(at + 1u), job_float(at + 2u)); }
vec4 job_vec4(uint at) { return vec4(job_vec3(at), job_float(at + 3u)); }
