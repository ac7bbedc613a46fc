/* A preview's `scene` and light, in the world that plays its effect. */
#ifndef MOTE_PREVIEW_SCENERY_H
#define MOTE_PREVIEW_SCENERY_H

#include "mote/preview.h"

/* Makes the scene the world's body 0. With no scene, it does nothing. */
mote_status mote_add_scene_body(mote_world *world, const mote_effect *effect, mote_error *error);

/* The same, and puts it in the world's frames. It replaces the scene of an earlier effect, even with none. */
mote_status mote_show_scene(mote_world *world, const mote_effect *effect, mote_error *error);

/* Gives the world the preview's light and fog, or daylight if it has none. */
void mote_show_light(mote_world *world, const mote_preview *preview);

#endif
