/* The world's part in keeping its scene. */
#ifndef MOTE_SIM_BODIES_H
#define MOTE_SIM_BODIES_H

#include "base/archive.h"
#include "sim/world.h"

/* What has moved since the step before is moving in this one. */
void mote_scene_begin_step(world_scene *scene, double dt);

/* After the origin has changed. */
void mote_place_bodies(mote_world *world);

/* Writes or measures the world's scene. */
void mote_write_scene(const mote_world *world, archive *a);

/* Reads one into `made`, which must be all zero. It shares the shapes that the world has already. Then end the reading,
 * which either gives it to the world or frees it. */
void mote_read_scene(mote_world *world, archive *a, world_scene *made);
void mote_end_reading_scene(mote_world *world, world_scene *made, bool is_wanted);

void mote_free_scene(mote_world *world);

#endif
