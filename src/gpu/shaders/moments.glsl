// Moments, where the CPU uses doubles. Births are numbered in the order of their moments, so floats will not do, and a
// compiler is free to spoil the sum of two. So a moment is a 64-bit integer: x counts ticks of 2^-24 seconds, and y is
// the fraction of a tick. It wraps every 256 seconds, which does no harm to the difference of two that are near.

uvec2 moment_sum(uvec2 a, uvec2 b) {
    uint low = a.y + b.y;
    return uvec2(a.x + b.x + (low < a.y ? 1u : 0u), low);
}

uvec2 moment_less(uvec2 a, uvec2 b) { return uvec2(a.x - b.x - (a.y < b.y ? 1u : 0u), a.y - b.y); }
bool is_before(uvec2 a, uvec2 b) { return moment_less(a, b).x >= 0x80000000u; }
uvec2 earlier_of(uvec2 a, uvec2 b) { return is_before(a, b) ? a : b; }
uvec2 later_of(uvec2 a, uvec2 b) { return is_before(a, b) ? b : a; }

uvec2 moment_times(uvec2 a, uint count) {
    uvec2 lows = uvec2(a.y & 0xffffu, a.y >> 16u) * (count & 0xffffu), highs = uvec2(a.y & 0xffffu, a.y >> 16u) * (count >> 16u);
    uint middle = (lows.x >> 16u) + (lows.y & 0xffffu) + (highs.x & 0xffffu);
    return uvec2(a.x * count + highs.y + (lows.y >> 16u) + (highs.x >> 16u) + (middle >> 16u), a.y * count);
}

// Times a power of two. It takes `a` to have no sign.
uvec2 moment_doubled(uvec2 a, int times) {
    uint by = uint(abs(times)), within = by % 32u, rest = 31u - within;
    uvec2 raised = by < 32u ? uvec2((a.x << within) | ((a.y >> 1u) >> rest), a.y << within) : uvec2(a.y << within, 0u);
    uvec2 lowered = by < 32u ? uvec2(a.x >> within, (a.y >> within) | ((a.x << 1u) << rest)) : uvec2(0u, a.x >> within);
    return by >= 64u ? uvec2(0u) : times > 0 ? raised : lowered;
}

// A float's size is its digits times 2 to its power.
uint digits_of(float number) { return (floatBitsToUint(number) & 0x7fffffu) | 0x800000u; }
int power_of(float number) { return int((floatBitsToUint(number) >> 23u) & 255u) - 150; }

uvec2 moment_of(float seconds) {
    uvec2 size = moment_doubled(uvec2(0u, digits_of(seconds)), power_of(seconds) + 56);
    return seconds < 0.0 ? moment_less(uvec2(0u), size) : size;
}

float seconds_between(uvec2 from, uvec2 to) {
    bool is_negative = is_before(to, from);
    uvec2 size = is_negative ? moment_less(from, to) : moment_less(to, from);
    float seconds = wide_mul(wide_mul_add(float(size.y), 1.0 / 4294967296.0, float(size.x)), 1.0 / 16777216.0);
    return is_negative ? -seconds : seconds;
}

// The float that is nearest to a moment of this part, and what that leaves over.
vec2 split_moment(uvec2 moment) {
    float high = instance_input(INSTANCE_CLOCK);
    for (uint i = 0u; i < 3u; i++) high = wide_add(high, seconds_between(moment_of(high), moment));
    return vec2(high, seconds_between(moment_of(high), moment));
}

uvec2 own_birth_moment() { return moment_sum(moment_of(column(COLUMN_BIRTH_HIGH)), moment_of(column(COLUMN_BIRTH_LOW))); }
uvec2 within_part(uvec2 moment) { return earlier_of(later_of(moment, scope_start()), scope_clock()); }

// As moment_key in sim/grant.c.
uint moment_key(uvec2 moment) { return moment_sum(moment, uvec2(0u, 1367088090u)).x - scope_first_tick(); }

// A running total of births is kept in the same way, with this in x for each birth.
const uint ONE_BIRTH = 256u;

// For a time of up to 1/16 second.
uvec2 births_in(uvec2 time, float rate) {
    return moment_doubled(moment_times(moment_doubled(time, -12), digits_of(rate)), power_of(rate) - 4);
}

// A float gives the time roughly, and then what that lacks.
uvec2 time_for_births(uvec2 births, float rate) {
    uvec2 rough = moment_of(wide_clamp(seconds_between(uvec2(0u), births) * 65536.0 / rate, 0.0, 0.06));
    return moment_sum(rough, moment_of(seconds_between(births_in(rough, rate), births) * 65536.0 / rate));
}
