/* Trails and ribbons: keeping a particle's path, and turning a chain of points into segments that face the eye. */
#include "kernels/common.h"

/* A stretch of trail shorter than this, in seconds, has no direction worth trusting. */
static const float shortest_stretch = 1e-4F;

/* One point of WIDTH strips, ready to be copied into segments. */
typedef struct {
    float numbers[6][WIDTH]; /* the position, and then the side */
    uint32_t words[3][WIDTH];
} strip_ends;

/* The unit vector across a segment as the eye sees it, or zero if there is none. */
WIDE_INLINE wide3 across(const strip_view *view, wide3 head, wide3 tail) {
    wide3 a = view->parallel ? wide3_set(view->forward) : wide3_sub(head, wide3_set(view->position));
    wide3 b = wide3_sub(head, tail), zero = {wide_set(0), wide_set(0), wide_set(0)};
    wide3 side = {wide_sub(wide_mul(b.y, a.z), wide_mul(b.z, a.y)), wide_sub(wide_mul(b.z, a.x), wide_mul(b.x, a.z)),
                  wide_sub(wide_mul(b.x, a.y), wide_mul(b.y, a.x))};
    wide length = wide3_length(side);
    wide_int usable = wide_and(wide_less(wide_set(1e-15F), length), wide_less(length, wide_set(FLT_MAX)));
    return wide3_select(usable, wide3_scale(side, wide_div(wide_set(1), length)), zero);
}

/* A mitre keeps the width through a bend. At a sharp one it is cut short, so that it cannot spike. */
WIDE_INLINE wide3 mitre(wide3 before, wide3 after, wide width) {
    wide spread = wide_max(wide_add(wide3_dot(before, after), wide_set(1)), wide_set(0.5F));
    return wide3_scale(wide3_add(before, after), wide_div(wide_mul(width, wide_set(0.5F)), spread));
}

static void pack_ends(strip_ends *ends, const strip_view *view, const wide3 vectors[2], const wide_int color[2], wide u,
                      wide cell) {
    for (size_t k = 0; k < 2; k++) {
        wide3 v = vectors[k];
        if (view->z_up) v = (wide3){v.x, wide_negate(v.z), v.y};
        wide3_store((float *[]){ends->numbers[3 * k], ends->numbers[3 * k + 1], ends->numbers[3 * k + 2]}, 0, v);
        wide_int_store(ends->words[k], color[k]);
    }
    wide_int_store(ends->words[2], wide_pack_with_cell(wide_mul(wide_saturate(u), wide_set(65535)), cell));
}

static void copy_end(struct mote_segment_end *to, const strip_ends *ends, int lane) {
    uint32_t words[9];
    for (int k = 0; k < 6; k++) words[k] = float_bits(ends->numbers[k][lane]);
    for (int k = 0; k < 3; k++) words[6 + k] = ends->words[k][lane];
    memcpy(to, words, sizeof *to);
}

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
        wide3 from = wide3_load((float *[]){before[0], before[1], before[2]}, i), to = column3(m, COLUMN_POSITION, i);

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

/* The points of WIDTH trails, head first. One that adds nothing repeats the point before it. */
typedef struct {
    wide ago[MAX_TRAIL_POINTS + 1];
    wide reached[MAX_TRAIL_POINTS + 1];  /* how far each lies from the point before toward its sample */
    unsigned adds[MAX_TRAIL_POINTS + 1]; /* the lanes where it does not repeat */
} trail_times;

static void time_trails(const machine *m, const float clock[2], float length, const trail_history *history,
                        unsigned wanted, size_t i, trail_times *times) {
    wide age = wide_age(m, clock, i);
    wide oldest = wide_sub(age, wide_column(m, history->start_column, i));
    times->ago[0] = wide_max(wide_sub(age, wide_column(m, COLUMN_LIFE, i)), wide_set(0));
    for (int k = 1; k <= history->count; k++) {
        wide sampled = wide_min(wide_set(history->ages[k - 1]), oldest), previous = times->ago[k - 1];
        wide ago = wide_min(sampled, wide_set(length)), stretch = wide_sub(ago, previous);
        wide_int adds = wide_and(wide_less(wide_set(shortest_stretch), stretch), wide_mask(wanted));
        times->ago[k] = wide_select(adds, ago, previous);
        times->reached[k] = wide_keep(adds, wide_div(stretch, wide_sub(sampled, previous)));
        times->adds[k] = wide_bits(adds);
    }
}

WIDE_INLINE wide3 carry(const float *frame, wide3 p) {
    return (wide3){wide_add(wide3_dot(wide3_set(frame), p), wide_set(frame[3])),
                   wide_add(wide3_dot(wide3_set(frame + 4), p), wide_set(frame[7])),
                   wide_add(wide3_dot(wide3_set(frame + 8), p), wide_set(frame[11]))};
}

static void shape_trails(const machine *m, const trail_history *history, const float *frame, const strip_streams *heads,
                         const strip_view *view, size_t i, const trail_times *times, mote_segment *places[WIDTH]) {
    int count = history->count;
    wide3 points[MAX_TRAIL_POINTS + 1], sides[MAX_TRAIL_POINTS + 2], zero = {wide_set(0), wide_set(0), wide_set(0)};
    points[0] = wide3_read(heads->position, i);
    for (int k = 1; k <= count; k++) {
        wide3 toward = wide3_sub(carry(frame, column3(m, sample_column(history, k - 1), i)), points[k - 1]);
        points[k] = wide3_select(wide_mask(times->adds[k]), wide3_step(points[k - 1], toward, times->reached[k]),
                                 points[k - 1]);
    }
    /* sides[k] is that of the first real segment that ends at or after point k. */
    sides[count + 1] = zero;
    for (int k = count; k >= 1; k--) {
        sides[k] = wide3_select(wide_mask(times->adds[k]), across(view, points[k - 1], points[k]), sides[k + 1]);
    }

    wide_int color[2];
    wide_pack_color(wide_read(heads->color[0], i), wide_read(heads->color[1], i), wide_read(heads->color[2], i),
                    wide_read(heads->color[3], i), color);
    wide width = wide_read(heads->width, i), span = wide_sub(times->ago[count], times->ago[0]);
    wide3 behind = zero;
    strip_ends ends[2];
    for (int k = 0; k <= count; k++) {
        unsigned adds = k ? times->adds[k] : 0;
        if (adds) behind = wide3_select(wide_mask(adds), sides[k], behind);
        wide3 vectors[2] = {points[k], mitre(behind, sides[k + 1], width)};
        wide u = wide_div(wide_sub(times->ago[k], times->ago[0]), span);
        pack_ends(&ends[k % 2], view, vectors, color, u, wide_read(heads->cell, i));
        for (int lane = 0; lane < WIDTH; lane++) {
            if (!(adds >> lane & 1)) continue;
            copy_end(&places[lane]->ends[0], &ends[(k - 1) % 2], lane);
            copy_end(&places[lane]++->ends[1], &ends[k % 2], lane);
        }
    }
}

int mote_write_trails(const machine *m, const float clock[2], float length, const trail_history *history,
                      const float *frame, const strip_streams *heads, const lane_set *set, const strip_view *view,
                      mote_segment *to) {
    int total = 0;
    EACH_VECTOR(i, m->count) {
        if (!lanes_in(set, i)) continue;
        trail_times times;
        time_trails(m, clock, length, history, lanes_in(set, i), i, &times);
        mote_segment *places[WIDTH];
        for (int lane = 0; lane < WIDTH; lane++) {
            places[lane] = to ? to + total : NULL;
            for (int k = 1; k <= history->count; k++) total += (int)(times.adds[k] >> lane & 1);
        }
        if (to) shape_trails(m, history, frame, heads, view, i, &times, places);
    }
    return total;
}

/* The ends at WIDTH points of a ribbon, from `first`. */
static void shape_ribbon(const ribbon_points *points, const strip_view *view, size_t first, strip_ends *ends) {
    wide3 chain[3], sides[2];
    for (int k = 0; k < 3; k++) {
        float *const shifted[] = {points->position[0] + k - 1, points->position[1] + k - 1,
                                  points->position[2] + k - 1};
        chain[k] = wide3_load(shifted, first);
    }
    for (int k = 0; k < 2; k++) {
        sides[k] = wide3_scale(across(view, chain[k], chain[k + 1]), wide_load(points->joined + first + k - 1));
    }
    wide_int color[2];
    wide_pack_color(wide_load(points->color[0] + first), wide_load(points->color[1] + first),
                    wide_load(points->color[2] + first), wide_load(points->color[3] + first), color);
    wide3 vectors[2] = {chain[1], mitre(sides[0], sides[1], wide_load(points->width + first))};
    pack_ends(ends, view, vectors, color, wide_load(points->u + first), wide_load(points->cell + first));
}

int mote_write_ribbons(const ribbon_points *points, const strip_view *view, mote_segment *to) {
    int total = 0;
    EACH_VECTOR(i, points->count) {
        strip_ends ends;
        shape_ribbon(points, view, i, &ends);
        for (int lane = 0; lane < WIDTH && (int)i + lane < points->count; lane++) {
            const float *joined = points->joined + i + lane;
            if (joined[-1] != 0) copy_end(&to[total++].ends[1], &ends, lane);
            if (joined[0] != 0) copy_end(&to[total].ends[0], &ends, lane);
        }
    }
    return total;
}
