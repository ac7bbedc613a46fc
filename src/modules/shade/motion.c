#include "language/objects.h"
#include "language/pixel.h"
#include "modules/module.h"

static const field fields[] = {
    {"map", MAP,
     "A sheet like the texture's. Its red and green, each taken from -1 to 1, are the motion right and down."},
    {"strength", PAIR, "The share of a cell that a motion of 1 crosses in a frame. The default suits Mote's own bakes.",
     .fallback = "0.125"},
    END_OF_FIELDS,
};

static void build(module_run *run) {
    const site *at = &run->at;
    pixel *self = at->s->pixel;
    const named_map *own = &self->textures->own;
    named_map *map = mote_map_field(at, "map");
    if (!own->fades) {
        refuse(at->s->c, at->object, "\"motion\" needs a draw whose \"sheet\" has several frames, and blend: true");
    } else if (map && map->frames != own->frames) {
        refuse(at->s->c, mote_node_member(at->object, "map"),
               "this map needs a \"sheet\" of %d frames, as the texture has; it has %d", own->frames, map->frames);
    }
    for (int next = 0; map && next < 2; next++) {
        self->drift[next] = COMPUTE(at, "(mapped * 2 - 1) * strength", {"strength", field_value(run, "strength")},
                                    {"mapped", mote_read_frame(at, map, self->place, next).color});
    }
}

const module_type mote_motion_type = {
    .name = "motion",
    .help = "Carries each frame of a flipbook into the next, so that a few frames play smoothly.",
    .fields = fields,
    .phase = PHASE_PLACE,
    .build = build,
};
