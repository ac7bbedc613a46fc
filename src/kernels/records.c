/* Turning a page's arrays into the records of a frame. A record is rows of four words: its geometry, and then three
 * words that hold its colour, its angle or weight, and its cell. */
#include "base/wide_math.h"
#include "base/wide_records.h"
#include "geometry/layouts.h"
#include "kernels/channels.h"

enum { ROW = ROW_BYTES, MOST_ROWS = MOST_RECORD_ROWS, TAIL_WORDS = 3 };

#define ROWS_OF(record) (sizeof(record) / ROW)
#define FLOATS_OF(record) (4 * ROWS_OF(record) - TAIL_WORDS)

typedef enum { AS_IT_IS, FROM_FLIGHT, QUAD_FROM_SPRITE, QUAD_FROM_QUAD } conversion;

/* What a loop reads. It is a copy, which no store of a record can change. */
typedef struct {
    record_arrays arrays;
    const float *columns;
    bool is_even; /* a constant: the next two stand in for their arrays */
    wide_int cell;
    wide pull;

    /* For quads that are made in a style. */
    wide3 right, up;
    wide gain, cover, first_cell;
    bool turns;
} sources;

WIDE_INLINE wide geometry_at(const sources *from, size_t index, size_t i) {
    return wide_load(from->arrays.geometry[index] + i);
}

WIDE_INLINE wide tail_at(const sources *from, int index, size_t i) {
    return wide_load(from->arrays.tail[index] + i);
}

WIDE_INLINE wide share_of_turn(wide degrees) {
    wide turns = wide_mul(degrees, wide_set(1.0F / 360));
    return wide_sub(turns, wide_floor(turns));
}

/* The angle as a share of a turn in the low half of a word, and the cell in the high half. From 128 up a float counts
 * in 65536ths, so the sum rounds the share to those. */
WIDE_INLINE wide_int pack_angle_and_cell(wide degrees, wide_int cell) {
    return wide_join_halves(wide_as_bits(wide_add(share_of_turn(degrees), wide_set(128))), cell);
}

WIDE_INLINE void load_tail(const sources *from, wide angle, size_t i, wide *words) {
    wide_int color[2];
    wide_pack_color(tail_at(from, RECORD_COLOR, i), tail_at(from, RECORD_COLOR + 1, i),
                    tail_at(from, RECORD_COLOR + 2, i), tail_at(from, RECORD_COLOR + 3, i), color);
    words[0] = wide_from_bits(color[0]);
    words[1] = wide_from_bits(color[1]);
    words[2] = wide_from_bits(
        pack_angle_and_cell(angle, from->is_even ? from->cell : wide_round_half(tail_at(from, RECORD_CELL, i))));
}

WIDE_INLINE void load_plain(const sources *from, size_t floats, size_t i, wide *words) {
    for (size_t k = 0; k < floats; k++) words[k] = geometry_at(from, k, i);
    load_tail(from, tail_at(from, RECORD_ANGLE, i), i, words + floats);
}

WIDE_INLINE void load_flying(const sources *from, size_t i, wide *words) {
    wide age = geometry_at(from, RECORD_AGE, i);
    load_tail(from, wide_mul_add(geometry_at(from, RECORD_SPIN, i), age, tail_at(from, RECORD_ANGLE, i)), i,
              words + FLOATS_OF(mote_sprite));
    for (size_t axis = 0; axis < 3; axis++) {
        wide speed = wide_load(from->columns + (COLUMN_VELOCITY + axis) * PAGE + i);
        if (axis == 1) speed = wide_mul_add(from->is_even ? from->pull : geometry_at(from, RECORD_PULL, i), age, speed);
        words[axis] = wide_mul_add(speed, age, wide_load(from->columns + (COLUMN_POSITION + axis) * PAGE + i));
    }
    words[3] = geometry_at(from, 3, i), words[4] = geometry_at(from, 4, i);
}

/* A sprite's place, and its two sides in the plane of the picture. */
WIDE_INLINE void load_sprite_sides(const sources *from, size_t i, wide *words) {
    wide3 right = from->right, up = from->up;
    if (from->turns) {
        wide angle = wide_mul(share_of_turn(tail_at(from, RECORD_ANGLE, i)), wide_set((float)(2 * PI)));
        wide sine = wide_sin(angle), cosine = wide_cos(angle);
        wide3 turned = wide3_step(wide3_scale(right, cosine), up, sine);
        up = wide3_sub(wide3_scale(up, cosine), wide3_scale(right, sine));
        right = turned;
    }
    right = wide3_scale(right, geometry_at(from, 3, i));
    up = wide3_scale(up, geometry_at(from, 4, i));
    EACH_AXIS(axis) words[axis] = geometry_at(from, axis, i);
    words[3] = right.x, words[4] = right.y, words[5] = right.z, words[6] = up.x, words[7] = up.y, words[8] = up.z;
}

/* The colour is multiplied by a weight, which the record holds too, so that its alpha is free to be 0. */
WIDE_INLINE void load_styled_tail(const sources *from, size_t i, wide *words) {
    wide alpha = wide_mul(tail_at(from, RECORD_COLOR + 3, i), wide_set(65535)), weight = wide_mul(alpha, from->gain);
    wide_int halves[3];
    for (int k = 0; k < 3; k++) halves[k] = wide_round_half(wide_mul(tail_at(from, RECORD_COLOR + k, i), weight));
    words[0] = wide_from_bits(wide_join_halves(halves[0], halves[1]));
    words[1] = wide_from_bits(wide_join_halves(halves[2], wide_round_half(wide_mul(alpha, from->cover))));
    words[2] = wide_from_bits(wide_pack_with_cell(weight, wide_add(tail_at(from, RECORD_CELL, i), from->first_cell)));
}

WIDE_INLINE void load_words(const sources *from, size_t rows, conversion how, size_t i, wide words[4 * MOST_ROWS]) {
    size_t floats = 4 * rows - TAIL_WORDS;
    if (how == AS_IT_IS) load_plain(from, floats, i, words);
    if (how == FROM_FLIGHT) load_flying(from, i, words);
    if (how == QUAD_FROM_SPRITE) load_sprite_sides(from, i, words);
    for (size_t k = 0; how == QUAD_FROM_QUAD && k < floats; k++) words[k] = geometry_at(from, k, i);
    if (how >= QUAD_FROM_SPRITE) load_styled_tail(from, i, words + floats);
}

WIDE_INLINE void find_sources(const machine *m, const record_job *job, conversion how, sources *from) {
    from->arrays = job->arrays;
    from->is_even = false;
    from->columns = m->banks[BANK_COLUMN];
    if (how < QUAD_FROM_SPRITE) return;
    from->right = wide3_set(job->view->right), from->up = wide3_set(job->view->up);
    from->gain = wide_set(job->style->gain), from->cover = wide_set(job->style->adds ? 0 : 1);
    from->first_cell = wide_set(job->style->first_cell);
    from->turns = job->turns;
}

/* Writes the living of one block, of a run that is to stop at `end`. Returns where it got to. */
WIDE_INLINE char *write_some(const sources *from, size_t rows, conversion how, wide_route route, size_t first,
                             unsigned alive, char *to, const char *end) {
    ROLLED for (size_t i = first; alive; i += WIDTH, alive >>= WIDTH) {
        unsigned bits = alive & ALL_LANES;
        wide words[4 * MOST_ROWS];
        load_words(from, rows, how, i, words);
        if (PREFERS_SMALL_CODE && rows == ROWS_OF(mote_sprite) && bits == ALL_LANES) {
            to = wide_store_all(to, words, rows, route);
        } else if (to + (size_t)count_lanes(bits) * rows * ROW < end) {
            to = wide_store_some(to, words, rows, bits, route);
        } else {
            to = wide_store_last(to, words, rows, bits, route);
        }
    }
    return to;
}

WIDE_INLINE char *write_whole(const sources *from, size_t rows, conversion how, wide_route route, size_t first,
                              char *to) {
    EACH_VECTOR(i, BLOCK) {
        wide words[4 * MOST_ROWS];
        load_words(from, rows, how, first + i, words);
        to = wide_store_all(to, words, rows, route);
    }
    return to;
}

/* Nearly every program reads the columns that give the age and the life. If they are to be fetched, the writer asks for
 * their lanes as it passes its own, which costs less than fetch_ahead. Returns the first; else any that is at hand. */
WIDE_INLINE const void *take_ages_ahead(machine *m) {
    uint64_t ages = halves_before(FIXED_COLUMNS) & ~halves_before(COLUMN_LIFE);
    if (m->ahead.strands || (m->ahead.parts & ages) != ages) return m->banks[BANK_REGISTER];
    m->ahead.parts &= ~ages;
    return (const float *)m->ahead.page + (size_t)COLUMN_LIFE * PAGE;
}

WIDE_INLINE void write_runs(machine *m, const record_job *job, size_t rows, conversion how, wide_route route,
                            bool is_even) {
    sources from;
    find_sources(m, job, how, &from);
    from.is_even = is_even;
    if (is_even) from.arrays.geometry[4] = from.arrays.geometry[3];
    bool fetches_ages = is_even && route == INTO_THE_CACHE;
    const void *next_ages = fetches_ages ? take_ages_ahead(m) : NULL;
    /* Where large frames of sprites go past the cache, fetching the smaller ones gains nothing. */
    bool fetches_frame = !(CAN_PASS_THE_CACHE && rows == ROWS_OF(mote_sprite));
    for (const record_run *run = job->runs, *last = run + job->run_count; run < last; run++) {
        char *to = run->to, *end = to + (size_t)run->living * rows * ROW;
        size_t first = (size_t)run->first;
        if (is_even) from.cell = wide_round_half(wide_set(from.arrays.tail[RECORD_CELL][first / BLOCK]));
        if (is_even && how == FROM_FLIGHT) from.pull = wide_set(from.arrays.geometry[RECORD_PULL][first / BLOCK]);
        for (const uint16_t *alive = m->alive + first / BLOCK; to < end; first += BLOCK, alive++) {
            for (size_t k = 0; fetches_ages && k < FIXED_COLUMNS - COLUMN_LIFE; k++)
                prefetch(next_ages, (k * PAGE + first) * sizeof(float), 1);
            fetch_ahead(&m->ahead);
            if (!PREFERS_SMALL_CODE && *alive == UINT16_MAX) {
                if (fetches_frame) prefetch(to, FRAME_LEAD, BLOCK * rows * ROW);
                to = write_whole(&from, rows, how, route, first, to);
            } else {
                if (fetches_frame && run->living > BLOCK) prefetch(to, FRAME_LEAD, BLOCK * rows * ROW);
                to = write_some(&from, rows, how, route, first, *alive, to, end);
            }
        }
    }
}

/* A shaded draw's records, each with its channels. Pixels cost it far more than this, so one loop serves every kind. */
static void write_shaded(const machine *m, const record_job *job) {
    size_t rows = record_size(job->kind) / ROW;
    sources from;
    find_sources(m, job, AS_IT_IS, &from);
    wide words[4 * MOST_ROWS];
    memset(words, 0, sizeof words);
    for (const record_run *run = job->runs; run < job->runs + job->run_count; run++) {
        char *to = run->to;
        for (size_t i = (size_t)run->first, left = (size_t)run->living; left; i += WIDTH) {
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

/* Each loop is a function of its own, which leaves the compiler all the registers for it. */
#define WRITER(name, record, how, route, is_even)                                                                      \
    static void name(machine *m, const record_job *job) {                                                              \
        write_runs(m, job, ROWS_OF(record), how, route, is_even);                                                      \
    }

/* clang-format off */
WRITER(write_quads,            mote_quad,   AS_IT_IS,         INTO_THE_CACHE, false)
WRITER(write_styled_quads,     mote_quad,   QUAD_FROM_QUAD,   INTO_THE_CACHE, false)
WRITER(write_styled_sprites,   mote_quad,   QUAD_FROM_SPRITE, INTO_THE_CACHE, false)
WRITER(write_models,           mote_model,  AS_IT_IS,         INTO_THE_CACHE, false)
WRITER(write_sprites,          mote_sprite, AS_IT_IS,         INTO_THE_CACHE, false)
WRITER(write_even_sprites,     mote_sprite, AS_IT_IS,         INTO_THE_CACHE, true)
WRITER(write_flyers,           mote_sprite, FROM_FLIGHT,      INTO_THE_CACHE, false)
WRITER(write_even_flyers,      mote_sprite, FROM_FLIGHT,      INTO_THE_CACHE, true)
WRITER(stream_sprites,         mote_sprite, AS_IT_IS,         PAST_THE_CACHE, false)
WRITER(stream_even_sprites,    mote_sprite, AS_IT_IS,         PAST_THE_CACHE, true)
WRITER(stream_flyers,          mote_sprite, FROM_FLIGHT,      PAST_THE_CACHE, false)
WRITER(stream_even_flyers,     mote_sprite, FROM_FLIGHT,      PAST_THE_CACHE, true)
/* clang-format on */

typedef void writer(machine *m, const record_job *job);

static void write_plain_sprites(machine *m, const record_job *job) {
    static writer *const into_cache[2][2] = {{write_sprites, write_even_sprites}, {write_flyers, write_even_flyers}};
    static writer *const past_cache[2][2] = {{stream_sprites, stream_even_sprites},
                                             {stream_flyers, stream_even_flyers}};
    if (PREFERS_SMALL_CODE) {
        write_sprites(m, job);
    } else if (CAN_PASS_THE_CACHE && job->is_large && job->run_count == 1 &&
               (uintptr_t)job->runs->to % sizeof(mote_sprite) == 0) {
        past_cache[job->flies][job->is_even](m, job);
    } else {
        into_cache[job->flies][job->is_even](m, job);
    }
}

void mote_write_records(machine *m, const record_job *job) {
    size_t size = record_size(job->kind);
    if (job->channels.count) {
        write_shaded(m, job);
    } else if (size == sizeof(mote_sprite)) {
        (job->style ? write_styled_sprites : write_plain_sprites)(m, job);
    } else if (size == sizeof(mote_quad)) {
        (job->style ? write_styled_quads : write_quads)(m, job);
    } else {
        write_models(m, job);
    }
}

void mote_finish_records(void) {
    wide_finish_stores();
}
