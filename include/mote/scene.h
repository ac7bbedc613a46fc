/* A world's scene: the host's ground, buildings and characters. Each part of it is a "body". Particles hit bodies
 * through a `collide` module whose shape is "host", are hidden under them by `shelter`, and are born on them by the
 * `body` zone. See docs/scene.md.
 *
 *     mote_body door = {.positions = xyz, .vertex_count = vertices, .indices = corners, .index_count = count};
 *     mote_world_set_body(world, DOOR, &door);
 *     mote_world_move_body(world, DOOR, &(mote_transform){.rotation = {0, 0.38f, 0, 0.92f}});
 *     mote_world_set_body(world, DOOR, NULL);
 */
#ifndef MOTE_SCENE_H
#define MOTE_SCENE_H

#include "instance.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Give either triangles or a height map, in the host's axes. */
typedef struct mote_body {
    /* Triangles, at most 8,388,608. Particles hit them from either side, so the mesh need not be closed. */
    const float *positions; /* x, y and z of each vertex */
    const float *normals;   /* used only for births; if NULL, each triangle's own */
    int stride;             /* bytes from one vertex to the next, in both arrays; default 12 */
    int vertex_count;
    const uint32_t *indices; /* three a triangle; if NULL, each three vertices in turn make one */
    int index_count;
    bool is_passable; /* it is only for births: nothing hits it, so it is much quicker to set */

    /* A height map, centred on the body's position. All under it is solid. The heights are laid out like an image of
     * the ground seen from above, with +x to the right: the top row is at -z, or at +y if z is up. The outermost
     * heights lie on its edges. */
    const float *heights;
    int columns, rows;  /* each from 1 to 16,384 */
    float width, depth; /* its size along a row, and across the rows */

    mote_transform transform;
    uint64_t reserved[4];
} mote_body;

/* Adds a body, or replaces the one with this id, which is any number that you choose from 0 to 16,777,215. A NULL body
 * removes it. The world copies the arrays. If the call fails, the scene stays as it was.
 *
 * Setting a body again with the same number of vertices counts as moving it, as for an animated character: particles
 * that are born on it in the next step can inherit its velocity. To make it jump instead, remove it first. */
MOTE_API mote_status mote_world_set_body(mote_world *world, int id, const mote_body *body);

/* Changes only a body's transform, which costs the same for a body of any size. In the next step it pushes
 * the particles that lie in its way. */
MOTE_API mote_status mote_world_move_body(mote_world *world, int id, const mote_transform *transform);

#ifdef __cplusplus
}
#endif

#endif
