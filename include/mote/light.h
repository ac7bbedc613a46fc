/* The light and fog round the particles. A host tells its world, and every renderer finds them in the frame:
 *
 *     mote_lighting lighting = mote_daylight(MOTE_AXES_Y_UP);
 *     lighting.points[lighting.point_count++] = (mote_point_light){{0, 2, 0}, .range = 8, .color = {4, 2, 1}};
 *     lighting.fog = (mote_fog){{0.6F, 0.7F, 0.8F}, .density = 0.02F};
 *     mote_world_set_lighting(world, &lighting);
 *
 * Light falls only on draws that have the `light` module. Fog acts on every draw. */
#ifndef MOTE_LIGHT_H
#define MOTE_LIGHT_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define MOTE_MAX_POINT_LIGHTS 8

/* At a distance d it gives color * (1 - (d / range)^2)^2, and nothing beyond its range. */
typedef struct mote_point_light {
    float position[3]; /* measured from the world's origin, as a record's is */
    float range;
    float color[3];       /* linear light, with no upper limit */
    float inverse_square; /* 0, or 1 to divide the light by d^2 too, as a physically based renderer does */
} mote_point_light;

/* Fog has an amount from 0 to 1 at each depth z along the view. If `density` is above 0, that is
 * 1 - exp(-(density * z)^2). Otherwise it grows evenly from `near_depth` to `far_depth`; if those are equal, as when
 * all is zero, there is no fog. A draw that blends by alpha or is opaque is mixed toward the fog's colour by that
 * amount. Any other fades out by that amount. */
typedef struct mote_fog {
    float color[3]; /* sRGB */
    float near_depth, far_depth;
    float density;
} mote_fog;

typedef struct mote_lighting {
    float ambient[3];       /* linear light */
    float sun_direction[3]; /* toward the sun; of any length */
    float sun_color[3];     /* linear light */
    mote_fog fog;
    int point_count;
    mote_point_light points[MOTE_MAX_POINT_LIGHTS];
    uint64_t reserved[4];
} mote_lighting;

/* What a world has at first: a warm, high sun, a blue ambient light, and no fog. */
MOTE_API mote_lighting mote_daylight(mote_axes axes);

/* Takes a copy, for the frames that are drawn from now on. It changes no particle, and is no part of a snapshot. */
MOTE_API mote_status mote_world_set_lighting(mote_world *world, const mote_lighting *lighting);

#ifdef __cplusplus
}
#endif

#endif
