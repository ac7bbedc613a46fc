/* The quick pass of a collision, for terrains: which of a page's paths come near a height field, a mesh or a body. */
#include "kernels/collide.h"
#include "kernels/grid.h"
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
    wide lowest; /* in the terrain's own heights */
    wide_int wanted, cells;
} low_paths;

/* In three passes with no branch, so that the processor can overlap the waits for the roof. */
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
    EACH_VECTOR(i, all->m->count) {
        wide3 from = wide3_load(all->start, i), to = wide3_load(all->end, i);
        if (is_turned) from = turn_into(&at->pose, from), to = turn_into(&at->pose, to);
        wide lowest = low[i / WIDTH].lowest = map_least(y, from.y, to.y, wide_add(wide_read(radii, i), skins));
        firsts[count] = i;
        count += wide_bits(wide_at_most(lowest, top)) != 0;
    }
    for (const size_t *i = firsts; i < firsts + count; i++) {
        low_paths *paths = &low[*i / WIDTH];
        wide3 from = wide3_load(all->start, *i), to = wide3_load(all->end, *i);
        if (is_turned) from = turn_into(&at->pose, from), to = turn_into(&at->pose, to);
        wide radius = wide_add(wide_read(radii, *i), skins), width = wide_add(radius, radius);
        wide left = map_least(x, from.x, to.x, radius), back = map_least(z, from.z, to.z, radius);
        wide span = wide_max(wide_mul(wide_add(wide_abs(wide_sub(to.x, from.x)), width), x.factor),
                             wide_mul(wide_add(wide_abs(wide_sub(to.z, from.z)), width), z.factor));
        wide_int is_over = wide_and(wide_at_most(wide_max(left, back), side),
                                    wide_at_most(zero, wide_add(wide_min(left, back), span)));
        paths->wanted = wide_and(wide_at_most(paths->lowest, top), is_over);
        paths->cells = roof_cell(of, left, back, span, paths->wanted);
    }
    for (const size_t *i = firsts; i < firsts + count; i++) {
        const low_paths *paths = &low[*i / WIDTH];
        unsigned bits = wide_bits(wide_and(paths->wanted, wide_at_most(paths->lowest, roof_at(of, &paths->cells))));
        near->blocks[*i / BLOCK] |= (uint16_t)(bits << *i % BLOCK);
    }
}

/* A vector of paths that are under a height map's roof, in its frame. */
typedef struct {
    wide3 start, end;
    wide radius;
    grid_place place; /* of the end */
    grid_sample ground;
} close_paths;

/* Whether the paths pass over the plane that touches the ground below their ends, by more than it can bend on the way.
 */
WIDE_INLINE wide_int are_clear(const terrain *of, const stance *at, const wide density[2], const close_paths *p) {
    wide one = wide_set(1), height = at->pose.extent[1];
    wide x = wide_mul(wide_sub(p->start.x, p->end.x), density[0]),
         z = wide_mul(wide_sub(p->start.z, p->end.z), density[1]);
    wide cells = wide_add(wide_add(wide_abs(x), wide_abs(z)), wide_set(0.01F));
    wide change = wide_mul(wide_add(cells, one), wide_set(of->bend)); /* of either slope */
    wide steepest = wide_mul_add(wide_add(wide_abs(p->ground.slope[0]), change), density[0],
                                 wide_mul(wide_add(wide_abs(p->ground.slope[1]), change), density[1]));
    wide rise = wide_mul_add(x, p->ground.slope[0], wide_mul(z, p->ground.slope[1]));
    wide lowest = wide_sub(wide_min(wide_sub(p->start.y, wide_mul(rise, height)), p->end.y), p->radius);
    wide highest = wide_mul_add(steepest, p->radius, wide_mul_add(change, cells, p->ground.value));
    wide_int is_over = wide_and(wide_at_most(wide_abs(wide_add(p->end.x, p->end.x)), at->pose.extent[0]),
                                wide_at_most(wide_abs(wide_add(p->end.z, p->end.z)), at->pose.extent[2]));
    return wide_and(is_over, wide_less(wide_mul(highest, height), lowest));
}

/* The roof is flat over several cells, so on a slope it lets many paths by that are well clear. This reads the ground
 * once for each, and adds the rest to `near`. */
static void look_at_ground(const collision *all, const terrain *of, const stance *at, const lane_set *low,
                           lane_set *near) {
    int lanes[PAGE + WIDTH];
    close_paths paths[VECTORS];
    size_t count = (size_t)mote_list_lanes(all->m, low, lanes);
    wide_int_store(lanes + count, wide_int_set(0));
    const wide last[] = {wide_set((float)(of->sides[0] - 1)), wide_set((float)(of->sides[1] - 1))};
    const wide density[] = {wide_mul(last[0], at->inverse.x), wide_mul(last[1], at->inverse.z)};
    EACH_VECTOR(i, count) {
        close_paths *p = &paths[i / WIDTH];
        int own[WIDTH];
        for (size_t lane = 0; lane < WIDTH; lane++) own[lane] = lanes[i + lane];
        fetch_vector(all->start, own, &p->start), fetch_vector(all->end, own, &p->end);
        p->start = wide3_sub(p->start, at->pose.center), p->end = wide3_sub(p->end, at->pose.center);
        if (at->is_turned) p->start = turn_into(&at->pose, p->start), p->end = turn_into(&at->pose, p->end);
        p->radius = wide_add(gather_lanes(all->m, all->in[COLLIDE_RADIUS], lanes + i), skins_of(at));
        p->place = wide_locate(of->sides, wide_int_set(0),
                               wide_mul_add(p->end.x, density[0], wide_mul(last[0], wide_set(0.5F))),
                               wide_mul_add(p->end.z, density[1], wide_mul(last[1], wide_set(0.5F))));
    }
    EACH_VECTOR(i, count) paths[i / WIDTH].ground = wide_bilinear(of->words, of->sides, &paths[i / WIDTH].place);
    size_t kept = 0;
    EACH_VECTOR(i, count) {
        unsigned bits = ~wide_bits(are_clear(of, at, density, &paths[i / WIDTH])) & ((1U << MIN(count - i, WIDTH)) - 1);
        wide_int_store(lanes + kept, wide_as_bits(wide_compress(wide_from_bits(wide_int_load(lanes + i)), bits)));
        kept += (size_t)count_lanes(bits);
    }
    for (size_t i = 0; i < kept; i++) near->blocks[lanes[i] / BLOCK] |= (uint16_t)(1U << lanes[i] % BLOCK);
}

static void find_near(const collision *all, const terrain *of, const stance *at, lane_set *near) {
    lane_set low = {{0}}, *found = of->triangle_count ? near : &low;
    if (at->is_turned) {
        look_at_roof(all, of, at, true, found);
    } else {
        look_at_roof(all, of, at, false, found);
    }
    if (!of->triangle_count) look_at_ground(all, of, at, &low, near);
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
