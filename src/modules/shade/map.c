#include "modules/shade/map.h"

#include "language/objects.h"
#include "language/pixel.h"

void mote_bind_map(module_run *run) {
    const site *at = &run->at;
    texel read = at->s->pixel->read;
    if (mote_node_member(at->object, "map"))
        read = mote_read_texture(at, mote_map_field(at, "map"), mote_run_code(at, "uv * scale + offset", &run->names));
    BIND(&run->names, {"mapped", read.color},
         {"level", COMBINE(at->s->g, OP_MUL, number_term(read.color.c[0]), read.alpha)});
}
