/* Where a ball first meets a terrain's triangles. The tree is walked a level at a time, for many paths together, with
 * lists of pairs: a path, and a node or a triangle that it may meet. A path is tried against the 16 boxes of a node at
 * once, and then a vector of pairs is tried against their triangles. */
#include "kernels/trace.h"

#include <stddef.h>

/* A pair is one word, with the path's lane on the page above the index of the node or triangle. */
enum { LANE_SHIFT = 24, INDEX_MASK = (1 << LANE_SHIFT) - 1, MOST_PAIRS = 256 };

/* A path whose box is large for the terrain is also tried as a line. This is the share of the terrain's size. */
static const float long_path = 1.0F / 32;

typedef struct {
    const terrain *of;
    probe *probes;
    lane_set are_long;
    bool has_long;

    /* The pairs with which paths enter the tree at each level, until the walk has taken them. */
    uint32_t (*entering)[PAGE];
    size_t entering_count[MAX_TREE_LEVELS];
} walk;

#define WORD_OF(member) (offsetof(probe, member) / sizeof(float))

/* Where a lane's numbers start, in words from the first probe. */
WIDE_INLINE size_t lane_place(size_t lane) {
    return lane / WIDTH * (sizeof(probe) / sizeof(float)) + lane % WIDTH;
}

/* Component k of a member of the probes, for one lane. */
WIDE_INLINE float lane_number(const walk *w, size_t lane, size_t member, size_t k) {
    float number;
    memcpy(&number, (const char *)w->probes + (lane_place(lane) + member + k * WIDTH) * sizeof number, sizeof number);
    return number;
}

/* The boxes of a node that a path's line passes through, when they are grown by its radius. */
static unsigned boxes_on_line(const walk *w, size_t lane, const float *node) {
    unsigned bits = 0;
    wide radius = wide_set(lane_number(w, lane, WORD_OF(radius), 0));
    ROLLED EACH_VECTOR(i, BRANCHES) {
        wide enters = wide_set(0), leaves = wide_set(1);
        for (size_t k = 0; k < 3; k++) {
            float start = lane_number(w, lane, WORD_OF(start), k),
                  travel = lane_number(w, lane, WORD_OF(end), k) - start;
            wide scale = wide_set(lane_number(w, lane, WORD_OF(scale), k));
            wide pace = wide_set(fabsf(travel) > 1e-18F ? 1 / travel : 1e18F);
            wide low = wide_sub(wide_mul(wide_load(node + k * BRANCHES + i), scale), radius);
            wide high = wide_mul_add(wide_load(node + (3 + k) * BRANCHES + i), scale, radius);
            low = wide_mul(wide_sub(low, wide_set(start)), pace),
            high = wide_mul(wide_sub(high, wide_set(start)), pace);
            enters = wide_max(wide_min(low, high), enters), leaves = wide_min(wide_max(low, high), leaves);
        }
        bits |= wide_bits(wide_at_most(enters, wide_mul(leaves, wide_set(1.000001F)))) << i;
    }
    return bits;
}

WIDE_SHARED unsigned boxes_met(const walk *w, size_t lane, const float *node) {
    unsigned bits = 0;
    EACH_VECTOR(i, BRANCHES) {
        wide_int reaches = wide_int_set(-1), falls_short = wide_int_set(0);
        for (size_t k = 0; k < 3; k++) {
            wide low = wide_set(lane_number(w, lane, WORD_OF(low), k));
            wide high = wide_set(lane_number(w, lane, WORD_OF(high), k));
            falls_short = wide_or(falls_short, wide_less(high, wide_load(node + k * BRANCHES + i)));
            reaches = wide_and(reaches, wide_at_most(low, wide_load(node + (3 + k) * BRANCHES + i)));
        }
        bits |= wide_bits(wide_and_not(reaches, falls_short)) << i;
    }
    return w->has_long && lane_set_has(&w->are_long, (int)lane) && bits ? bits & boxes_on_line(w, lane, node) : bits;
}

static wide3 fetch_vector(const void *words, size_t first, size_t step, const wide_int *places) {
    wide found[3];
    for (size_t k = 0; k < 3; k++)
        found[k] = wide_from_bits(wide_fetch((const char *)words + (first + k * step) * sizeof(float), places));
    return (wide3){found[0], found[1], found[2]};
}

WIDE_INLINE wide3 wide3_cross(wide3 a, wide3 b) {
    return (wide3){wide_sub(wide_mul(a.y, b.z), wide_mul(a.z, b.y)), wide_sub(wide_mul(a.z, b.x), wide_mul(a.x, b.z)),
                   wide_sub(wide_mul(a.x, b.y), wide_mul(a.y, b.x))};
}

/* A triangle is moved toward the ball by its radius, and keeps its sharp edges. It also stops a ball whose middle would
 * pass through it, and it is wider by a part of the skin, which seals the cracks. A ball that starts within the
 * triangle counts as being in front of it. The corners are measured from the path's start. */
WIDE_INLINE wide_hit hit_triangle(const wide3 corners[3], wide3 travel, wide radius, wide skin) {
    wide zero = wide_set(0), slack = wide_mul(skin, wide_set(-0.25F));
    wide3 edges[3];
    for (size_t k = 0; k < 3; k++) edges[k] = wide3_sub(corners[(k + 1) % 3], corners[k]);
    wide3 front = wide3_cross(edges[0], edges[1]);
    front = wide3_scale(front, wide_div(wide_set(1), wide3_length(front)));
    wide height = wide_negate(wide3_dot(corners[0], front));
    wide side = wide_select(wide_less(height, slack), wide_set(-1), wide_set(1));
    wide3 normal = wide3_scale(front, side);
    height = wide_mul(height, side);
    wide descent = wide_negate(wide3_dot(travel, normal)), gap = wide_sub(height, radius);
    wide touches = wide_saturate(wide_div(gap, descent)), crosses = wide_saturate(wide_div(height, descent));

    wide_int touches_within = wide_int_set(-1), crosses_within = touches_within;
    for (size_t k = 0; k < 3; k++) {
        wide3 inward = wide3_cross(front, edges[k]);
        wide least = wide_mul_add(wide3_length(inward), slack, wide3_dot(inward, corners[k]));
        wide gain = wide3_dot(inward, travel);
        touches_within = wide_and(touches_within, wide_at_most(least, wide_mul(gain, touches)));
        crosses_within = wide_and(crosses_within, wide_at_most(least, wide_mul(gain, crosses)));
    }
    /* One that slides may sink by half of the skin, so that rounding does not make it touch again. */
    wide_int sinks = wide_and(wide_less(zero, descent), wide_less(wide_sub(gap, descent), wide_add(slack, slack)));
    return (wide_hit){wide_and(sinks, wide_or(touches_within, crosses_within)), touches, normal,
                      wide_max(wide_negate(gap), zero)};
}

/* Gives one lane of a hit to a path, unless that has an earlier one. */
static void keep_if_earlier(const walk *w, size_t lane, const wide_hit *hit, size_t hit_lane) {
    if (float_bits(lane_number(w, lane, WORD_OF(hit.found), 0))) {
        float fractions[WIDTH];
        wide_store(fractions, hit->fraction);
        if (lane_number(w, lane, WORD_OF(hit.fraction), 0) <= fractions[hit_lane]) return;
    }
    char *to = (char *)w->probes + (lane_place(lane) + WORD_OF(hit)) * sizeof(float);
    for (size_t at = 0; at < sizeof *hit; at += sizeof(wide))
        memcpy(to + at, (const char *)hit + at + hit_lane * sizeof(float), sizeof(float));
}

static void try_triangles(const walk *w, const uint32_t *pairs, size_t count) {
    for (size_t first = 0; first < count; first += WIDTH) {
        size_t used = MIN(count - first, (size_t)WIDTH);
        wide_int packed = wide_int_select(wide_mask((1U << used) - 1), wide_int_load(pairs + first), wide_int_set(0));
        wide_int triangles = wide_int_mul(wide_and(packed, wide_int_set(INDEX_MASK)), wide_int_set(TRIANGLE_WORDS));
        wide_int lanes = wide_shift_right(packed, LANE_SHIFT), within = wide_and(lanes, wide_int_set(WIDTH - 1));
        wide_int places =
            wide_int_add(wide_int_mul(wide_int_sub(lanes, within), wide_int_set(sizeof(probe) / sizeof(wide))), within);

        wide3 start = fetch_vector(w->probes, WORD_OF(start), WIDTH, &places), corners[3];
        wide3 end = fetch_vector(w->probes, WORD_OF(end), WIDTH, &places);
        wide3 scale = fetch_vector(w->probes, WORD_OF(scale), WIDTH, &places);
        wide radius = wide_from_bits(wide_fetch(&w->probes->radius, &places));
        wide skin = wide_from_bits(wide_fetch(&w->probes->skin, &places));
        for (size_t k = 0; k < 3; k++)
            corners[k] = wide3_sub(wide3_mul(fetch_vector(w->of->words, 3 * k, 1, &triangles), scale), start);
        wide_hit hit = hit_triangle(corners, wide3_sub(end, start), radius, skin);
        for (unsigned bits = wide_bits(hit.found), i = 0; bits && i < used; bits >>= 1, i++) {
            if (bits & 1) keep_if_earlier(w, pairs[first + i] >> LANE_SHIFT, &hit, i);
        }
    }
}

/* Each path meets its triangles in their order, whatever the width, so a tie always goes to the same one. */
static void descend(walk *w, int level, const uint32_t *pairs, size_t count) {
    if (level < 0) {
        try_triangles(w, pairs, count);
        return;
    }
    uint32_t below[MOST_PAIRS + 2 * BRANCHES];
    size_t found = 0;
    if (!PREFERS_SMALL_CODE && level > 0) {
        found = w->entering_count[level - 1], w->entering_count[level - 1] = 0;
        memcpy(below, w->entering[level - 1], found * sizeof *below);
    }
    const float *nodes = w->of->words + w->of->levels[level];
    for (size_t i = 0; i < count; i++) {
        uint32_t node = pairs[i] & INDEX_MASK, first_child = pairs[i] - node + node * BRANCHES;
        unsigned bits = boxes_met(w, pairs[i] >> LANE_SHIFT, nodes + (size_t)node * NODE_WORDS);
        /* A short path seldom meets more than two, and a branch for each of those could not be foreseen. */
        do {
            for (int k = 0; k < 2; k++, bits &= bits - 1) {
                below[found] = first_child + (uint32_t)lowest_bit(bits | 1U << BRANCHES);
                found += bits != 0;
            }
        } while (bits);
        if (found < MOST_PAIRS) continue;
        descend(w, level - 1, below, found);
        found = 0;
    }
    descend(w, level - 1, below, found);
}

/* Whether a line along y meets a triangle beyond a point, in the direction `way`. Two triangles get opposite numbers
 * for the edge that they share, so no line passes between them. */
static bool is_beyond(const float *corners, const float point[3], float way) {
    float x[3], z[3], weights[3], rise = 0;
    for (size_t k = 0; k < 3; k++) x[k] = corners[3 * k] - point[0], z[k] = corners[3 * k + 2] - point[2];
    weights[0] = x[1] * z[2] - z[1] * x[2], weights[1] = x[2] * z[0] - z[2] * x[0],
    weights[2] = x[0] * z[1] - z[0] * x[1];
    bool is_left = (weights[0] < 0) | (weights[1] < 0) | (weights[2] < 0);
    bool is_right = (weights[0] > 0) | (weights[1] > 0) | (weights[2] > 0);
    if (is_left == is_right) return false;
    for (size_t k = 0; k < 3; k++) rise += fabsf(weights[k]) * (corners[3 * k + 1] - point[1]);
    return rise * way > 0;
}

static bool is_covered(const walk *w, size_t lane, const float point[3], float way, int level, size_t node) {
    const float *words = w->of->words;
    unsigned bits = boxes_met(w, lane, words + w->of->levels[level] + node * NODE_WORDS);
    for (size_t child = node * BRANCHES; bits; bits >>= 1, child++) {
        if (!(bits & 1)) continue;
        if (level ? is_covered(w, lane, point, way, level - 1, child)
                  : is_beyond(words + child * TRIANGLE_WORDS, point, way))
            return true;
    }
    return false;
}

/* Shelter under an upright body needs neither the nearest triangle nor where it is met. This settles those lanes. */
static void look_along_y(const walk *w, size_t index) {
    probe *p = &w->probes[index];
    wide_int are_upright = wide_and(wide_equal(p->start.x, p->end.x), wide_equal(p->start.z, p->end.z));
    wide3 own = {wide_div(p->start.x, p->scale.x), wide_div(p->start.y, p->scale.y), wide_div(p->start.z, p->scale.z)};
    float x[WIDTH], y[WIDTH], z[WIDTH];
    wide3_store((float *[]){x, y, z}, 0, own);
    unsigned found = 0, falls = wide_bits(wide_less(p->end.y, p->start.y));
    for (unsigned bits = wide_bits(wide_and(are_upright, p->wanted)), lane = 0; bits; bits >>= 1, lane++) {
        const float point[3] = {x[lane], y[lane], z[lane]};
        if ((bits & 1) &&
            is_covered(w, index * WIDTH + lane, point, falls >> lane & 1 ? -1 : 1, w->of->level_count - 1, 0))
            found |= 1U << lane;
    }
    p->hit.found = wide_mask(found);
    p->wanted = wide_and_not(p->wanted, are_upright);
}

WIDE_INLINE wide cell_along(const terrain *of, int axis, wide place) {
    wide cells = wide_mul(wide_sub(place, wide_set(of->low[axis])), wide_set(entrance_density(of, axis)));
    return wide_floor(wide_clamp(cells, wide_set(0), wide_set((float)of->entrance_side - 1)));
}

/* A path that spans more than two cells enters at the root. */
WIDE_INLINE wide_int find_entrances(const terrain *of, const probe *p) {
    wide_int root = wide_int_set(of->level_count - 1);
    if (PREFERS_SMALL_CODE || !of->entrance_side) return root;
    wide left = cell_along(of, 0, p->low.x), back = cell_along(of, 2, p->low.z);
    wide span = wide_max(wide_sub(cell_along(of, 0, p->high.x), left), wide_sub(cell_along(of, 2, p->high.z), back));
    wide_int cells = wide_truncate(wide_mul_add(back, wide_set((float)of->entrance_side), left));
    wide_int found = wide_truncate(wide_from_bits(wide_fetch(of->words + of->entrances, &cells)));
    return wide_int_select(wide_at_most(span, wide_set(1)), found, root);
}

static void enter(walk *w, size_t index) {
    uint32_t entrances[WIDTH];
    wide_int_store(entrances, find_entrances(w->of, &w->probes[index]));
    for (unsigned bits = wide_bits(w->probes[index].wanted), lane = 0; lane < WIDTH; lane++) {
        uint32_t level = entrances[lane] % ENTRANCE_LEVELS, node = entrances[lane] / ENTRANCE_LEVELS;
        w->entering[level][w->entering_count[level]] = (uint32_t)(index * WIDTH + lane) << LANE_SHIFT | node;
        w->entering_count[level] += bits >> lane & 1;
    }
}

void mote_trace_triangles(const terrain *of, probe *probes, size_t count, bool is_overhead) {
    uint32_t entering[MAX_TREE_LEVELS][PAGE];
    walk w = {of, probes, .entering = entering};
    float size = 0;
    EACH_AXIS(axis) size += of->high[axis] - of->low[axis];
    for (size_t i = 0; i < count; i++) {
        probes[i].hit = no_hit();
        if (is_overhead) look_along_y(&w, i);
        if (!wide_bits(probes[i].wanted)) continue;
        /* Without its longest side, since a path along an axis fills its box. */
        wide3 sides = wide3_sub(probes[i].high, probes[i].low);
        wide girth = wide_sub(rough_length(sides), wide_max(wide_max(sides.x, sides.y), sides.z));
        size_t first = i * WIDTH;
        unsigned are_long = wide_bits(wide_and(probes[i].wanted, wide_less(wide_set(size * long_path), girth)));
        w.are_long.blocks[first / BLOCK] |= (uint16_t)(are_long << first % BLOCK);
        w.has_long = w.has_long || are_long;
        enter(&w, i);
    }
    int top = of->level_count - 1;
    descend(&w, top, entering[top], w.entering_count[top]);
}
