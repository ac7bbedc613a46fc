/* A world's scene: the host's own ground, buildings and characters, as bodies. `host` colliders hit them, `shelter`
 * looks for them overhead, and particles can be born on them.
 *
 *     mote_body town = {.positions = xyz, .vertex_count = vertices, .indices = corners, .index_count = 3 * triangles};
 *     mote_world_set_body(world, TOWN, &town);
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
    /* Triangles, which are met from either side and need not be closed. At most 8,388,608. */
    const float *positions; /* x, y and z of each vertex */
    const float *normals;   /* for births; each triangle's own */
    int stride;             /* bytes from one vertex to the next, in both arrays; 12 */
    int vertex_count;
    const uint32_t *indices; /* three a triangle; the vertices in order */
    int index_count;
    bool is_passable; /* it is only for births: nothing hits it, and setting it takes a single pass */

    /* A height map, centred on the body's position. All under it is solid. Seen from above with +x to the right, its
     * rows run from left to right, the top one first, and the outermost heights lie on its edges. */
    const float *heights;
    int columns, rows;  /* each from 1 to 16,384 */
    float width, depth; /* along its rows, and across them */

    mote_transform transform;
    uint64_t reserved[4];
} mote_body;

/* Adds a body, or replaces the one with this id, which is any number that you choose from 0 to 16,777,215. NULL removes
 * it. All is copied. If the call fails, the scene stays as it was.
 *
 * A body that is set again with the same number of vertices has moved: particles that are born on it in the next step
 * can take its velocity. Remove it first to make it jump. */
MOTE_API mote_status mote_world_set_body(mote_world *world, int id, const mote_body *body);

/* Changes only a body's transform, which costs the same for a body of any size. In the next step it pushes
 * the particles that lie in its way. */
MOTE_API mote_status mote_world_move_body(mote_world *world, int id, const mote_transform *transform);

#ifdef __cplusplus
}
#endif

#endif
