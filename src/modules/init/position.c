#include "language/slots.h"
#include "modules/zone.h"

static const field fields[] = {
    {"zone", MODULE, "The shape that it is born in.", .family = FAMILY_ZONE},
    ALONG_FIELD,
    END_OF_FIELDS,
};

static void build(module_run *run) {
    mote_write_slots(run->at.s, SLOT_POSITION, 3, mote_build_zone(run));
}

const module_type mote_position_type = {
    .name = "position",
    .help = "Puts a particle somewhere in a zone.",
    .fields = fields,
    .build = build,
};
