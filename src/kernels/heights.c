/* Where a ball first meets a height map. Its path is tried wherever it crosses a row or a column, since that is where
 * the ridges are, so it passes through none of them at any speed. A gentle map is tried after every GENTLE_CELLS. */
#include "kernels/trace.h"

/* A piece of a path that lies over one cell, or a few of a gentle map, with the gaps at its ends. */
typedef struct {
    wide from, to, gap_from, gap_to;
} crossing;

typedef struct {
    wide gap; /* straight down, from the ball to the ground */
    wide slope[2], secant;
} footing;

/* A vector of paths over the map. Index 0 is along its rows, and 1 across them. */
typedef struct {
    probe *path;
    wide start[2], travel[2]; /* in cells */
    wide density[2];          /* cells for each unit */
    wide steepness[2];        /* turns a rise from one height to the next into a slope */
    wide_int is_gentle;
    wide leaves;           /* the map, as a fraction of the path */
    wide next[2], pace[2]; /* the fraction at which it next crosses a line, and that between two lines */
    crossing piece;        /* the latest */
    wide_int going;        /* the lanes that have yet to meet the ground or leave the map */

    wide fraction; /* of the path, where the ground is to be read */
    grid_place place;
    grid_sample sample;
    footing ground;
} march;

/* The marches that are to take the next stage. */
typedef struct {
    march *items[PAGE / WIDTH];
    size_t count;
} march_list;

#define EACH_MARCH(m, list)                                                                                            \
    for (march *const *at_ = (list)->items, *const *end_ = at_ + (list)->count, *m; at_ < end_ && ((m) = *at_, true);  \
         at_++)

WIDE_INLINE void list_if_any(march_list *list, march *m, wide_int lanes) {
    list->items[list->count] = m;
    list->count += wide_bits(lanes) != 0;
}

/* Finds each march's `ground` at its `fraction`. As one loop, it would be too long for a processor to overlap. */
static void read_ground(const terrain *of, const march_list *list) {
    const grid_layer heights = heights_of(of);
    EACH_MARCH(m, list) {
        m->place = wide_locate(heights, wide_int_set(0), wide_mul_add(m->travel[0], m->fraction, m->start[0]),
                               wide_mul_add(m->travel[1], m->fraction, m->start[1]));
    }
    EACH_MARCH(m, list) m->sample = wide_bilinear(heights, &m->place);
    EACH_MARCH(m, list) {
        const probe *p = m->path;
        wide x = wide_mul(m->sample.slope[0], m->steepness[0]), z = wide_mul(m->sample.slope[1], m->steepness[1]);
        wide secant = wide_sqrt(wide_mul_add(x, x, wide_mul_add(z, z, wide_set(1))));
        wide lowest = wide_mul_add(p->radius, secant, wide_mul(m->sample.value, p->scale.y));
        m->ground = (footing){wide_sub(wide_mix(p->start.y, p->end.y, m->fraction), lowest), {x, z}, secant};
    }
}

static void place_path(march *m, const terrain *of, probe *p) {
    const wide from[] = {p->start.x, p->start.z}, to[] = {p->end.x, p->end.z}, size[] = {p->scale.x, p->scale.z};
    m->path = p, m->fraction = wide_set(1);
    for (size_t k = 0; k < 2; k++) {
        wide density = m->density[k] = wide_div(wide_set((float)(of->sides[k] - 1)), size[k]);
        m->start[k] = wide_mul(wide_mul_add(size[k], wide_set(0.5F), from[k]), density);
        m->travel[k] = wide_mul(wide_sub(to[k], from[k]), density);
        m->steepness[k] = wide_mul(p->scale.y, density);
    }
    m->is_gentle = is_gentle(of, m->steepness);
}

/* Settles the short paths that end over the map: above the ground, or under it by less than an eighth of their length.
 * Short is up to a cell, or two of a gentle map. Returns their lanes. */
WIDE_INLINE wide_int lift_short_paths(const march *m) {
    const probe *p = m->path;
    wide zero = wide_set(0), depth = wide_negate(m->ground.gap);
    wide tolerance = wide_mul(rough_length(wide3_sub(p->end, p->start)), wide_set(0.125F));
    wide cells = wide_max(wide_abs(m->travel[0]), wide_abs(m->travel[1]));
    wide_int settled = wide_and(wide_at_most(depth, tolerance),
                                wide_at_most(cells, wide_select(m->is_gentle, wide_set(GENTLE_CELLS), wide_set(1))));
    settled = wide_and(settled, wide_and(wide_at_most(wide_abs(wide_add(p->end.x, p->end.x)), p->scale.x),
                                         wide_at_most(wide_abs(wide_add(p->end.z, p->end.z)), p->scale.z)));
    settled = wide_and(settled, p->wanted);
    *p->lift = wide3_step(*p->lift, p->up, wide_keep(settled, wide_max(depth, zero)));
    return settled;
}

/* Each map is wider by a skin, which seals the cracks between tiles. */
static void start_march(march *m) {
    const probe *p = m->path;
    const wide from[] = {p->start.x, p->start.z}, to[] = {p->end.x, p->end.z}, size[] = {p->scale.x, p->scale.z};
    wide zero = wide_set(0), ahead[2];
    wide enters = zero;
    m->leaves = wide_set(1);
    for (size_t k = 0; k < 2; k++) {
        wide travel = wide_sub(to[k], from[k]), half = wide_mul(size[k], wide_set(0.5F)),
             edge = wide_add(half, p->skin);
        /* A path that runs backward is seen in a mirror. */
        wide at = wide_select(wide_less(travel, zero), wide_negate(from[k]), from[k]);
        wide slowness = wide_div(wide_set(1), wide_max(wide_abs(travel), wide_set(1e-18F)));
        enters = wide_max(wide_mul(wide_sub(wide_negate(edge), at), slowness), enters);
        m->leaves = wide_min(wide_mul(wide_sub(edge, at), slowness), m->leaves);
        ahead[k] = wide_mul(wide_add(at, half), m->density[k]);
    }
    for (size_t k = 0; k < 2; k++) {
        wide speed = wide_max(wide_abs(m->travel[k]), wide_set(1e-18F));
        wide line = wide_add(wide_floor(wide_mul_add(speed, enters, ahead[k])), wide_set(1));
        m->pace[k] = wide_div(wide_select(m->is_gentle, wide_set(GENTLE_CELLS), wide_set(1)), speed);
        m->next[k] =
            wide_select(m->is_gentle, wide_add(enters, m->pace[k]), wide_mul(wide_sub(line, ahead[k]), m->pace[k]));
    }
    m->fraction = enters;
}

/* How deep a path must go to meet the ground. */
WIDE_INLINE wide least_depth(const probe *p, bool is_overhead) {
    return wide_mul(p->skin, wide_set(is_overhead ? -1 : -0.5F));
}

WIDE_INLINE void aim_at_next_line(march *m) {
    wide to = m->fraction = wide_min(wide_min(m->next[0], m->next[1]), m->leaves);
    for (size_t k = 0; k < 2; k++)
        m->next[k] = wide_add(m->next[k], wide_keep(wide_at_most(m->next[k], to), m->pace[k]));
}

WIDE_INLINE void enter_map(march *m, bool is_overhead) {
    probe *p = m->path;
    m->piece = (crossing){m->fraction, m->fraction, m->ground.gap, m->ground.gap};
    m->going = wide_and(p->wanted, wide_at_most(m->fraction, m->leaves));
    if (is_overhead) p->hit.found = wide_and(m->going, wide_less(m->ground.gap, least_depth(p, true)));
    m->going = wide_and_not(m->going, p->hit.found);
}

/* A lane stops at the first piece that ends in the ground, and no higher than it began. */
WIDE_INLINE void cross_cell(march *m, bool is_overhead) {
    probe *p = m->path;
    const crossing was = m->piece;
    wide to = m->fraction, gap = m->ground.gap;
    wide_int going = m->going;
    m->piece = (crossing){wide_select(going, was.to, was.from), wide_select(going, to, was.to),
                          wide_select(going, was.gap_to, was.gap_from), wide_select(going, gap, was.gap_to)};
    wide_int meets = wide_and(wide_less(gap, least_depth(p, is_overhead)), wide_at_most(gap, was.gap_to));
    p->hit.found = wide_or(p->hit.found, wide_and(going, meets));
    m->going = wide_and(wide_and_not(going, meets), wide_less(to, m->leaves));
}

/* Leaves in each probe the lanes that have met the ground, and in each march the pieces where they did. */
static void find_crossings(const terrain *of, march_list *left, bool is_overhead) {
    EACH_MARCH(m, left) start_march(m);
    for (int line = 0; line < of->sides[0] + of->sides[1] + 3 && left->count; line++) {
        read_ground(of, left);
        size_t count = left->count;
        left->count = 0;
        for (size_t i = 0; i < count; i++) {
            march *m = left->items[i];
            if (line == 0) {
                enter_map(m, is_overhead);
            } else {
                cross_cell(m, is_overhead);
            }
            aim_at_next_line(m);
            list_if_any(left, m, m->going);
        }
    }
}

WIDE_INLINE wide_int is_resting(const march *m) {
    return wide_at_most(m->piece.gap_from, m->path->skin);
}

static void meet_ground(const terrain *of, const march_list *met) {
    EACH_MARCH(m, met) {
        const crossing *c = &m->piece;
        wide share = wide_saturate(wide_div(c->gap_from, wide_sub(c->gap_from, c->gap_to)));
        wide fraction = m->path->hit.fraction = wide_mix(c->from, c->to, share);
        /* A ball that starts on the ground takes the slope in the middle of the piece, which leads it clear of a
         * hollow. */
        m->fraction = wide_select(is_resting(m), wide_mix(fraction, c->to, wide_set(0.5F)), fraction);
    }
    read_ground(of, met);
    EACH_MARCH(m, met) {
        probe *p = m->path;
        wide up = wide_div(wide_set(1), m->ground.secant), down = wide_negate(up);
        p->hit.normal = (wide3){wide_mul(m->ground.slope[0], down), up, wide_mul(m->ground.slope[1], down)};
        wide_int descends = wide_at_most(wide3_dot(wide3_sub(p->end, p->start), p->hit.normal), wide_set(0));
        /* Over several cells, a path may sink although it rises from the one that was read. */
        p->hit.found = wide_and(p->hit.found, wide_or(descends, m->is_gentle));
        p->hit.depth =
            wide_mul(wide_select(is_resting(m), wide_min(m->piece.gap_from, wide_set(0)), m->ground.gap), down);
    }
}

/* Each reading of the map is a long wait. So all the vectors go through one stage before any starts the next. */
void mote_trace_heights(const terrain *of, probe *probes, size_t count, bool is_overhead) {
    march marches[PAGE / WIDTH];
    march_list list;
    list.count = 0;
    for (size_t i = 0; i < count; i++) {
        place_path(&marches[i], of, &probes[i]);
        probes[i].hit = no_hit();
        if (probes[i].lift) list.items[list.count++] = &marches[i];
    }
    read_ground(of, &list);
    EACH_MARCH(m, &list) m->path->wanted = wide_and_not(m->path->wanted, lift_short_paths(m));

    list.count = 0;
    for (size_t i = 0; i < count; i++) list_if_any(&list, &marches[i], probes[i].wanted);
    find_crossings(of, &list, is_overhead);
    if (is_overhead) return;

    list.count = 0;
    for (size_t i = 0; i < count; i++) list_if_any(&list, &marches[i], probes[i].hit.found);
    meet_ground(of, &list);
}
