/* Turning a page's arrays into the records of a frame. A record is rows of four words: its geometry, and then three
 * words that hold its colour, its angle or weight, and its cell. */
#include "base/wide_math.h"
#include "base/wide_records.h"
#include "geometry/layouts.h"
#include "kernels/channels.h"

enum { ROW = ROW_BYTES, MOST_ROWS = MOST_RECORD_ROWS, TAIL_WORDS = 3 };

#define ROWS_OF(record) (sizeof(record) / ROW)
#define FLOATS_OF(record) (4 * ROWS_OF(record) - TAIL_WORDS)

/* Every stream as an array. Spreading the few uniform ones first spares each load a test. */
typedef struct {
    const float *geometry[MAX_GEOMETRY], *color[4], *angle, *cell;

    /* For quads that are made in a style. */
    wide3 right, up;
    wide gain, cover, first_cell;
    bool turns; /* some angle may not be 0 */
} arrays;

typedef enum { AS_IT_IS, QUAD_FROM_SPRITE, QUAD_FROM_QUAD } conversion;

WIDE_INLINE const float *spread(const machine *m, stream numbers, spread_uniform *spare) {
    if (numbers.varies) return numbers.data;
    if (spare->count >= m->count && are_same_blocks(spare->uniform, numbers.data)) return spare->lanes;
    memcpy(spare->uniform, numbers.data, sizeof spare->uniform);
    spare->count = (int)machine_lanes(m);
    for (size_t block = 0; block < (size_t)spare->count; block += BLOCK) {
        EACH_VECTOR(i, BLOCK) wide_store(spare->lanes + block + i, wide_set(spare->uniform[block / BLOCK]));
    }
    return spare->lanes;
}

WIDE_INLINE wide share_of_turn(wide degrees) {
    wide turns = wide_mul(degrees, wide_set(1.0F / 360));
    return wide_sub(turns, wide_floor(turns));
}

/* The angle as a share of a turn in the low half of a word, and the cell in the high half. From 128 up a float counts
 * in 65536ths, so the sum rounds the share to those. */
WIDE_INLINE wide_int pack_angle_and_cell(wide degrees, wide cell) {
    return wide_join_halves(wide_as_bits(wide_add(share_of_turn(degrees), wide_set(128))), wide_round_half(cell));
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
    wide3 right = from->right, up = from->up;
    if (from->turns) {
        wide angle = wide_mul(share_of_turn(wide_load(from->angle + i)), wide_set((float)(2 * PI)));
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
    wide alpha = wide_mul(wide_load(from->color[3] + i), wide_set(65535)), weight = wide_mul(alpha, from->gain);
    wide_int halves[3];
    for (int k = 0; k < 3; k++) halves[k] = wide_round_half(wide_mul(wide_load(from->color[k] + i), weight));
    words[0] = wide_from_bits(wide_join_halves(halves[0], halves[1]));
    words[1] = wide_from_bits(wide_join_halves(halves[2], wide_round_half(wide_mul(alpha, from->cover))));
    words[2] = wide_from_bits(wide_pack_with_cell(weight, wide_add(wide_load(from->cell + i), from->first_cell)));
}

WIDE_INLINE void load_words(const arrays *from, size_t rows, conversion how, size_t i, wide words[4 * MOST_ROWS]) {
    size_t floats = 4 * rows - TAIL_WORDS;
    if (how == AS_IT_IS) load_plain(from, floats, i, words);
    if (how == QUAD_FROM_SPRITE) load_sprite_sides(from, i, words);
    for (size_t k = 0; how == QUAD_FROM_QUAD && k < floats; k++) words[k] = wide_load(from->geometry[k] + i);
    if (how != AS_IT_IS) load_styled_tail(from, i, words + floats);
}

WIDE_SHARED void find_arrays(const machine *m, const record_job *job, size_t floats, conversion how, arrays *from) {
    spread_uniform *spare = job->spares;
    from->angle = spread(m, job->angle, spare++);
    from->cell = spread(m, job->cell, spare++);
    for (size_t k = 0; k < 4; k++) from->color[k] = spread(m, job->color[k], spare++);
    for (size_t k = 0; k < floats; k++) from->geometry[k] = spread(m, job->geometry[k], spare++);
    if (how == AS_IT_IS) return;
    static const float zeros[BLOCK];
    from->right = wide3_set(job->view->right), from->up = wide3_set(job->view->up);
    from->gain = wide_set(job->style->gain), from->cover = wide_set(job->style->adds ? 0 : 1);
    from->first_cell = wide_set(job->style->first_cell);
    from->turns = job->angle.varies || !are_same_blocks(job->angle.data, zeros);
}

WIDE_INLINE void write_runs(machine *m, const record_job *job, size_t floats, size_t rows, conversion how,
                            wide_route route) {
    arrays from;
    find_arrays(m, job, floats, how, &from);
    const uint16_t *alive_blocks = m->alive;
    lookahead ahead = m->ahead;
    for (const record_run *run = job->runs; run < job->runs + job->run_count; run++) {
        char *to = run->to, *end = to + (size_t)run->living * rows * ROW;
        for (size_t block = (size_t)run->first; to < end; block += BLOCK) {
            fetch_ahead(&ahead);
            unsigned alive = alive_blocks[block / BLOCK];
            wide words[4 * MOST_ROWS];
            if (alive == UINT16_MAX) {
                if (route == INTO_THE_CACHE) prefetch(to, FRAME_LEAD, BLOCK * rows * ROW);
                ROLLED EACH_VECTOR(i, BLOCK) {
                    load_words(&from, rows, how, block + i, words);
                    to = wide_store_all(to, words, rows, route);
                }
                continue;
            }
            ROLLED for (size_t i = block; alive; i += WIDTH, alive >>= WIDTH) {
                unsigned bits = alive & ALL_LANES;
                load_words(&from, rows, how, i, words);
                if (to + (size_t)count_lanes(bits) * rows * ROW < end) {
                    to = wide_store_some(to, words, rows, bits, route);
                } else {
                    to = bits == ALL_LANES && !PREFERS_SMALL_CODE ? wide_store_all(to, words, rows, route)
                                                                  : wide_store_last(to, words, rows, bits, route);
                }
            }
        }
    }
    m->ahead.end = 0;
}

/* A shaded draw's records, each with its channels. Pixels cost it far more than this, so one loop serves every kind. */
static void write_shaded(const machine *m, const record_job *job) {
    size_t rows = record_size(job->kind) / ROW;
    arrays from;
    find_arrays(m, job, 4 * rows - TAIL_WORDS, AS_IT_IS, &from);
    for (const record_run *run = job->runs; run < job->runs + job->run_count; run++) {
        char *to = run->to;
        for (size_t i = (size_t)run->first, left = (size_t)run->living; left; i += WIDTH) {
            wide words[4 * MOST_ROWS];
            wide_row own[MOST_ROWS][WIDTH];
            channel_rows channels;
            load_plain(&from, 4 * rows - TAIL_WORDS, i, words);
            ROLLED for (size_t k = 0; k < rows; k++)
                wide_transpose(words[4 * k], words[4 * k + 1], words[4 * k + 2], words[4 * k + 3], own[k]);
            read_channels(&job->channels, i, &channels);
            ROLLED for (int lane = 0; lane < WIDTH && left; lane++) {
                if (!(m->alive[i / BLOCK] >> (i % BLOCK + (size_t)lane) & 1)) continue;
                for (size_t k = 0; k < rows; k++, to += ROW) wide_store_row(to, own[k][lane]);
                to = put_channels(to, &channels, lane);
                left--;
            }
        }
    }
}

/* Writes the records of one type that are made from the floats of another. */
#define WRITE_RUNS(from, to, how, route) write_runs(m, job, FLOATS_OF(from), ROWS_OF(to), how, route)

void mote_write_records(machine *m, const record_job *job) {
    size_t size = record_size(job->kind);
    if (job->channels.count) {
        write_shaded(m, job);
    } else if (job->style && size == sizeof(mote_sprite)) {
        WRITE_RUNS(mote_sprite, mote_quad, QUAD_FROM_SPRITE, INTO_THE_CACHE);
    } else if (job->style) {
        WRITE_RUNS(mote_quad, mote_quad, QUAD_FROM_QUAD, INTO_THE_CACHE);
    } else if (size == sizeof(mote_quad)) {
        WRITE_RUNS(mote_quad, mote_quad, AS_IT_IS, INTO_THE_CACHE);
    } else if (size == sizeof(mote_model)) {
        WRITE_RUNS(mote_model, mote_model, AS_IT_IS, INTO_THE_CACHE);
    } else if (CAN_PASS_THE_CACHE && job->is_large && job->run_count == 1 &&
               (uintptr_t)job->runs->to % sizeof(mote_sprite) == 0) {
        WRITE_RUNS(mote_sprite, mote_sprite, AS_IT_IS, PAST_THE_CACHE);
        wide_finish_stores();
    } else {
        WRITE_RUNS(mote_sprite, mote_sprite, AS_IT_IS, INTO_THE_CACHE);
    }
}
