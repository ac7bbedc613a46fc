/* Turning a page's arrays into the records of a frame. */
#include "kernels/common.h"

enum { ROW = 16 };

/* The angle as a fraction of a turn in the low half of a word, and the cell in the high half. */
WIDE_INLINE wide_int pack_angle_and_cell(wide degrees, wide cell) {
    wide turns = wide_mul(degrees, wide_set(1.0F / 360));
    wide angle = wide_mul(wide_max(wide_sub(turns, wide_floor(turns)), wide_set(0)), wide_set(65536));
    return wide_or(wide_and(wide_round(angle), wide_int_set(0xffff)), wide_pack_cell(cell));
}

/* Writes one vector's records, of `rows` times 16 bytes each, at the places given. */
WIDE_INLINE void write_vector(const record_streams *from, size_t rows, size_t i, char *const places[WIDTH],
                              bool bypass) {
    wide_row turned[4][WIDTH];
    const stream *next = from->geometry;
    for (size_t row = 0; row + 1 < rows; row++, next += 4) {
        wide_transpose(wide_read(next[0], i), wide_read(next[1], i), wide_read(next[2], i), wide_read(next[3], i),
                       turned[row]);
    }
    wide_int color[2];
    wide_pack_color(wide_read(from->color[0], i), wide_read(from->color[1], i), wide_read(from->color[2], i),
                    wide_read(from->color[3], i), color);
    wide_int last = pack_angle_and_cell(wide_read(from->angle, i), wide_read(from->cell, i));
    wide_transpose(wide_read(*next, i), wide_from_bits(color[0]), wide_from_bits(color[1]), wide_from_bits(last),
                   turned[rows - 1]);
    for (int lane = 0; lane < WIDTH; lane++) {
        for (size_t row = 0; row < rows; row++) {
            if (bypass) {
                wide_stream_row(places[lane] + row * ROW, turned[row][lane]);
            } else {
                wide_store_row(places[lane] + row * ROW, turned[row][lane]);
            }
        }
    }
}

WIDE_INLINE void write_page(machine *m, const record_streams *streams, size_t rows, const lane_set *set, char *to,
                            bool bypass) {
    enum { LINES_PER_BLOCK = 6 };
    const record_streams from = *streams; /* a copy, which the stores cannot alias */
    wide_row discarded[4];
    char *places[WIDTH];
    size_t count = (size_t)m->count;
    EACH_VECTOR(i, count) {
        if (i % BLOCK == 0) fetch_ahead(m, LINES_PER_BLOCK);
        unsigned wanted = lanes_in(set, i);
        if (wanted == ALL_LANES) {
            for (int lane = 0; lane < WIDTH; lane++, to += rows * ROW) places[lane] = to;
            write_vector(&from, rows, i, places, bypass);
        } else if (wanted) {
            for (int lane = 0; lane < WIDTH; lane++) {
                size_t kept = wanted >> lane & 1;
                places[lane] = kept ? to : (char *)discarded;
                to += kept * rows * ROW;
            }
            write_vector(&from, rows, i, places, false);
        }
    }
}

void mote_write_records(machine *m, const record_streams *from, const lane_set *set, void *to, bool bypass) {
    size_t rows = (size_t)(from->geometry_count + 3) / 4;
    if (rows == 2 && bypass) {
        write_page(m, from, 2, set, to, true);
        wide_stream_end();
    } else if (rows == 2) {
        write_page(m, from, 2, set, to, false);
    } else if (rows == 3) {
        write_page(m, from, 3, set, to, false);
    } else {
        write_page(m, from, 4, set, to, false);
    }
}
