/* Where a ball first meets a height map. Its path is tried wherever it crosses a row or a column, since that is where
 * the ridges are, so it passes through none of them at any speed. */
#include "kernels/grid.h"
#include "kernels/trace.h"

/* A vector of paths over the map. Index 0 is along its rows, and 1 across them. */
typedef struct {
    const terrain *of;
    const probe *path;
    wide start[2], travel[2]; /* in cells */
    wide density[2];          /* cells for each unit */
    wide steepness[2];        /* turns a rise from one height to the next into a slope */
    wide enters, leaves;      /* the map, as fractions of the path */
    wide next[2], pace[2];    /* the fraction at which it next crosses a line, and that between two lines */
} march;

typedef struct {
    wide gap; /* straight down, from the ball to the ground */
    wide slope[2], secant;
} footing;

WIDE_INLINE footing footing_at(const march *m, wide fraction) {
    const probe *p = m->path;
    grid_sample ground =
        wide_bilinear(m->of->words, m->of->sides, wide_int_set(0), wide_mul_add(m->travel[0], fraction, m->start[0]),
                      wide_mul_add(m->travel[1], fraction, m->start[1]));
    wide x = wide_mul(ground.slope[0], m->steepness[0]), z = wide_mul(ground.slope[1], m->steepness[1]);
    wide secant = wide_sqrt(wide_mul_add(x, x, wide_mul_add(z, z, wide_set(1))));
    wide lowest = wide_mul_add(p->radius, secant, wide_mul(ground.value, p->scale.y));
    return (footing){wide_sub(wide_mix(p->start.y, p->end.y, fraction), lowest), {x, z}, secant};
}

static void place_path(march *m, const terrain *of, const probe *p) {
    const wide from[] = {p->start.x, p->start.z}, to[] = {p->end.x, p->end.z}, size[] = {p->scale.x, p->scale.z};
    m->of = of, m->path = p;
    for (size_t k = 0; k < 2; k++) {
        wide density = m->density[k] = wide_div(wide_set((float)(of->sides[k] - 1)), size[k]);
        m->start[k] = wide_mul(wide_mul_add(size[k], wide_set(0.5F), from[k]), density);
        m->travel[k] = wide_mul(wide_sub(to[k], from[k]), density);
        m->steepness[k] = wide_mul(p->scale.y, density);
    }
}

/* Settles the paths that are no longer than a cell, and end over the map: above the ground, or under it by less than an
 * eighth of their length. Returns their lanes. */
static wide_int lift_short_paths(const march *m) {
    const probe *p = m->path;
    wide zero = wide_set(0), depth = wide_negate(footing_at(m, wide_set(1)).gap);
    wide_int settled = wide_at_most(depth, wide_mul(rough_length(wide3_sub(p->end, p->start)), wide_set(0.125F)));
    settled = wide_and(settled, wide_at_most(wide_max(wide_abs(m->travel[0]), wide_abs(m->travel[1])), wide_set(1)));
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
    m->enters = zero, m->leaves = wide_set(1);
    for (size_t k = 0; k < 2; k++) {
        wide travel = wide_sub(to[k], from[k]), half = wide_mul(size[k], wide_set(0.5F)),
             edge = wide_add(half, p->skin);
        /* A path that runs backward is seen in a mirror. */
        wide at = wide_select(wide_less(travel, zero), wide_negate(from[k]), from[k]);
        wide slowness = wide_div(wide_set(1), wide_max(wide_abs(travel), wide_set(1e-18F)));
        m->enters = wide_max(wide_mul(wide_sub(wide_negate(edge), at), slowness), m->enters);
        m->leaves = wide_min(wide_mul(wide_sub(edge, at), slowness), m->leaves);
        ahead[k] = wide_mul(wide_add(at, half), m->density[k]);
    }
    for (size_t k = 0; k < 2; k++) {
        wide speed = wide_max(wide_abs(m->travel[k]), wide_set(1e-18F));
        wide line = wide_add(wide_floor(wide_mul_add(speed, m->enters, ahead[k])), wide_set(1));
        m->pace[k] = wide_div(wide_set(1), speed);
        m->next[k] = wide_mul(wide_sub(line, ahead[k]), m->pace[k]);
    }
}

/* A piece of a path that lies over one cell, with the gaps at its ends. */
typedef struct {
    wide from, to, gap_from, gap_to;
} crossing;

/* Finds the first piece that ends in the ground, and no higher than it began. Returns the lanes that have one. */
static wide_int find_crossing(march *m, bool is_overhead, crossing *made) {
    const probe *p = m->path;
    wide deep = wide_mul(p->skin, wide_set(is_overhead ? -1 : -0.5F));
    wide_int going = wide_and(p->wanted, wide_at_most(m->enters, m->leaves)), found = wide_int_set(0);
    wide gap = footing_at(m, m->enters).gap;
    *made = (crossing){m->enters, m->enters, gap, gap};
    if (is_overhead) found = wide_and(going, wide_less(gap, deep)), going = wide_and_not(going, found);
    for (int left = m->of->sides[0] + m->of->sides[1] + 2; left > 0 && wide_bits(going); left--) {
        wide to = wide_min(wide_min(m->next[0], m->next[1]), m->leaves);
        for (size_t k = 0; k < 2; k++)
            m->next[k] = wide_add(m->next[k], wide_keep(wide_at_most(m->next[k], to), m->pace[k]));
        gap = footing_at(m, to).gap;
        *made = (crossing){wide_select(going, made->to, made->from), wide_select(going, to, made->to),
                           wide_select(going, made->gap_to, made->gap_from), wide_select(going, gap, made->gap_to)};
        found = wide_or(found, wide_and(going, wide_and(wide_less(gap, deep), wide_at_most(gap, made->gap_from))));
        going = wide_and(wide_and_not(going, found), wide_less(to, m->leaves));
    }
    return found;
}

static wide_hit meet_ground(const march *m, const crossing *c, wide_int found) {
    const probe *p = m->path;
    wide fraction = wide_mix(c->from, c->to, wide_saturate(wide_div(c->gap_from, wide_sub(c->gap_from, c->gap_to))));
    /* A ball that starts on the ground takes the slope in the middle of the piece, which leads it clear of a hollow. */
    wide_int is_resting = wide_at_most(c->gap_from, p->skin);
    footing there = footing_at(m, wide_select(is_resting, wide_mix(fraction, c->to, wide_set(0.5F)), fraction));
    wide up = wide_div(wide_set(1), there.secant), down = wide_negate(up);
    wide3 normal = {wide_mul(there.slope[0], down), up, wide_mul(there.slope[1], down)};
    wide_int descends = wide_at_most(wide3_dot(wide3_sub(p->end, p->start), normal), wide_set(0));
    wide gap = wide_select(is_resting, wide_min(c->gap_from, wide_set(0)), there.gap);
    return (wide_hit){wide_and(found, descends), fraction, normal, wide_mul(gap, down)};
}

void mote_trace_heights(const terrain *of, probe *probes, size_t count, bool is_overhead) {
    for (probe *p = probes; p < probes + count; p++) {
        march m;
        crossing piece;
        place_path(&m, of, p);
        p->hit = no_hit();
        if (p->lift) p->wanted = wide_and_not(p->wanted, lift_short_paths(&m));
        if (!wide_bits(p->wanted)) continue;
        start_march(&m);
        p->hit.found = find_crossing(&m, is_overhead, &piece);
        if (!is_overhead && wide_bits(p->hit.found)) p->hit = meet_ground(&m, &piece, p->hit.found);
    }
}
