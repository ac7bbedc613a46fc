/* Turning a page's arrays into the records of a frame. */
#include "kernels/common.h"

enum { ROW = 16, MOST_ROWS = 4, MOST_STREAMS = MAX_GEOMETRY + 6 };

/* The angle as a fraction of a turn in the low half of a word, and the cell in the high half. */
WIDE_INLINE wide_int pack_angle_and_cell(wide degrees, wide cell) {
    wide turns = wide_mul(degrees, wide_set(1.0F / 360));
    wide angle = wide_mul(wide_sub(turns, wide_floor(turns)), wide_set(65536));
    return wide_or(wide_and(wide_round(angle), wide_int_set(0xffff)), wide_pack_cell(cell));
}

/* One vector's records, as `rows` rows of 16 bytes for each lane. */
WIDE_INLINE void turn_vector(const float *const *from, size_t rows, size_t i, wide_row turned[MOST_ROWS][WIDTH]) {
    for (size_t row = 0; row + 1 < rows; row++, from += 4) {
        wide_transpose(wide_load(from[0] + i), wide_load(from[1] + i), wide_load(from[2] + i), wide_load(from[3] + i),
                       turned[row]);
    }
    wide_int color[2], last = pack_angle_and_cell(wide_load(from[5] + i), wide_load(from[6] + i));
    wide_pack_color(wide_load(from[1] + i), wide_load(from[2] + i), wide_load(from[3] + i), wide_load(from[4] + i),
                    color);
    wide_transpose(wide_load(from[0] + i), wide_from_bits(color[0]), wide_from_bits(color[1]), wide_from_bits(last),
                   turned[rows - 1]);
}

/* Returns the end of what it wrote. */
WIDE_INLINE char *write_page(machine *m, const float *const *from, size_t rows, const lane_set *set, char *to) {
    wide_row turned[MOST_ROWS][WIDTH], discarded[MOST_ROWS];
    for (size_t block = 0, count = (size_t)m->count; block < count; block += BLOCK) {
        unsigned wanted = set->blocks[block / BLOCK];
        fetch_ahead(m);
        for (size_t i = block; wanted; i += WIDTH, wanted >>= WIDTH) {
            if ((wanted & ALL_LANES) == ALL_LANES) {
                turn_vector(from, rows, i, turned);
                for (size_t at = 0; at < WIDTH * rows; at++, to += ROW)
                    wide_store_row(to, turned[at % rows][at / rows]);
                continue;
            }
            turn_vector(from, rows, i, turned);
            /* No branch, since which lanes are dead cannot be foreseen. */
            for (int lane = 0; lane < WIDTH; lane++) {
                size_t kept = wanted >> lane & 1;
                char *place = kept ? to : (char *)discarded;
                for (size_t row = 0; row < rows; row++) wide_store_row(place + row * ROW, turned[row][lane]);
                to += kept * rows * ROW;
            }
        }
    }
    return to;
}

static const float *spread_out(const machine *m, stream uniform, float to[PAGE]) {
    wide same = wide_load(uniform.data);
    size_t block = 0;
    do {
        EACH_VECTOR(i, BLOCK) wide_store(to + block + i, same);
    } while ((block += BLOCK) < (size_t)m->count);
    return to;
}

/* Spreading the few uniform streams first spares every load a mask. */
WIDE_INLINE char *write_streams(machine *m, const stream *outputs, size_t rows, const lane_set *set, char *to) {
    float spread[MOST_STREAMS][PAGE];
    const float *from[MOST_STREAMS];
    for (size_t k = 0; k < 4 * rows + 3; k++)
        from[k] = outputs[k].mask ? outputs[k].data : spread_out(m, outputs[k], spread[k]);
    return write_page(m, from, rows, set, to);
}

void mote_write_records(machine *m, const stream *outputs, int count, const lane_set *set, void *to, bool bypass) {
    size_t rows = (size_t)(count - 3) / 4;
    if (rows == 2) {
        wide_row staged[PAGE * 2];
        char *start = bypass ? (char *)staged : to;
        size_t size = (size_t)(write_streams(m, outputs, 2, set, start) - start);
        for (size_t at = 0; bypass && at < size; at += (size_t)2 * ROW) {
            wide_stream_row((char *)to + at, staged[at / ROW]);
            wide_stream_row((char *)to + at + ROW, staged[at / ROW + 1]);
        }
    } else if (rows == 3) {
        write_streams(m, outputs, 3, set, to);
    } else {
        write_streams(m, outputs, 4, set, to);
    }
}

void mote_end_writing(void) {
    wide_stream_end();
}
