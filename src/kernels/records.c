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

typedef enum { AS_IT_IS, QUAD_FROM_SPRITE, QUAD_FROM_QUAD } conversion;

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
    if (how == AS_IT_IS) load_plain(from, floats, i, words);
    if (how == QUAD_FROM_SPRITE) load_sprite_sides(from, i, words);
    for (size_t k = 0; how == QUAD_FROM_QUAD && k < floats; k++) words[k] = wide_load(from->geometry[k] + i);
    if (how != AS_IT_IS) load_styled_tail(from, i, words + floats);
}

/* Stores the records of the lanes whose bits are set, and returns their end. Those of the other lanes go to `waste`,
 * since a branch for each could not be foreseen. */
WIDE_INLINE char *store_records(char *to, const wide *words, size_t rows, unsigned bits, char *waste) {
    wide_row turned[MOST_ROWS][WIDTH];
    for (size_t row = 0; row < rows; row++, words += 4)
        wide_transpose(words[0], words[1], words[2], words[3], turned[row]);
    for (size_t lane = 0; lane < WIDTH; lane++) {
        char *place = bits >> lane & 1 ? to : waste;
        for (size_t row = 0; row < rows; row++) wide_store_row(place + row * ROW, turned[row][lane]);
        to += (bits >> lane & 1) * rows * ROW;
    }
    return to;
}

WIDE_INLINE void write_runs(machine *m, const record_job *job, size_t floats, size_t rows, conversion how) {
    enum { LEAD = 16 * CACHE_LINE }; /* how far ahead the frame is fetched, so that stores do not wait for it */
    _Alignas(CACHE_LINE) float spares[MAX_GEOMETRY + 6][PAGE];
    float(*spare)[PAGE] = spares;
    char waste[MOST_ROWS * ROW];
    arrays from = {.job = job, .turns = job->angle.varies};
    for (size_t k = 0; k < floats; k++) from.geometry[k] = spread(m, job->geometry[k], &spare);
    for (size_t k = 0; k < 4; k++) from.color[k] = spread(m, job->color[k], &spare);
    from.angle = spread(m, job->angle, &spare);
    from.cell = spread(m, job->cell, &spare);
    for (int block = 0; how == QUAD_FROM_SPRITE && block < PAGE_BLOCKS; block++)
        from.turns = from.turns || job->angle.data[block] != 0;

    for (const record_run *run = job->runs; run < job->runs + job->run_count; run++) {
        char *to = run->to;
        for (size_t block = (size_t)run->first, end = block + (size_t)run->count; block < end; block += BLOCK) {
            fetch_ahead(m);
            if (run->count > BLOCK) prefetch(to, LEAD, BLOCK * rows * ROW);
            unsigned alive = m->alive[block / BLOCK];
            for (size_t i = block; alive; i += WIDTH, alive >>= WIDTH) {
                wide words[4 * MOST_ROWS];
                load_words(&from, rows, how, i, words);
                to = (alive & ALL_LANES) == ALL_LANES ? wide_store_lanes(to, words, rows, ALL_LANES)
                                                      : store_records(to, words, rows, alive, waste);
            }
        }
    }
}

void mote_write_records(machine *m, const record_job *job) {
    size_t size = record_size(job->kind);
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
