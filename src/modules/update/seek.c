#include "language/slots.h"
#include "modules/zone.h"

static const field fields[] = {
    {"zone", MODULE, "The shape to take.", .family = FAMILY_ZONE},
    {"stiffness", NUMBER, "The acceleration for each unit of distance.", AT_LEAST(0), .unit = "1/s^2"},
    {"damping", NUMBER, "How quickly speed is lost. Twice the root of the stiffness arrives without overshoot.",
     AT_LEAST(0), .unit = "1/s"},
    {"amount", NUMBER, "Multiplies both: 0 lets the particles go.", .fallback = "1", AT_LEAST(0)},
    ALONG_FIELD,
    END_OF_FIELDS,
};

/* A zone may also set a velocity or a colour. The velocity is discarded, and an image's colour is taken only at
 * birth. */
static void build(module_run *run) {
    stage *s = run->at.s;
    term velocity = mote_read_slots(s, SLOT_VELOCITY, 3), color = mote_read_slots(s, SLOT_COLOR, 3);
    BIND(&run->names, {"target", mote_build_zone(run)});
    mote_write_slots(s, SLOT_VELOCITY, 3, velocity);
    if (s->kind != STAGE_INIT) mote_write_slots(s, SLOT_COLOR, 3, color);
}

const module_type mote_seek_type = {
    .name = "seek",
    .help = "Springs each particle to its own point of a zone, so that together they take its shape.",
    .fields = fields,
    .phase = PHASE_FORCE,
    .build = build,
    .runs_at_birth = true,
    .code = /* A step of dt cannot follow a spring much stiffer than this, and would fling the particle away. */
    "unscaled_acceleration += (target - position) * min(amount * stiffness, 2 / (dt * dt));"
    "all_damping += amount * damping;",
};
