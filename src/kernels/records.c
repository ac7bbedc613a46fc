/* Turning a page's arrays into the records of a frame. A record is rows of four words: its geometry, and then three
 * words that hold its colour, its angle or weight, and its cell. */
#include "base/wide_math.h"
#include "geometry/layouts.h"
#include "kernels/common.h"

enum { ROW = ROW_BYTES, MOST_ROWS = MOST_RECORD_ROWS, TAIL_WORDS = 3 };

#define ROWS_OF(record) (sizeof(record) / ROW)
#define FLOATS_OF(record) (4 * ROWS_OF(record) - TAIL_WORDS)

/* Every stream as an array. Spreading the few uniform ones first spares each load a test. */
typedef struct {
    const float *geometry[MAX_GEOMETRY], *color[4], *angle, *cell;
    const record_job *job;
    bool turns; /* some angle may not be 0 */
} arrays;

typedef enum { AS_IT_IS, PAST_THE_CACHE, QUAD_FROM_SPRITE, QUAD_FROM_QUAD } conversion;

WIDE_INLINE const float *spread(const machine *m, stream numbers, float (**spare)[PAGE]) {
    if (numbers.varies) return numbers.data;
    float *to = *(*spare)++;
    for (size_t block = 0; block * BLOCK < (size_t)m->count; block++) {
        EACH_VECTOR(i, BLOCK) wide_store(to + block * BLOCK + i, wide_set(numbers.data[block]));
    }
    return to;
}

/* The angle as a fraction of a turn in the low half of a word, and the cell in the high half. */
WIDE_INLINE wide_int pack_angle_and_cell(wide degrees, wide cell) {
    wide turns = wide_mul(degrees, wide_set(1.0F / 360));
    return wide_pack_with_cell(wide_mul(wide_sub(turns, wide_floor(turns)), wide_set(65536)), cell);
}

WIDE_INLINE void load_plain(const arrays *from, size_t floats, size_t i, wide *words) {
    for (size_t k = 0; k < floats; k++) words[k] = wide_load(from->geometry[k] + i);
    wide_int color[2];
    wide_pack_color(wide_load(from->color[0] + i), wide_load(from->color[1] + i), wide_load(from->color[2] + i),
                    wide_load(from->color[3] + i), color);
    words[floats] = wide_from_bits(color[0]);
    words[floats + 1] = wide_from_bits(color[1]);
    words[floats + 2] = wide_from_bits(pack_angle_and_cell(wide_load(from->angle + i), wide_load(from->cell + i)));
}

/* A sprite's place, and its two sides in the plane of the picture. */
WIDE_INLINE void load_sprite_sides(const arrays *from, size_t i, wide *words) {
    wide3 right = wide3_set(from->job->view->right), up = wide3_set(from->job->view->up);
    if (from->turns) {
        wide turns = wide_mul(wide_load(from->angle + i), wide_set(1.0F / 360));
        wide angle = wide_mul(wide_sub(turns, wide_floor(turns)), wide_set((float)(2 * PI)));
        wide sine = wide_sin(angle), cosine = wide_cos(angle);
        wide3 turned = wide3_step(wide3_scale(right, cosine), up, sine);
        up = wide3_sub(wide3_scale(up, cosine), wide3_scale(right, sine));
        right = turned;
    }
    right = wide3_scale(right, wide_load(from->geometry[3] + i));
    up = wide3_scale(up, wide_load(from->geometry[4] + i));
    EACH_AXIS(axis) words[axis] = wide_load(from->geometry[axis] + i);
    words[3] = right.x, words[4] = right.y, words[5] = right.z, words[6] = up.x, words[7] = up.y, words[8] = up.z;
}

/* The colour is multiplied by a weight, which the record holds too, so that its alpha is free to be 0. */
WIDE_INLINE void load_styled_tail(const arrays *from, size_t i, wide *words) {
    const record_style *style = from->job->style;
    wide alpha = wide_mul(wide_load(from->color[3] + i), wide_set(65535)),
         weight = wide_mul(alpha, wide_set(style->gain));
    wide_int halves[3];
    for (int k = 0; k < 3; k++) halves[k] = wide_round_half(wide_mul(wide_load(from->color[k] + i), weight));
    words[0] = wide_from_bits(wide_join_halves(halves[0], halves[1]));
    words[1] =
        wide_from_bits(wide_join_halves(halves[2], wide_round_half(wide_mul(alpha, wide_set(style->adds ? 0 : 1)))));
    words[2] =
        wide_from_bits(wide_pack_with_cell(weight, wide_add(wide_load(from->cell + i), wide_set(style->first_cell))));
}

WIDE_INLINE void load_words(const arrays *from, size_t rows, conversion how, size_t i, wide words[4 * MOST_ROWS]) {
    size_t floats = 4 * rows - TAIL_WORDS;
    if (how <= PAST_THE_CACHE) load_plain(from, floats, i, words);
    if (how == QUAD_FROM_SPRITE) load_sprite_sides(from, i, words);
    for (size_t k = 0; how == QUAD_FROM_QUAD && k < floats; k++) words[k] = wide_load(from->geometry[k] + i);
    if (how > PAST_THE_CACHE) load_styled_tail(from, i, words + floats);
}

/* Past the cache, where the instruction set has a whole record's store that does so. That spares reading the frame's
 * memory before it is overwritten. Servers with AVX-512 were measured to be slower this way, so only AVX2 has one. */
WIDE_INLINE void store_record(char *to, const wide_records *records, size_t rows, size_t lane, conversion how) {
#if defined(WIDE_AVX2)
    if (how == PAST_THE_CACHE) {
        _mm256_stream_ps((float *)to, records->pairs[lane]);
        return;
    }
#endif
    (void)how;
    wide_store_record(to, records, rows, lane);
}

/* Stores the records of the lanes whose bits are set, and returns their end. It stores the others too, since a branch
 * for each could not be foreseen: a dead one goes where the next living one will replace it, unless that is `end`. */
WIDE_INLINE char *store_records(char *to, wide *words, size_t rows, unsigned bits, const char *end, conversion how) {
    if (bits == ALL_LANES && how != PAST_THE_CACHE) return wide_store_lanes(to, words, rows, ALL_LANES);
    wide_records records;
    wide_turn_records(words, rows, &records);
    char *next = to + (size_t)count_lanes(bits) * rows * ROW;
    for (size_t lane = 0; lane < WIDTH && next != end; lane++)
        store_record(to + (size_t)count_lanes(bits & ((1U << lane) - 1)) * rows * ROW, &records, rows, lane, how);
    for (size_t lane = 0; lane < WIDTH && next == end && bits; lane++, bits >>= 1) {
        store_record(to, &records, rows, lane, how);
        to += (bits & 1) * rows * ROW;
    }
    return next;
}

WIDE_INLINE void write_runs(machine *m, const record_job *job, size_t floats, size_t rows, conversion how) {
    enum { FETCHED = 8 * CACHE_LINE };
    _Alignas(CACHE_LINE) float spares[MAX_GEOMETRY + 6][PAGE];
    float(*spare)[PAGE] = spares;
    arrays from;
    for (size_t k = 0; k < floats; k++) from.geometry[k] = spread(m, job->geometry[k], &spare);
    for (size_t k = 0; k < 4; k++) from.color[k] = spread(m, job->color[k], &spare);
    from.angle = spread(m, job->angle, &spare);
    from.cell = spread(m, job->cell, &spare);
    from.job = job;
    from.turns = job->angle.varies;
    for (int block = 0; how == QUAD_FROM_SPRITE && block < PAGE_BLOCKS; block++)
        from.turns |= job->angle.data[block] != 0;

    const uint16_t *alive_blocks = m->alive;
    const char *ahead = m->ahead, *ahead_end = ahead + m->ahead_size;
    for (const record_run *run = job->runs; run < job->runs + job->run_count; run++) {
        char *to = run->to, *end = to + (size_t)run->living * rows * ROW;
        for (size_t block = (size_t)run->first; to < end; block += BLOCK) {
            if (ahead < ahead_end) prefetch(ahead, 0, FETCHED), ahead += FETCHED;
            unsigned alive = alive_blocks[block / BLOCK];
            wide words[4 * MOST_ROWS];
            if (alive == UINT16_MAX) {
                EACH_VECTOR(i, BLOCK) {
                    load_words(&from, rows, how, block + i, words);
                    to = store_records(to, words, rows, ALL_LANES, end, how);
                }
                continue;
            }
            for (size_t i = block; alive; i += WIDTH, alive >>= WIDTH) {
                load_words(&from, rows, how, i, words);
                to = store_records(to, words, rows, alive & ALL_LANES, end, how);
            }
        }
    }
    m->ahead_size = 0;
}

void mote_write_records(machine *m, const record_job *job) {
    size_t size = record_size(job->kind);
#if defined(WIDE_AVX2)
    if (job->is_large && size == sizeof(mote_sprite) && !job->style && job->run_count == 1 &&
        (uintptr_t)job->runs->to % size == 0) {
        write_runs(m, job, FLOATS_OF(mote_sprite), ROWS_OF(mote_sprite), PAST_THE_CACHE);
        _mm_sfence();
        return;
    }
#endif
    if (job->style && size == sizeof(mote_sprite)) {
        write_runs(m, job, FLOATS_OF(mote_sprite), ROWS_OF(mote_quad), QUAD_FROM_SPRITE);
    } else if (job->style) {
        write_runs(m, job, FLOATS_OF(mote_quad), ROWS_OF(mote_quad), QUAD_FROM_QUAD);
    } else if (size == sizeof(mote_sprite)) {
        write_runs(m, job, FLOATS_OF(mote_sprite), ROWS_OF(mote_sprite), AS_IT_IS);
    } else if (size == sizeof(mote_quad)) {
        write_runs(m, job, FLOATS_OF(mote_quad), ROWS_OF(mote_quad), AS_IT_IS);
    } else {
        write_runs(m, job, FLOATS_OF(mote_model), ROWS_OF(mote_model), AS_IT_IS);
    }
}
