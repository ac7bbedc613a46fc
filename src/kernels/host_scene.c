/* Asking the host's scene about a page's paths, all at once. */
#include "kernels/collide.h"

/* From the emitter's space to the host's. */
typedef struct {
    wide3 center, axes[3];
    wide scale;
} host_frame;

typedef struct {
    float start[3][PAGE], end[3][PAGE], radius[PAGE], fraction[PAGE], normal[3][PAGE];
    unsigned asked[VECTORS];
} host_query;

WIDE_INLINE wide3 in_host_axes(const machine *m, wide3 v) {
    return m->z_up ? (wide3){v.x, wide_negate(v.z), v.y} : v;
}

static void store_points(const host_frame *frame, wide3 p, unsigned lanes, float to[3][PAGE], int at) {
    p = wide3_scale(p, frame->scale);
    p = wide3_step(wide3_step(wide3_step(frame->center, frame->axes[0], p.x), frame->axes[1], p.y), frame->axes[2],
                   p.z);
    wide_store(to[0] + at, wide_compress(p.x, lanes));
    wide_store(to[1] + at, wide_compress(p.y, lanes));
    wide_store(to[2] + at, wide_compress(p.z, lanes));
}

static void ask(const collision *all, const host_frame *frame, host_query *query) {
    mote_sweep sweep = {.radius = query->radius, .fraction = query->fraction, .instance_user = all->m->instance_user};
    for (int k = 0; k < all->flight_count; k++) {
        const wide_path *path = &all->flights[k].path;
        wide length = wide3_length(wide3_sub(path->end, path->start));
        wide_int moves = wide_and(wide_less(wide_set(0), length), wide_less(length, wide_set(FLT_MAX)));
        unsigned lanes = query->asked[k] = wide_bits(wide_and(moves, all->flights[k].moving));
        store_points(frame, path->start, lanes, query->start, sweep.count);
        store_points(frame, path->end, lanes, query->end, sweep.count);
        wide_store(query->radius + sweep.count, wide_compress(wide_mul(path->radius, frame->scale), lanes));
        sweep.count += count_lanes(lanes);
    }
    EACH_AXIS(axis) {
        sweep.start[axis] = query->start[axis];
        sweep.end[axis] = query->end[axis];
        sweep.normal[axis] = memset(query->normal[axis], 0, sizeof query->normal[axis]);
    }
    for (int i = 0; i < PAGE; i++) query->fraction[i] = 2;
    if (sweep.count) all->m->collide(all->m->collide_user, &sweep);
}

void mote_try_host(const collision *all, const stream *of, int index) {
    host_frame frame = {in_host_axes(all->m, wide3_read(of + COLLIDER_CENTER, 0)),
                        .scale = wide_read(of[COLLIDER_EXTENT], 0)};
    for (size_t k = 0; k < 3; k++) frame.axes[k] = in_host_axes(all->m, wide3_read(of + COLLIDER_AXES + 3 * k, 0));
    host_query query;
    ask(all, &frame, &query);
    for (int k = 0, next = 0; k < all->flight_count; k++) {
        float answers[4][WIDTH] = {{0}};
        for (int lane = 0; lane < WIDTH; lane++) {
            if (!(query.asked[k] >> lane & 1)) continue;
            EACH_AXIS(axis) answers[axis][lane] = query.normal[axis][next];
            answers[3][lane] = query.fraction[next++];
        }
        flight *f = &all->flights[k];
        wide3 told = wide3_load((float *[]){answers[0], answers[1], answers[2]}, 0);
        wide3 normal = {wide3_dot(told, frame.axes[0]), wide3_dot(told, frame.axes[1]), wide3_dot(told, frame.axes[2])};
        normal = wide3_scale(normal, wide_div(wide_set(1), wide3_length(normal)));
        wide fraction = wide_load(answers[3]), approach = wide3_dot(normal, wide3_sub(f->path.start, f->path.end));
        /* The host's surfaces may be thin, so a particle is kept a hair above them. */
        wide skin = wide_mul_add(wide3_length(f->path.start), wide_set(1e-6F), wide_set(1e-5F));
        wide_int found = wide_and(wide_at_most(fraction, wide_set(1)), wide_less(wide_set(0), approach));
        if (wide_bits(found))
            mote_offer_hit(all, f, of, index, &(wide_hit){found, wide_max(fraction, wide_set(0)), normal, skin});
    }
}
