/* The quick pass of a collision, for terrains: which of a page's paths come near a height field, a mesh or a body. */
#include "kernels/collide.h"
#include "kernels/path_index.h"
#include "kernels/trace.h"

/* This carries a place along one axis of the stance's frame to the terrain's own
 * heights, or to the cells of its roof. */
typedef struct {
    wide factor, offset;
} axis_map;

WIDE_INLINE axis_map map_axis(const terrain *of, int axis, wide center, wide inverse) {
    if (axis == 1) return (axis_map){inverse, wide_mul(wide_negate(center), inverse)};
    wide density = wide_set(of->roof_density[axis]), factor = wide_mul(inverse, density);
    return (axis_map){factor, wide_negate(wide_mul_add(center, factor, wide_mul(wide_set(of->low[axis]), density)))};
}

WIDE_INLINE wide map_least(axis_map by, wide from, wide to, wide radius) {
    return wide_mul_add(wide_sub(wide_min(from, to), radius), by.factor, by.offset);
}

/* More than a probe's skin, for any path that is over the terrain. */
WIDE_INLINE wide skins_of(const stance *at) {
    return wide_mul_add(at->reach, wide_set(4e-6F), wide_set(2e-5F));
}

/* A vector of the page's paths that reach below the terrain's top. */
typedef struct {
    wide lowest; /* in the terrain's own heights; infinite for a path that passes beside it */
    wide_int cells;
} low_paths;

/* It takes three passes with no branch, so that the processor can overlap the waits for the roof. */
WIDE_INLINE void look_at_roof(const collision *all, const terrain *of, const stance *at, bool is_turned,
                              lane_set *near) {
    const stream radii = machine_stream(all->m, all->in[COLLIDE_RADIUS]);
    const wide3 center = is_turned ? turn_into(&at->pose, at->pose.center) : at->pose.center;
    const axis_map x = map_axis(of, 0, center.x, at->inverse.x), y = map_axis(of, 1, center.y, at->inverse.y),
                   z = map_axis(of, 2, center.z, at->inverse.z);
    const wide skins = skins_of(at), top = wide_set(of->high[1]);
    const wide side = wide_set((float)of->roof_side), zero = wide_set(0);
    low_paths low[VECTORS];
    size_t firsts[VECTORS], count = 0;
    for (size_t i = 0, end = (size_t)all->m->count; i < end; i += WIDTH) {
        wide3 from = wide3_load(all->start, i), to = wide3_load(all->end, i);
        if (is_turned) from = turn_into(&at->pose, from), to = turn_into(&at->pose, to);
        wide lowest = map_least(y, from.y, to.y, wide_add(wide_read(radii, i), skins));
        low[count].lowest = lowest, firsts[count] = i;
        count += wide_bits(wide_at_most(lowest, top)) != 0;
    }
    for (size_t k = 0; k < count; k++) {
        wide3 from = wide3_load(all->start, firsts[k]), to = wide3_load(all->end, firsts[k]);
        if (is_turned) from = turn_into(&at->pose, from), to = turn_into(&at->pose, to);
        wide radius = wide_add(wide_read(radii, firsts[k]), skins), width = wide_add(radius, radius);
        wide left = map_least(x, from.x, to.x, radius), back = map_least(z, from.z, to.z, radius);
        wide span = wide_max(wide_mul(wide_add(wide_abs(wide_sub(to.x, from.x)), width), x.factor),
                             wide_mul(wide_add(wide_abs(wide_sub(to.z, from.z)), width), z.factor));
        wide_int is_over = wide_and(wide_at_most(wide_max(left, back), side),
                                    wide_at_most(zero, wide_add(wide_min(left, back), span)));
        low[k].cells = roof_cell(of, left, back, span, wide_and(wide_at_most(low[k].lowest, top), is_over));
        low[k].lowest = wide_select(is_over, low[k].lowest, wide_set(INFINITY));
    }
    for (size_t k = 0; k < count; k++) {
        unsigned bits = wide_bits(wide_at_most(low[k].lowest, roof_at(of, &low[k].cells)));
        near->blocks[firsts[k] / BLOCK] |= (uint16_t)(bits << firsts[k] % BLOCK);
    }
}

/* What bounds a height map as it stands. Index 0 is along x, and 1 along z. */
typedef struct {
    wide half[2], density[2]; /* half of its size; and cells for each unit */
    wide top, rise;           /* its greatest height, and its greatest rise from one height to the next */
    wide secant;              /* no ball rests higher over the ground than this many times its radius */
    wide_int is_gentle;
} relief;

static relief relief_of(const terrain *of, const stance *at) {
    const wide *size = at->pose.extent;
    relief made = {.top = wide_mul(size[1], wide_set(of->high[1])), .rise = wide_mul(size[1], wide_set(of->rise))};
    wide steepness[2];
    for (size_t k = 0; k < 2; k++) {
        made.half[k] = wide_mul(size[2 * k], wide_set(0.5F));
        made.density[k] = wide_div(wide_set((float)(of->sides[k] - 1)), size[2 * k]);
        steepness[k] = wide_mul(size[1], made.density[k]);
    }
    made.secant = wide_mul_add(wide_add(made.density[0], made.density[1]), made.rise, wide_set(1));
    made.is_gentle = is_gentle(of, steepness);
    return made;
}

/* `ground` is the height under a path's end. The path is clear if it passes beside the map, or stays higher than the
 * ground could rise from there. A short one over a gentle map has only to end above it. */
WIDE_INLINE wide_int is_clear(const relief *map, wide3 from, wide3 to, wide radius, wide ground) {
    const wide rounding = wide_set(0.004F); /* of a place, in cells, on the largest map */
    wide x = wide_abs(wide_sub(to.x, from.x)), z = wide_abs(wide_sub(to.z, from.z));
    wide outside = wide_max(wide_sub(wide_abs(to.x), map->half[0]), wide_sub(wide_abs(to.z), map->half[1]));
    wide_int is_beside = wide_less(wide_add(wide_max(x, z), radius), outside);

    x = wide_mul_add(x, map->density[0], rounding), z = wide_mul(z, map->density[1]);
    wide_int is_short = wide_less(wide_max(x, z), wide_set(0.99F * GENTLE_CELLS));
    is_short = wide_and(wide_and(is_short, map->is_gentle), wide_less(outside, wide_set(0)));
    wide highest = wide_mul_add(radius, map->secant, ground);
    wide on_the_way = wide_min(wide_mul_add(wide_add(x, z), map->rise, highest), wide_add(map->top, radius));
    wide_int is_above =
        wide_or(wide_less(on_the_way, wide_min(from.y, to.y)), wide_and(is_short, wide_less(highest, to.y)));
    return wide_or(is_above, is_beside);
}

WIDE_INLINE wide3 point_in(const stance *at, bool is_turned, float *const points[3], size_t i) {
    wide3 offset = wide3_sub(wide3_load(points, i), at->pose.center);
    return is_turned ? turn_into(&at->pose, offset) : offset;
}

/* A roof is flat over several cells, so on a slope it lets many paths by. This reads the heights instead. */
WIDE_INLINE void look_at_ground(const collision *all, const terrain *of, const stance *at, bool is_turned,
                                lane_set *near) {
    const stream radii = machine_stream(all->m, all->in[COLLIDE_RADIUS]);
    const grid_layer heights = heights_of(of);
    const relief map = relief_of(of, at);
    const wide skins = skins_of(at), top = wide_add(map.top, skins);
    size_t firsts[VECTORS], count = 0;
    for (size_t i = 0, end = (size_t)all->m->count; i < end; i += WIDTH) {
        wide lowest = wide_min(point_in(at, is_turned, all->start, i).y, point_in(at, is_turned, all->end, i).y);
        firsts[count] = i;
        count += wide_bits(wide_at_most(wide_sub(lowest, wide_read(radii, i)), top)) != 0;
    }
    grid_place places[VECTORS];
    wide ground[VECTORS];
    const wide middle[] = {wide_set((float)(heights.columns - 1) / 2), wide_set((float)(heights.rows - 1) / 2)};
    for (size_t k = 0; k < count; k++) {
        wide3 to = point_in(at, is_turned, all->end, firsts[k]);
        places[k] = wide_locate(heights, wide_int_set(0), wide_mul_add(to.x, map.density[0], middle[0]),
                                wide_mul_add(to.z, map.density[1], middle[1]));
    }
    for (size_t k = 0; k < count; k++)
        ground[k] = wide_mul(wide_bilinear(heights, &places[k]).value, at->pose.extent[1]);
    for (size_t k = 0; k < count; k++) {
        size_t i = firsts[k];
        wide_int clear = is_clear(&map, point_in(at, is_turned, all->start, i), point_in(at, is_turned, all->end, i),
                                  wide_add(wide_read(radii, i), skins), ground[k]);
        near->blocks[i / BLOCK] |= (uint16_t)((wide_bits(clear) ^ ALL_LANES) << i % BLOCK);
    }
}

/* Reading the heights allows for the map's steepest slope everywhere. Beyond this, the roof clears more paths. */
static bool has_cliffs(const terrain *of, const stance *at) {
    return wide_bits(wide_less(wide_set(8), relief_of(of, at).secant)) != 0;
}

WIDE_INLINE void look_at_terrain(const collision *all, const terrain *of, const stance *at, bool is_turned,
                                 lane_set *near) {
    if (of->triangle_count || has_cliffs(of, at)) {
        look_at_roof(all, of, at, is_turned, near);
    } else {
        look_at_ground(all, of, at, is_turned, near);
    }
}

static void find_near(const collision *all, const terrain *of, const stance *at, lane_set *near) {
    if (at->is_turned) {
        look_at_terrain(all, of, at, true, near);
    } else {
        look_at_terrain(all, of, at, false, near);
    }
}

static void index_page(const collision *all, path_index *index) {
    const lane_set lanes = first_lanes(all->m->count);
    index->lanes = 0;
    EACH_VECTOR(i, all->m->count) {
        wide_path path = read_path(all, i);
        mote_index_path(index, &path, lanes_in(&lanes, i), false);
    }
    mote_finish_index(index);
}

/* The box is all that is tried of a body that sweeps, and of one that few paths come near. */
static void find_near_scene(const collision *all, lane_set *near) {
    const world_scene *scene = all->m->scene;
    path_index index;
    bool has_index = false;
    EACH_BODY(b, scene) {
        if (!b->shape.terrain.words) continue;
        bool sweeps = body_sweeps(scene, b);
        if (sweeps || scene->bodies.count > FEW_BODIES) {
            if (!has_index) index_page(all, &index);
            has_index = true;
            lane_set in_box;
            int count = mote_lanes_near(&index, b, &in_box);
            if (sweeps || count < 8) {
                for (int k = 0; count && k < PAGE_BLOCKS; k++) near->blocks[k] |= in_box.blocks[k];
                continue;
            }
        }
        stance at;
        mote_body_stance(b, &at);
        find_near(all, &b->shape.terrain, &at, near);
    }
}

void mote_find_near_terrain(const collision *all, int index, lane_set *near) {
    const terrain *own = all->settings->colliders[index].terrain;
    if (own) {
        wide_pose pose = read_pose(all->m, collider_arguments(all, index) + COLLIDER_POSE, 0);
        stance at;
        mote_stance_of(own, &pose, &at);
        find_near(all, own, &at, near);
    } else {
        find_near_scene(all, near);
    }
}
