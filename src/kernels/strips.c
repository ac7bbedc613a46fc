/* Trails: keeping each particle's path, and writing it as the points of a strip. */
#include "kernels/channels.h"

/* A stretch of trail shorter than this, in seconds, has no direction worth trusting. */
static const float shortest_stretch = 1e-4F;

WIDE_INLINE wide3 column3(const machine *m, int column, size_t i) {
    return (wide3){wide_column(m, column, i), wide_column(m, column + 1, i), wide_column(m, column + 2, i)};
}

/* The first column of the sample that is `back` before the newest. */
static int sample_column(const trail_history *history, int back) {
    return history->first_column + 3 * ((history->newest - back + history->count) % history->count);
}

void mote_sample_trails(const machine *m, const float clock[2], float dt, const trail_history *history, int fresh,
                        float before[3][PAGE]) {
    EACH_VECTOR(i, machine_lanes(m)) {
        wide age = wide_age(m, clock, i), life = wide_column(m, COLUMN_LIFE, i);
        wide began = wide_column(m, history->start_column, i);
        wide set_out = wide_min(age, wide_set(dt)), stopped = wide_max(wide_sub(age, life), wide_set(0));
        wide3 from = wide3_load((float *[]){before[0], before[1], before[2]}, i),
              to = column3(m, history->head_column, i);

        /* A trail that a wrap has just broken starts again, with every sample at its head. */
        wide_int restarts = wide_and(wide_less(wide_set(0), began), wide_at_most(wide_min(age, life), began));
        from = wide3_select(restarts, to, from);
        int changed = wide_bits(restarts) ? history->count : fresh;
        for (int back = 0; back < changed; back++) {
            int column = sample_column(history, back);
            wide share = wide_div(wide_sub(set_out, wide_set(history->ages[back])), wide_sub(set_out, stopped));
            wide3 sample = back < fresh ? wide3_step(from, wide3_sub(to, from), wide_saturate(share))
                                        : wide3_select(restarts, from, column3(m, column, i));
            float *columns[] = {machine_column(m, column), machine_column(m, column + 1),
                                machine_column(m, column + 2)};
            wide3_store(columns, i, sample);
        }
    }
}

/* WIDTH trails. Each is its head, the samples from `first` up to `beyond`, and a tail on the way to that sample.
 * Times are in seconds before now. */
typedef struct {
    wide head, tail, oldest;
    wide_int first, beyond;
    unsigned shows;
} trail_spans;

/* How many samples are younger than `ago`, leaving out the oldest. They are evenly spaced. */
WIDE_INLINE wide_int samples_within(const trail_history *history, wide ago) {
    float most = (float)(history->count - 1),
          per_second = most / (history->ages[history->count - 1] - history->ages[0]);
    wide steps = wide_mul_add(wide_sub(ago, wide_set(history->ages[0])), wide_set(per_second), wide_set(1));
    return wide_truncate(wide_clamp(steps, wide_set(0), wide_set(most)));
}

WIDE_SHARED trail_spans find_spans(const machine *m, const float clock[2], float length, const trail_history *history,
                                   size_t i) {
    wide age = wide_age(m, clock, i), shortest = wide_set(shortest_stretch);
    trail_spans spans;
    spans.head = wide_max(wide_sub(age, wide_column(m, COLUMN_LIFE, i)), wide_set(0));
    spans.oldest = wide_sub(age, wide_column(m, history->start_column, i));
    spans.tail = wide_min(wide_set(MIN(length, history->ages[history->count - 1])), spans.oldest);
    wide until = wide_sub(spans.tail, shortest);
    spans.shows = wide_bits(wide_less(spans.head, until));
    spans.first = samples_within(history, wide_min(wide_add(spans.head, shortest), until));
    spans.beyond = samples_within(history, until);
    return spans;
}

/* What is the same for all the trails of one call. */
typedef struct {
    machine *m;
    const trail_history *history;
    const float *frame;
    const strip_streams *heads;
    int32_t columns[MAX_TRAIL_POINTS]; /* where each sample's x is, in numbers from the first column */
    size_t stride;                     /* from x to y */
} trail_writer;

WIDE_INLINE wide3 carry(const float *frame, wide3 p) {
    if (!frame) return p;
    return (wide3){wide_add(wide3_dot(wide3_set(frame), p), wide_set(frame[3])),
                   wide_add(wide3_dot(wide3_set(frame + 4), p), wide_set(frame[7])),
                   wide_add(wide3_dot(wide3_set(frame + 8), p), wide_set(frame[11]))};
}

/* A different sample for each lane. */
WIDE_SHARED wide3 gather_samples(const trail_writer *self, wide_int samples, size_t i) {
    static const int32_t lanes[BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    wide_int index = wide_int_add(wide_gather(self->columns, samples), wide_int_load(lanes));
    const float *x = machine_column(self->m, 0) + i, *y = x + self->stride, *z = y + self->stride;
    return carry(self->frame, (wide3){wide_from_bits(wide_gather(x, index)), wide_from_bits(wide_gather(y, index)),
                                      wide_from_bits(wide_gather(z, index))});
}

WIDE_SHARED wide3 find_tails(const trail_writer *self, const trail_spans *spans, wide3 heads, size_t i) {
    const float *ages = self->history->ages;
    wide_int no_samples = wide_int_equal(spans->first, spans->beyond);
    wide_int last = wide_and_not(wide_int_sub(spans->beyond, wide_int_set(1)), no_samples);
    wide3 from = wide3_select(no_samples, heads, gather_samples(self, last, i));
    wide since = wide_select(no_samples, spans->head, wide_from_bits(wide_gather(ages, last)));

    /* A sample from before a trail began holds the place where it began. */
    wide sampled = wide_min(wide_from_bits(wide_gather(ages, spans->beyond)), spans->oldest);
    wide share = wide_saturate(wide_div(wide_sub(spans->tail, since), wide_sub(sampled, since)));
    return wide3_step(from, wide3_sub(gather_samples(self, spans->beyond, i), from), share);
}

/* A record is two rows. The first is its place: the position and u. */
WIDE_INLINE void make_places(wide3 p, wide u, bool z_up, wide_row rows[WIDTH]) {
    wide_transpose(p.x, z_up ? wide_negate(p.z) : p.y, z_up ? p.y : p.z, u, rows);
}

/* The second is its look, which is the same all along a plain trail, but for the tail's link. */
WIDE_SHARED void make_looks(const strip_streams *heads, size_t i, wide width, wide link, wide_row rows[WIDTH]) {
    wide_int color[2];
    wide_pack_color(wide_read(heads->color[0], i), wide_read(heads->color[1], i), wide_read(heads->color[2], i),
                    wide_read(heads->color[3], i), color);
    wide_transpose(width, wide_from_bits(color[0]), wide_from_bits(color[1]),
                   wide_from_bits(wide_pack_with_cell(link, wide_read(heads->cell, i))), rows);
}

/* `channels` is NULL for a draw that has none. */
WIDE_INLINE char *put_point(char *to, wide_row place, wide_row look, const channel_rows *channels, int lane) {
    wide_store_row(to + offsetof(mote_strip_point, position), place);
    wide_store_row(to + offsetof(mote_strip_point, width), look);
    to += sizeof(mote_strip_point);
    return channels ? put_channels(to, channels, lane) : to;
}

/* A trail's samples take more columns than a lookahead has bits for. */
WIDE_INLINE void fetch_further(lookahead *ahead) {
    if (!ahead->parts && ahead->more_columns > 0) {
        *ahead = (lookahead){(const float *)ahead->page + (size_t)FETCHED_COLUMNS * PAGE,
                             halves_before(ahead->more_columns), ahead->more_columns - FETCHED_COLUMNS};
    }
    fetch_ahead(ahead);
}

/* Turns the samples of WIDTH trails into rows, and then writes one trail after another. Returns where they end. */
WIDE_INLINE char *write_spans(const trail_writer *self, const trail_spans *spans, size_t i,
                              const channel_rows *channels, char *to) {
    int32_t first[WIDTH], beyond[WIDTH], most = 0;
    wide_int_store(first, spans->first);
    wide_int_store(beyond, wide_and(spans->beyond, wide_mask(spans->shows)));
    for (int lane = 0; lane < WIDTH; lane++) most = MAX(most, beyond[lane]);

    wide_row heads[WIDTH], samples[MAX_TRAIL_POINTS][WIDTH], tails[WIDTH], looks[WIDTH], tail_looks[WIDTH];
    bool z_up = self->m->z_up;
    wide3 head = wide3_read(self->heads->position, i);
    wide per_second = wide_div(wide_set(1), wide_sub(spans->tail, spans->head));
    float *columns = machine_column(self->m, 0) + i;
    for (int k = 0; k < most; k++) {
        float *const sample[] = {columns, columns + self->stride, columns + 2 * self->stride};
        wide u = wide_mul(wide_sub(wide_set(self->history->ages[k]), spans->head), per_second);
        make_places(carry(self->frame, wide3_load(sample, (size_t)self->columns[k])), u, z_up, samples[k]);
    }
    make_places(head, wide_set(0), z_up, heads);
    make_places(find_tails(self, spans, head, i), wide_set(1), z_up, tails);
    make_looks(self->heads, i, wide_read(self->heads->width, i), wide_set(MOTE_STRIP_DRAWN), looks);
    make_looks(self->heads, i, wide_read(self->heads->width, i), wide_set(MOTE_STRIP_END), tail_looks);

    ROLLED for (int lane = 0; lane < WIDTH; lane++) {
        if (!(spans->shows >> lane & 1)) continue;
        fetch_further(&self->m->ahead);
        prefetch(to, FRAME_LEAD, (size_t)(beyond[lane] - first[lane] + 2) * sizeof(mote_strip_point));
        wide_row look = looks[lane];
        to = put_point(to, heads[lane], look, channels, lane);
        for (int k = first[lane], end = beyond[lane]; k < end; k++)
            to = put_point(to, samples[k][lane], look, channels, lane);
        to = put_point(to, tails[lane], tail_looks[lane], channels, lane);
    }
    return to;
}

WIDE_INLINE wide_int points_of(const trail_spans *spans) {
    wide_int points = wide_int_add(wide_int_sub(spans->beyond, spans->first), wide_int_set(2));
    return wide_and(points, wide_mask(spans->shows));
}

WIDE_INLINE int count_points(const trail_spans *spans) {
    int32_t counts[WIDTH], total = 0;
    wide_int_store(counts, points_of(spans));
    for (int lane = 0; lane < WIDTH; lane++) total += counts[lane];
    return total;
}

/* WIDTH trails that are not plain. They are written a point of each at a time, since each point has its own look. */
typedef struct {
    trail_spans spans;
    wide3 last;    /* the point before */
    wide distance; /* from the head to there */
    char *to[WIDTH];
} shaped_trails;

/* Which sample the trails' point number `row` is, counting their heads as 0. From `beyond` on, it is their tail. */
WIDE_INLINE wide_int sample_in_row(const trail_spans *spans, int row, wide_int *is_tail) {
    wide_int sample = wide_int_add(spans->first, wide_int_set(MAX(row - 1, 0)));
    *is_tail = row ? wide_at_most(wide_from_int(spans->beyond), wide_from_int(sample)) : wide_int_set(0);
    return wide_int_select(*is_tail, spans->beyond, sample);
}

WIDE_SHARED wide along_in_row(const trail_history *history, const trail_spans *spans, int row) {
    wide_int is_tail, sample = sample_in_row(spans, row, &is_tail);
    wide ago = wide_from_bits(wide_gather(history->ages, sample));
    wide along = wide_saturate(wide_div(wide_sub(ago, spans->head), wide_sub(spans->tail, spans->head)));
    return row ? wide_select(is_tail, wide_set(1), along) : wide_set(0);
}

static wide3 vector_in_row(const trail_writer *self, const trail_spans *spans, const stream heads[3], int row,
                           size_t i) {
    wide3 head = wide3_read(heads, i);
    if (!row) return head;
    wide_int is_tail;
    wide3 found = gather_samples(self, sample_in_row(spans, row, &is_tail), i);
    return wide_bits(is_tail) ? wide3_select(is_tail, find_tails(self, spans, head, i), found) : found;
}

/* `writers` are those of the positions and of a blade's sides. */
static void write_row(const trail_writer writers[2], shaped_trails *trails, int row, size_t i) {
    const strip_streams *heads = writers->heads;
    wide points = wide_from_int(points_of(&trails->spans)), zero = wide_set(0);
    unsigned lanes = wide_bits(wide_less(wide_set((float)row), points));
    if (!lanes) return;
    wide3 place = vector_in_row(writers, &trails->spans, heads->position, row, i), reach = {zero, zero, zero};
    trails->distance = row ? wide_add(trails->distance, wide3_length(wide3_sub(place, trails->last))) : zero;
    trails->last = place;
    wide u = heads->is_tiled
                 ? wide_clamp(wide_mul(trails->distance, wide_read(heads->repeats, i)), zero, wide_set(FLT_MAX))
                 : along_in_row(writers->history, &trails->spans, row);
    wide width = wide_read(heads->width, i);
    if (heads->is_blade) {
        wide3 side = vector_in_row(writers + 1, &trails->spans, heads->side, row, i);
        reach =
            wide3_scale(side, wide_div(width, wide_max(wide_mul(wide3_length(side), wide_set(2)), wide_set(1e-9F))));
        width = zero;
    }
    wide joint = wide_set(heads->is_blade ? MOTE_STRIP_BLADE : MOTE_STRIP_DRAWN);
    wide link = wide_keep(wide_less(wide_set((float)row + 1), points), joint);
    channel_rows channels;
    read_channels(&heads->channels, i, &channels);
    ROLLED for (int edge = !heads->is_blade; edge < 2; edge++) {
        wide_row places[WIDTH], looks[WIDTH];
        make_places(edge ? wide3_sub(place, reach) : wide3_add(place, reach), u, writers->m->z_up, places);
        make_looks(heads, i, width, edge ? link : wide_set(MOTE_STRIP_HIDDEN), looks);
        ROLLED for (int lane = 0; lane < WIDTH; lane++) {
            if (lanes >> lane & 1)
                trails->to[lane] = put_point(trails->to[lane], places[lane], looks[lane], &channels, lane);
        }
    }
}

static void write_shaped(const trail_writer *places, shaped_trails *all, char *to) {
    machine *m = places->m;
    const program *p = places->heads->shaper;
    trail_writer writers[2] = {*places, *places};
    float turn[12] = {0};
    for (int k = 0; places->frame && k < 12; k++) turn[k] = k % 4 < 3 ? places->frame[k] : 0;
    writers[1].frame = places->frame ? turn : NULL;
    for (int k = 0; k < places->history->count; k++)
        writers[1].columns[k] += 3 * places->history->count * (int32_t)places->stride;

    size_t size = (sizeof(mote_strip_point) + (size_t)places->heads->channels.count * sizeof(float))
                  << places->heads->is_blade;
    int32_t rows = 0, counts[WIDTH];
    EACH_VECTOR(i, m->count) {
        wide_int_store(counts, points_of(&all[i / WIDTH].spans));
        for (int lane = 0; lane < WIDTH; to += size * (size_t)counts[lane++])
            all[i / WIDTH].to[lane] = to, rows = MAX(rows, counts[lane]);
    }
    for (int row = 0; row < rows; row++) {
        EACH_VECTOR(i, p->lane_count ? m->count : 0)
            wide_store(machine_register(m, 0) + i, along_in_row(places->history, &all[i / WIDTH].spans, row));
        if (!row || p->lane_count) mote_execute(m, p, p->uniform_count, p->page_count, machine_lanes(m));
        EACH_VECTOR(i, m->count) write_row(writers, &all[i / WIDTH], row, i);
    }
}

int mote_write_trails(machine *m, const float clock[2], float length, const trail_history *history, const float *frame,
                      const strip_streams *heads, const lane_set *set, char *to) {
    trail_writer writer = {m, history, frame, heads, .stride = (size_t)(machine_column(m, 1) - machine_column(m, 0))};
    for (int k = 0; to && k < history->count; k++)
        writer.columns[k] = sample_column(history, k) * (int32_t)writer.stride;
    int total = 0;
    if (to && heads->shaper) {
        shaped_trails all[PAGE / WIDTH];
        EACH_VECTOR(i, m->count) {
            all[i / WIDTH].spans = find_spans(m, clock, length, history, i);
            all[i / WIDTH].spans.shows &= lanes_in(set, i);
            total += count_points(&all[i / WIDTH].spans);
        }
        write_shaped(&writer, all, to);
        return total;
    }
    EACH_VECTOR(i, m->count) {
        if (!lanes_in(set, i)) continue;
        trail_spans spans = find_spans(m, clock, length, history, i);
        spans.shows &= lanes_in(set, i);
        total += count_points(&spans);
        if (!to || !spans.shows) continue;
        channel_rows channels;
        read_channels(&heads->channels, i, &channels);
        to = channels.count || PREFERS_SMALL_CODE ? write_spans(&writer, &spans, i, &channels, to)
                                                  : write_spans(&writer, &spans, i, NULL, to);
    }
    return total;
}
