/* The colliders that are terrains: a height field, a mesh, or the bodies of the world's scene. */
#include "kernels/collide.h"
#include "kernels/trace.h"

/* A collider's pose at the step's end, and a packet's path as it sees that. Returns its motion, or NULL. */
static const collider_motion *follow(const collision *all, int index, const packet *p, collider_motion *room,
                                     wide_path *path) {
    *path = p->path;
    if (!all->settings->colliders[index].moves) {
        room->end = gather_pose(all, collider_arguments(all, index) + COLLIDER_POSE, p);
        return NULL;
    }
    *room = mote_follow_collider(all, index, p, wide_set(0));
    /* A terrain is thin, so a path that has just touched it must start from that very point. */
    if (p->path.has_touched)
        room->shift = wide3_select(wide_int_equal(p->last, wide_int_set(index)), p->shift_left, room->shift);
    path->start = wide3_add(path->start, room->shift);
    return room;
}

/* The hit's normal is in the collider's frame. The scene's depths are also in the world's units. */
static void offer(const collision *all, int index, packet *p, wide_hit *hit) {
    if (!wide_bits(hit->found)) return;
    collider_motion room;
    wide_path path;
    const collider_motion *motion = follow(all, index, p, &room, &path);
    hit->normal = turn_out_of(&room.end, hit->normal);
    if (!all->settings->colliders[index].terrain) hit->depth = wide_mul(hit->depth, room.end.extent[0]);
    mote_offer_hit(all, p, index, hit, motion);
}

/* After a contact, a particle that slides on curved ground ends a hair under it. Lifting it out costs much less than a
 * second contact, which then comes at the start of the next step. */
static wide3 *lift_of(const collision *all, int index, packet *p) {
    return p->path.has_touched && !all->settings->colliders[index].moves ? &p->lift : NULL;
}

/* The usual case: it stands in one place for the whole page and the whole step. */
static void try_still_terrain(const collision *all, int index, const terrain *own) {
    probe probes[VECTORS];
    packet *aimed[VECTORS];
    size_t used = 0;
    wide_pose pose = read_pose(all->m, collider_arguments(all, index) + COLLIDER_POSE, 0);
    stance at;
    mote_stance_of(own, &pose, &at);
    EACH_PACKET(p, all) {
        if (!wide_bits(p->moving) || !mote_aim_probe(own, &at, &p->path, p->moving, &probes[used])) continue;
        probes[used].lift = lift_of(all, index, p);
        aimed[used++] = p;
    }
    trace_terrain(own, probes, used, false);
    for (size_t i = 0; i < used; i++) {
        wide_hit *hit = &probes[i].hit;
        if (!wide_bits(hit->found)) continue;
        if (at.is_turned) hit->normal = turn_out_of(&pose, hit->normal);
        mote_offer_hit(all, aimed[i], index, hit, NULL);
    }
}

void mote_try_terrain(const collision *all, int index) {
    const terrain *own = all->settings->colliders[index].terrain;
    if (lane_set_has(&all->still, index)) {
        try_still_terrain(all, index, own);
        return;
    }
    probe probes[VECTORS];
    packet *aimed[VECTORS];
    size_t used = 0;
    EACH_PACKET(p, all) {
        if (!wide_bits(p->moving)) continue;
        collider_motion room;
        wide_path path;
        stance at;
        follow(all, index, p, &room, &path);
        mote_stance_of(own, &room.end, &at);
        if (!mote_aim_probe(own, &at, &path, p->moving, &probes[used])) continue;
        probes[used].lift = lift_of(all, index, p);
        aimed[used++] = p;
    }
    trace_terrain(own, probes, used, false);
    for (size_t i = 0; i < used; i++) offer(all, index, aimed[i], &probes[i].hit);
}

/* A packet's path as the scene sees it, if its particles are in local space. */
static void carry_into_scene(const collision *all, int index, const packet *p, wide_path *path) {
    collider_motion room;
    follow(all, index, p, &room, path);
    const wide_pose *world = &room.end;
    wide ratio = wide_div(wide_set(1), world->extent[0]);
    path->start = wide3_scale(turn_into(world, wide3_sub(path->start, world->center)), ratio);
    path->end = wide3_scale(turn_into(world, wide3_sub(path->end, world->center)), ratio);
    path->radius = wide_mul(path->radius, ratio);
}

void mote_try_scene(const collision *all, int index) {
    ray rays[VECTORS];
    wide_path carried[VECTORS];
    size_t count = 0;
    EACH_PACKET(p, all) {
        ray *r = &rays[count];
        r->path = is_in_scene(all, index) ? &p->path : &carried[count];
        if (!is_in_scene(all, index)) carry_into_scene(all, index, p, &carried[count]);
        r->lift = lift_of(all, index, p);
        r->wanted = p->moving;
        r->share = wide_set(0);
        if (!p->path.has_touched && all->m->scene->is_sweeping)
            r->share = wide_saturate(wide_div(p->time, gather(all, all->in[COLLIDE_STEP], p)));
        count++;
    }
    mote_trace_scene(all->m->scene, rays, count, false);
    for (size_t i = 0; i < count; i++) {
        if (!rays[i].has_hit) continue;
        if (is_in_scene(all, index)) {
            mote_offer_hit(all, &all->packets[i], index, &rays[i].hit, NULL);
        } else {
            offer(all, index, &all->packets[i], &rays[i].hit);
        }
    }
}
