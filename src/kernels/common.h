/* What the kernels share. Every name here stands for one copy in each instruction set. */
#ifndef MOTE_KERNELS_COMMON_H
#define MOTE_KERNELS_COMMON_H

#include "base/numbers.h"
#include "base/prefetch.h"
#include "base/wide.h"
#include "program/kernels.h"

#define EACH_VECTOR(i, lanes) for (size_t i = 0; (i) < (size_t)(lanes); (i) += WIDTH)

/* WebAssembly is downloaded, so there a function that is long beside a call is kept in one copy, and a loop whose body
 * is long beside its test is left rolled. */
#if defined(__wasm__)
#define WIDE_SHARED static __attribute__((noinline, unused))
#define ROLLED _Pragma("nounroll")
#else
#define WIDE_SHARED WIDE_INLINE
#define ROLLED
#endif

#define mote_execute WIDE_NAME(mote_execute)
#define mote_prepare WIDE_NAME(mote_prepare)
#define mote_follow_curves WIDE_NAME(mote_follow_curves)
#define mote_noise WIDE_NAME(mote_noise)
#define mote_turbulence WIDE_NAME(mote_turbulence)
#define mote_collide WIDE_NAME(mote_collide)
#define mote_shelter WIDE_NAME(mote_shelter)
#define mote_expire WIDE_NAME(mote_expire)
#define mote_discard_beyond WIDE_NAME(mote_discard_beyond)
#define mote_compact WIDE_NAME(mote_compact)
#define mote_write_records WIDE_NAME(mote_write_records)
#define mote_finish_records WIDE_NAME(mote_finish_records)
#define mote_enclose WIDE_NAME(mote_enclose)
#define mote_sample_trails WIDE_NAME(mote_sample_trails)
#define mote_write_trails WIDE_NAME(mote_write_trails)

void mote_follow_curves(machine *m, const program *p, const instruction *step, size_t blocks);
wide mote_noise(wide x, wide y, wide z);
void mote_turbulence(machine *m, const call *c, const instruction *midway); /* NULL, or what is joined before it */
void mote_collide(machine *m, const call *c);
void mote_shelter(machine *m, const call *c);

/* These are described in the table that holds them, in program/kernels.h. */
void mote_execute(machine *m, const program *p, int first, int count, size_t lanes);
void mote_prepare(machine *m, const program *p);
float mote_expire(machine *m, const float clock[2], float overtime, float shortest, lane_set *set);
bool mote_discard_beyond(const machine *m, float limit, lane_set *set);
void mote_compact(const machine *m, const lane_set *set, int columns);
void mote_write_records(machine *m, const record_job *job);
void mote_finish_records(void);
void mote_enclose(const machine *m, const stream position[3], stream reach, const lane_set *set, float box[6]);
void mote_sample_trails(const machine *m, const float clock[2], float dt, const trail_history *history, int fresh,
                        float before[3][PAGE]);
int mote_write_trails(machine *m, const float clock[2], float length, const trail_history *history, const float *frame,
                      const strip_streams *heads, const lane_set *set, char *to);

WIDE_INLINE wide wide_read(stream numbers, size_t i) {
    return numbers.varies ? wide_load(numbers.data + i) : wide_set(numbers.data[i / BLOCK]);
}

WIDE_INLINE wide wide_column(const machine *m, int column, size_t i) {
    return wide_load(machine_column(m, column) + i);
}

/* As the operation ELAPSED. */
WIDE_INLINE wide wide_elapsed(wide now_high, wide now_low, wide then_high, wide then_low) {
    return wide_add(wide_sub(now_high, then_high), wide_sub(now_low, then_low));
}

WIDE_INLINE wide wide_age(const machine *m, const float clock[2], size_t i) {
    return wide_elapsed(wide_set(clock[0]), wide_set(clock[1]), wide_column(m, COLUMN_BIRTH_HIGH, i),
                        wide_column(m, COLUMN_BIRTH_LOW, i));
}

/* The bits of the vector that starts at lane i. */
WIDE_INLINE unsigned lanes_in(const lane_set *set, size_t i) {
    return (unsigned)set->blocks[i / BLOCK] >> (i % BLOCK) & ALL_LANES;
}

/* Bit for bit. */
WIDE_INLINE bool are_same_blocks(const float *a, const float *b) {
    unsigned equal = ALL_LANES;
    EACH_VECTOR(i, BLOCK) equal &= wide_bits(wide_int_equal(wide_int_load(a + i), wide_int_load(b + i)));
    return equal == ALL_LANES;
}

WIDE_INLINE wide wide_saturate(wide x) {
    return wide_clamp(x, wide_set(0), wide_set(1));
}

WIDE_INLINE wide wide_smoothstep(wide t) {
    return wide_mul(wide_mul(t, t), wide_mul_add(t, wide_set(-2), wide_set(3)));
}

/* Rounds a number from 0 to 65536 into the low half of a word, and leaves anything in the high half. From 2^23 up a
 * float has no fraction, so the sum does it, and that is quicker than a conversion in WebAssembly. */
WIDE_INLINE wide_int wide_round_half(wide x) {
    return wide_as_bits(wide_add(x, wide_set(8388608)));
}

/* A colour from 0 to 1 as records hold it, premultiplied: red and green in one word, and blue and alpha in the next. */
WIDE_INLINE void wide_pack_color(wide red, wide green, wide blue, wide alpha, wide_int words[2]) {
    wide weight = wide_mul(alpha, wide_set(65535));
    words[0] = wide_join_halves(wide_round_half(wide_mul(red, weight)), wide_round_half(wide_mul(green, weight)));
    words[1] = wide_join_halves(wide_round_half(wide_mul(blue, weight)), wide_round_half(weight));
}

/* A record's last word: a number from 0 to 65536, which wraps, and then the cell, which is whole. */
WIDE_INLINE wide_int wide_pack_with_cell(wide number, wide cell) {
    return wide_join_halves(wide_round_half(number), wide_round_half(cell));
}

enum { FRAME_LEAD = 32 * CACHE_LINE }; /* how far ahead a frame is fetched as it is written */

/* Asks for the next few cache lines of what is to come, so that they arrive while this page is worked on. */
WIDE_SHARED void fetch_ahead(lookahead *ahead) {
    if (!ahead->parts) return;
    size_t part = (unsigned)lowest_bit(ahead->parts), half = part * HALF_COLUMN;
    ahead->parts &= ahead->parts - 1;
#if defined(__wasm__) /* which has no such hint, but these reads at least wait together */
    for (size_t at = 0; at < HALF_COLUMN; at += CACHE_LINE) (void)((const volatile char *)ahead->page)[half + at];
#else
    if (!ahead->strands) {
        prefetch(ahead->page, half, HALF_COLUMN);
        return;
    }
    for (int k = 0; k < STRANDS; k++) prefetch_line(ahead->strands[k], part * CACHE_LINE, false);
    for (int k = 0; ahead->is_hurried && k < STRANDS; k++)
        prefetch_line(ahead->strands[k], (part + 1) * CACHE_LINE, false);
#endif
}

/* WIDTH vectors of three components. */
typedef struct {
    wide x, y, z;
} wide3;

WIDE_INLINE wide3 wide3_set(const float v[3]) {
    return (wide3){wide_set(v[0]), wide_set(v[1]), wide_set(v[2])};
}

WIDE_INLINE wide3 wide3_read(const stream v[3], size_t i) {
    return (wide3){wide_read(v[0], i), wide_read(v[1], i), wide_read(v[2], i)};
}

WIDE_INLINE wide3 wide3_load(float *const v[3], size_t i) {
    return (wide3){wide_load(v[0] + i), wide_load(v[1] + i), wide_load(v[2] + i)};
}

WIDE_INLINE void wide3_store(float *const v[3], size_t i, wide3 a) {
    wide_store(v[0] + i, a.x);
    wide_store(v[1] + i, a.y);
    wide_store(v[2] + i, a.z);
}

WIDE_INLINE wide3 wide3_add(wide3 a, wide3 b) {
    return (wide3){wide_add(a.x, b.x), wide_add(a.y, b.y), wide_add(a.z, b.z)};
}

WIDE_INLINE wide3 wide3_sub(wide3 a, wide3 b) {
    return (wide3){wide_sub(a.x, b.x), wide_sub(a.y, b.y), wide_sub(a.z, b.z)};
}

WIDE_INLINE wide3 wide3_scale(wide3 a, wide k) {
    return (wide3){wide_mul(a.x, k), wide_mul(a.y, k), wide_mul(a.z, k)};
}

/* a + b * k */
WIDE_INLINE wide3 wide3_step(wide3 a, wide3 b, wide k) {
    return wide3_add(a, wide3_scale(b, k));
}

WIDE_INLINE wide wide3_dot(wide3 a, wide3 b) {
    return wide_mul_add(a.z, b.z, wide_mul_add(a.y, b.y, wide_mul(a.x, b.x)));
}

WIDE_INLINE wide wide3_length(wide3 a) {
    return wide_sqrt(wide3_dot(a, a));
}

WIDE_INLINE wide3 wide3_select(wide_int mask, wide3 a, wide3 b) {
    return (wide3){wide_select(mask, a.x, b.x), wide_select(mask, a.y, b.y), wide_select(mask, a.z, b.z)};
}

/* Copies one lane out. */
WIDE_INLINE void wide3_lane(wide3 a, int lane, float out[3]) {
    float lanes[3][WIDTH];
    wide3_store((float *[]){lanes[0], lanes[1], lanes[2]}, 0, a);
    EACH_AXIS(axis) out[axis] = lanes[axis][lane];
}

#endif
