// The functions of program/operation_table.h, for one number at a time. Each does the arithmetic of its namesake in
// base/wide.h, base/wide_math.h or src/kernels in the same order, because a driver's own sine is off by as much as 2e-4.
//
// With WIDE_QUICK defined, quotients, exponentials and logarithms are the GPU's own, which are good enough for a colour.

float wide_add(float a, float b) { precise float sum = a + b; return sum; }
float wide_sub(float a, float b) { precise float difference = a - b; return difference; }
float wide_mul(float a, float b) { precise float product = a * b; return product; }
#if WIDE_QUICK
float wide_div(float a, float b) { precise float quotient = a / b; return quotient; }
#else
// A GPU may multiply by the reciprocal, which makes 47 / 47 a hair under 1, and so `id % 47` wrong by 47.
float wide_div(float a, float b) {
    precise float quotient = a / b;
    float whole = roundEven(quotient);
    return b == floor(b) && abs(a) < 16777216.0 && wide_mul(whole, b) == a ? whole : quotient;
}
#endif
float wide_mul_add(float a, float b, float c) { return wide_add(wide_mul(a, b), c); }
float wide_mix(float a, float b, float t) { return wide_mul_add(wide_sub(b, a), t, a); }

float wide_dot(float ax, float ay, float az, float bx, float by, float bz) {
    return wide_mul_add(az, bz, wide_mul_add(ay, by, wide_mul(ax, bx)));
}

bool wide_less(float a, float b) { return a < b; }
bool wide_at_most(float a, float b) { return a <= b; }
bool wide_equal(float a, float b) { return a == b; }
float wide_truth(bool holds) { return holds ? 1.0 : 0.0; }
float wide_choose(float condition, float a, float b) { return condition == 0.0 ? b : a; }

// WGSL refuses a constant that is not finite, but not a call that gives one.
float wide_from_bits(uint bits) { return uintBitsToFloat(bits); }
uint wide_as_bits(float x) { return floatBitsToUint(x); }
uint wide_xor(uint a, uint b) { return a ^ b; }
float wide_from_unsigned(uint x) { return wide_mul_add(float(x >> 16u), 65536.0, float(x & 65535u)); }

// A compiler may take it that no number is NaN, so these look at the bits.
bool wide_is_nan(float x) { return (floatBitsToUint(x) & 0x7fffffffu) > 0x7f800000u; }
bool wide_is_finite(float x) { return (floatBitsToUint(x) & 0x7fffffffu) < 0x7f800000u; }

float wide_min(float a, float b) { return a < b ? a : b; }
float wide_max(float a, float b) { return a > b ? a : b; }
float wide_clamp(float x, float low, float high) { return wide_min(wide_is_nan(x) ? low : wide_max(x, low), high); }
float wide_saturate(float x) { return wide_clamp(x, 0.0, 1.0); }
float wide_abs(float x) { return abs(x); }
float wide_floor(float x) { return floor(x); }
float wide_sqrt(float x) { return sqrt(x); }
float wide_flush(float x) { return 1e-30 < abs(x) ? x : 0.0; }
float wide_finite(float x) { return wide_is_finite(x) ? wide_flush(x) : 0.0; }

// For curves.
float wide_share(float t, float start, float span) { return wide_saturate(wide_div(wide_sub(t, start), span)); }
float wide_cubic(float x, float a, float b, float c, float first) {
    return wide_mul_add(wide_mul_add(wide_mul_add(c, x, b), x, a), x, first);
}
float wide_smoothstep(float t) { return wide_mul(wide_mul(t, t), wide_mul_add(t, -2.0, 3.0)); }

uint wide_hash(uint key) {
    uint x = (key ^ (key >> 16u)) * 0x7feb352du;
    x = (x ^ (x >> 15u)) * 0x846ca68bu;
    return x ^ (x >> 16u);
}

float wide_fraction(uint hash) { return wide_mul(float(hash >> 8u), 1.0 / 16777216.0); }
float wide_random(uint key, uint salt) { return wide_fraction(wide_hash(key + salt)); }

// terms.x + terms.y * x + terms.z * x^2 + terms.w * x^3 + rest * x^4
float wide_series(float x, vec4 terms, float rest) {
    return wide_mul_add(wide_mul_add(wide_mul_add(wide_mul_add(rest, x, terms.w), x, terms.z), x, terms.y), x, terms.x);
}

float wide_shifted_sine(float angle, int quarters) {
    float n = roundEven(wide_clamp(wide_mul(angle, 0.636619772), -1e9, 1e9));
    float x = wide_mul_add(n, -4.837512969970703125e-4, wide_mul_add(n, -1.5703125, angle));
    x = wide_clamp(wide_mul_add(n, -7.54978995489e-8, x), -1.0, 1.0);
    int quadrant = int(n) + quarters;
    float square = wide_mul(x, x);
    float sine = wide_mul(x, wide_series(square, vec4(1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0), 1.0 / 362880.0));
    float cosine = wide_series(square, vec4(1.0, -0.5, 1.0 / 24.0, -1.0 / 720.0), 1.0 / 40320.0);
    float y = (quadrant & 1) == 0 ? sine : cosine;
    return (quadrant & 2) == 0 ? y : -y;
}

float wide_sin(float x) { return wide_shifted_sine(x, 0); }
float wide_cos(float x) { return wide_shifted_sine(x, 1); }

#if WIDE_QUICK

float wide_exp(float x) { return exp(x); }
float wide_log(float x) { return log(x); }

#else

float wide_exp(float x) {
    float held = wide_clamp(x, -80.0, 89.0), n = roundEven(wide_mul(held, 1.44269504));
    float rest = wide_mul_add(n, 2.12194440e-4, wide_mul_add(n, -0.693359375, held));
    float late = wide_series(rest, vec4(1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0, 1.0 / 5040.0), 0.0);
    float half_scale = uintBitsToFloat(uint(int(n) + 126) << 23u);
    return -80.0 < x ? wide_mul(wide_mul(wide_series(rest, vec4(1.0, 1.0, 0.5, 1.0 / 6.0), late), half_scale), 2.0) : 0.0;
}

float wide_log(float x) {
    const uint root_half = 0x3f3504f3u;
    uint bits = floatBitsToUint(x) + (0x3f800000u - root_half);
    float power = float(int(bits >> 23u) - 127), rest = uintBitsToFloat((bits & 0x7fffffu) + root_half);
    float z = wide_div(wide_sub(rest, 1.0), wide_add(rest, 1.0));
    float series = wide_series(wide_mul(z, z), vec4(2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0), 2.0 / 9.0);
    return wide_mul_add(power, 0.693147181, wide_mul(z, series));
}

#endif

float wide_pow(float base, float exponent) {
    float y = wide_exp(wide_mul(exponent, wide_log(abs(base)))), halved = wide_mul(exponent, 0.5);
    y = base == 0.0 ? (exponent < 0.0 ? wide_from_bits(0x7f800000u) : 0.0) : y;
    float signed_y = exponent == floor(exponent) ? (halved == floor(halved) ? y : -y) : wide_from_bits(0x7fc00000u);
    return exponent == 0.0 ? 1.0 : base < 0.0 ? signed_y : y;
}

float wide_atan2(float y, float x) {
    float across = abs(x), up = abs(y), t = wide_saturate(wide_div(wide_min(across, up), wide_max(across, up)));
    bool steep = 0.41421356 < t;
    t = steep ? wide_div(wide_sub(t, 1.0), wide_add(t, 1.0)) : t;
    float square = wide_mul(t, t), late = wide_series(square, vec4(1.0 / 9.0, -1.0 / 11.0, 1.0 / 13.0, -1.0 / 15.0), 0.0);
    float angle = wide_mul(t, wide_series(square, vec4(1.0, -1.0 / 3.0, 1.0 / 5.0, -1.0 / 7.0), late));
    angle = wide_add(angle, steep ? 0.785398163 : 0.0);
    angle = across < up ? wide_sub(1.57079633, angle) : angle;
    angle = x < 0.0 ? wide_sub(3.14159265, angle) : angle;
    return y < 0.0 ? -angle : angle;
}

struct lattice_span {
    uvec2 planes; // their hashes, on either side
    float weight;
};

lattice_span wide_span_of(float place, uint prime) {
    const uint period = 16384u;
    float x = wide_clamp(place, -1e9, 1e9), whole = floor(x), t = wide_sub(x, whole);
    uvec2 wrapped = ((uint(int(whole)) + uvec2(0u, 1u) + period / 2u) & uvec2(period - 1u)) - period / 2u;
    float bend = wide_mul_add(wide_mul_add(t, 6.0, -15.0), t, 10.0);
    return lattice_span(wrapped * prime, wide_mul(wide_mul(wide_mul(t, t), t), bend));
}

float wide_noise_edge(lattice_span across, uint row) {
    return wide_mix(wide_random(row, across.planes.x), wide_random(row, across.planes.y), across.weight);
}

float wide_noise_face(lattice_span across, lattice_span up, uint plane) {
    uvec2 rows = up.planes + (plane + 0x1b873593u);
    return wide_mix(wide_noise_edge(across, rows.x), wide_noise_edge(across, rows.y), up.weight);
}

float mote_noise(float x, float y, float z) {
    lattice_span across = wide_span_of(x, 0x2c1b3c6du), up = wide_span_of(y, 0x297a2d39u);
    lattice_span deep = wide_span_of(z, 0x5f356495u);
    float near = wide_noise_face(across, up, deep.planes.x), far = wide_noise_face(across, up, deep.planes.y);
    return wide_clamp(wide_mul_add(wide_mix(near, far, deep.weight), 2.0, -1.0), -1.0, 1.0);
}
