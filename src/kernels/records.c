/* Turning a page's arrays into the records of a frame. */
#include "kernels/common.h"

enum { ROW = 16, MOST_ROWS = 4, MOST_STREAMS = MAX_GEOMETRY + 6 };

/* The angle as a fraction of a turn in the low half of a word, and the cell in the high half. */
WIDE_INLINE wide_int pack_angle_and_cell(wide degrees, wide cell) {
    wide turns = wide_mul(degrees, wide_set(1.0F / 360));
    wide angle = wide_mul(wide_sub(turns, wide_floor(turns)), wide_set(65536));
    return wide_pack_with_cell(angle, cell);
}

/* One vector's records: four words for each row. */
WIDE_INLINE void load_words(const float *const *from, size_t rows, size_t i, wide words[4 * MOST_ROWS]) {
    size_t geometry = 4 * rows - 3;
    for (size_t k = 0; k < geometry; k++) words[k] = wide_load(from[k] + i);
    from += geometry;
    wide_int color[2];
    wide_pack_color(wide_load(from[0] + i), wide_load(from[1] + i), wide_load(from[2] + i), wide_load(from[3] + i),
                    color);
    words[geometry] = wide_from_bits(color[0]);
    words[geometry + 1] = wide_from_bits(color[1]);
    words[geometry + 2] = wide_from_bits(pack_angle_and_cell(wide_load(from[4] + i), wide_load(from[5] + i)));
}

/* Storing a vector may spill beyond its living. Near the end that would reach the records of another page, so the
 * last few go by way of `tail`. */
WIDE_INLINE void write_page(machine *m, const float *const *from, size_t rows, const lane_set *set, char *to,
                            size_t size) {
    enum { LEAD = 32 * CACHE_LINE }; /* how far ahead the frame is fetched, so that stores do not wait for it */
    wide tail[2 * BLOCK * 4 * MOST_ROWS / WIDTH];
    size_t written = 0, direct = 0, block_size = BLOCK * rows * ROW;
    for (size_t block = 0, count = (size_t)m->count; block < count; block += BLOCK) {
        fetch_ahead(m);
        prefetch(to, written + LEAD, block_size);
        bool fits = written + block_size <= size;
        char *start = fits ? to + written : (char *)tail + (written - direct), *end = start;
        unsigned wanted = set->blocks[block / BLOCK];
        for (size_t i = block; wanted; i += WIDTH, wanted >>= WIDTH) {
            wide words[4 * MOST_ROWS];
            load_words(from, rows, i, words);
            end = wide_store_lanes(end, words, rows, wanted & ALL_LANES);
        }
        written += (size_t)(end - start);
        if (fits) direct = written;
    }
    memcpy(to + direct, tail, size - direct);
}

static const float *spread_out(const machine *m, stream uniform, float to[PAGE]) {
    size_t block = 0;
    do {
        EACH_VECTOR(i, BLOCK) wide_store(to + block + i, wide_read(uniform, block));
    } while ((block += BLOCK) < (size_t)m->count);
    return to;
}

/* Spreading the few uniform streams first spares every load a mask. */
WIDE_INLINE void write_streams(machine *m, const stream *outputs, size_t rows, const lane_set *set, int living,
                               char *to) {
    wide spread[MOST_STREAMS][PAGE / WIDTH];
    const float *from[MOST_STREAMS];
    for (size_t k = 0; k < 4 * rows + 3; k++)
        from[k] = outputs[k].varies ? outputs[k].data : spread_out(m, outputs[k], (float *)spread[k]);
    write_page(m, from, rows, set, to, (size_t)living * rows * ROW);
}

void mote_write_records(machine *m, const stream *outputs, int count, const lane_set *set, int living, void *to) {
    switch ((count - 3) / 4) {
    case 2: write_streams(m, outputs, 2, set, living, to); break;
    case 3: write_streams(m, outputs, 3, set, living, to); break;
    default: write_streams(m, outputs, 4, set, living, to); break;
    }
}
