/* One page's collisions, while they are worked out. */
#ifndef MOTE_KERNELS_COLLIDE_H
#define MOTE_KERNELS_COLLIDE_H

#include "kernels/shapes.h"

#define mote_answer_contact WIDE_NAME(mote_answer_contact)
#define mote_follow_collider WIDE_NAME(mote_follow_collider)
#define mote_gather WIDE_NAME(mote_gather)
#define mote_pack WIDE_NAME(mote_pack)
#define mote_unpack WIDE_NAME(mote_unpack)
#define mote_offer_hit WIDE_NAME(mote_offer_hit)
#define mote_try_host WIDE_NAME(mote_try_host)
#define mote_try_scene WIDE_NAME(mote_try_scene)
#define mote_try_terrain WIDE_NAME(mote_try_terrain)
#define mote_find_near_terrain WIDE_NAME(mote_find_near_terrain)

enum { VECTORS = PAGE / WIDTH, NO_COLLIDER = -1 };

/* The earliest contact that each lane has been offered in a round, and what it needs of that collider. */
typedef struct {
    wide_hit hit;
    wide_int collider, kills;
    wide bounce, friction;
    wide3 shift;    /* how far the surface there moves in the time that is left */
    wide3 velocity; /* that the surface gives */
} wide_contact;

/* A vector of particles that may touch something, packed from anywhere on the page, with what is left of their step. */
typedef struct {
    int lanes[WIDTH]; /* on the page; the spare ones repeat the first */
    bool is_run;      /* they are WIDTH neighbours */
    wide_path path;
    wide3 velocity, end_velocity;
    wide time, life, braking;
    wide_int moving, last; /* the lanes that may touch again, and the collider that each has just left */
    wide3 shift_left;      /* how far that collider has still to move, where it was touched */
    wide3 lift;            /* of its end, out of a height map, if it has no contact in this round */
    bool has_contact;
    wide_contact next;
} packet;

typedef struct {
    machine *m;
    const operand *in, *out; /* the call's arguments and results */
    const collision_settings *settings;
    packet *packets, *packets_end;
    float *start[3], *start_velocity[3], *end[3], *end_velocity[3];
    lane_set still; /* by index: the colliders that have one pose for the whole page and the whole step */
} collision;

#define EACH_PACKET(p, all) for (packet *p = (all)->packets; (p) < (all)->packets_end; (p)++)

WIDE_INLINE const operand *collider_arguments(const collision *all, int index) {
    return all->in + COLLIDE_ARGUMENTS + (size_t)index * COLLIDER_ARGUMENTS;
}

WIDE_INLINE wide read_operand(const machine *m, operand from, size_t i) {
    return wide_read(machine_stream(m, from), i);
}

WIDE_INLINE wide3 read_vector(const machine *m, const operand from[3], size_t i) {
    return (wide3){read_operand(m, from[0], i), read_operand(m, from[1], i), read_operand(m, from[2], i)};
}

WIDE_INLINE wide_pose read_pose(const machine *m, const operand *of, size_t i) {
    const operand *axes = of + POSE_AXES, *extent = of + POSE_EXTENT;
    return (wide_pose){read_vector(m, of + POSE_CENTER, i),
                       {read_vector(m, axes, i), read_vector(m, axes + 3, i), read_vector(m, axes + 6, i)},
                       {read_operand(m, extent[0], i), read_operand(m, extent[1], i), read_operand(m, extent[2], i)}};
}

WIDE_INLINE wide_path read_path(const collision *all, size_t i) {
    wide_path path;
    path.start = wide3_load(all->start, i);
    path.end = wide3_load(all->end, i);
    path.radius = read_operand(all->m, all->in[COLLIDE_RADIUS], i);
    path.has_touched = false;
    return path;
}

/* packet.c: fills the packets with the living particles of `near`; and writes the call's results, for the whole page.
 */
void mote_pack(collision *all, const lane_set *near);
void mote_unpack(const collision *all);

/* packet.c: an operand's numbers for some particles of the page. */
wide mote_gather(const machine *m, operand from, const int lanes[WIDTH]);

WIDE_INLINE wide gather(const collision *all, operand from, const packet *p) {
    bool is_even = from.bank == BANK_CONSTANT || (from.bank == BANK_UNIFORM && !all->m->is_mixed);
    return is_even ? wide_set(*machine_array(all->m, from)) : mote_gather(all->m, from, p->lanes);
}

WIDE_INLINE wide3 gather3(const collision *all, const operand from[3], const packet *p) {
    return (wide3){gather(all, from[0], p), gather(all, from[1], p), gather(all, from[2], p)};
}

WIDE_INLINE wide gather_age(const collision *all, const packet *p) {
    wide parts[4];
    ROLLED for (int k = 0; k < 4; k++) parts[k] = gather(all, all->in[COLLIDE_AGE + k], p);
    return wide_elapsed(parts[0], parts[1], parts[2], parts[3]);
}

WIDE_INLINE wide_pose gather_pose(const collision *all, const operand *of, const packet *p) {
    const operand *axes = of + POSE_AXES, *extent = of + POSE_EXTENT;
    return (wide_pose){gather3(all, of + POSE_CENTER, p),
                       {gather3(all, axes, p), gather3(all, axes + 3, p), gather3(all, axes + 6, p)},
                       {gather(all, extent[0], p), gather(all, extent[1], p), gather(all, extent[2], p)}};
}

/* A moving collider is tried where it is at the step's end, against a path whose start it has carried along. */
typedef struct {
    wide_pose start, end;
    wide radius; /* by which its extents grow */
    wide step;
    wide3 shift; /* of the path's start */
} collider_motion;

/* packet.c */
collider_motion mote_follow_collider(const collision *all, int index, const packet *p, wide radius);

/* contact.c: keeps a hit in the lanes where it is the first. `motion` is NULL for a collider that cannot move. */
void mote_offer_hit(const collision *all, packet *p, int index, const wide_hit *hit, const collider_motion *motion);

/* Whether the particles that meet a `host` collider are kept in the scene's own frame. */
WIDE_INLINE bool is_in_scene(const collision *all, int index) {
    return !all->settings->colliders[index].moves;
}

/* near_terrain.c: adds to `near` the lanes that come near a terrain or a body. The collider has one pose for them all.
 */
void mote_find_near_terrain(const collision *all, int index, lane_set *near);

/* Each offers every packet its contact: with a height field or a mesh, and with the world's bodies, in terrains.c; and
 * with what the host's collider finds, in host_scene.c. */
void mote_try_terrain(const collision *all, int index);
void mote_try_scene(const collision *all, int index);
void mote_try_host(const collision *all, int index);

/* contact.c: takes a packet to its next contact, and sets it off from there, unless that is to be its last. */
void mote_answer_contact(const collision *all, packet *p, bool is_last);

#endif
