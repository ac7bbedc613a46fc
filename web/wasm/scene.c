/* For src/body.ts. The world reports its own failures. */

#include "arguments.h"
#include "bridge.h"

void EXPORT(world_set_triangles)(mote_world *world, int id, const float *positions, const float *normals,
                                 int vertex_count, const uint32_t *indices, int index_count, bool is_passable,
                                 TRANSFORM_ARGUMENTS) {
    mote_body body = {positions, normals,     0,           vertex_count,
                      indices,   index_count, is_passable, .transform = {TRANSFORM_MEMBERS}};
    mote_world_set_body(world, id, &body);
}

void EXPORT(world_set_heights)(mote_world *world, int id, const float *heights, int columns, int rows, float width,
                               float depth, TRANSFORM_ARGUMENTS) {
    mote_world_set_body(world, id, &(mote_body){.heights = heights, columns, rows, width, depth, {TRANSFORM_MEMBERS}});
}

void EXPORT(world_remove_body)(mote_world *world, int id) {
    mote_world_set_body(world, id, NULL);
}

void EXPORT(world_move_body)(mote_world *world, int id, TRANSFORM_ARGUMENTS) {
    mote_world_move_body(world, id, &(mote_transform){TRANSFORM_MEMBERS});
}
