/* One page's collisions, while they are worked out. */
#ifndef MOTE_KERNELS_COLLIDE_H
#define MOTE_KERNELS_COLLIDE_H

#include "kernels/shapes.h"

#define mote_offer_hit WIDE_NAME(mote_offer_hit)
#define mote_try_host WIDE_NAME(mote_try_host)

enum { VECTORS = PAGE / WIDTH, NO_COLLIDER = -1 };

/* What is left of the step for a vector of particles that may touch something, and their next contact. */
typedef struct {
    int *lanes; /* on the page; beyond `count` they repeat the first */
    int count;
    bool is_run; /* they are WIDTH neighbours */
    wide_path path;
    wide3 velocity, end_velocity;
    wide time, dt, age, life;
    wide_int moving, last; /* the lanes that may touch again, and the collider that each has just left */
    wide_hit hit;
    wide_int collider, kills;
    wide bounce, friction;
} flight;

typedef struct {
    machine *m;
    const call *c;
    int colliders;
    stream in[COLLIDE_ARGUMENTS];
    flight *flights;
    int flight_count;
    int *lanes;
} collision;

/* `of` is the arguments of collider `index`. */
void mote_offer_hit(const collision *all, flight *f, const stream *of, int index, const wide_hit *hit);
void mote_try_host(const collision *all, const stream *of, int index);

#endif
