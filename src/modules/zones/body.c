#include "language/spaces.h"
#include "modules/module.h"
#include "program/calls.h"
#include "scene/scene.h"

static const field fields[] = {
    {"id", NUMBER, "Which of the world's bodies. A parameter lets each instance have its own.", .fallback = "0",
     .min = 0, .max = MAX_BODY_ID, .flags = WHOLE},
    {"lift", NUMBER, "Moves the birth along the normal.", .fallback = "0", .unit = "units"},
    {"speed", NUMBER, "Adds a velocity along the normal.", .fallback = "0", .unit = "units/s"},
    {"inherit", NUMBER, "Adds this share of the surface's own velocity.", .fallback = "0"},
    END_OF_FIELDS,
};

static term result_vector(const node *results, int first) {
    return vector_term(results[first], results[first + 1], results[first + 2]);
}

/* A point of the scene, in the module's space. With no body, it is where the particle would be born without a zone. */
static term own_point(const site *at, term is_found, term found) {
    stage *s = at->s;
    if (s->is_placed) { /* for `seek` */
        term instance = mote_convert_point(at, ZERO_VECTOR, SPACE_LOCAL, s->space);
        return COMBINE(s->g, OP_SELECT, is_found, mote_convert_point(at, found, SPACE_SCENE, s->space), instance);
    }
    /* In `init`, a position is an offset from the birth's anchor. */
    term offset = COMPUTE(at, "is_found ? found - anchor : 0", GIVEN(is_found), GIVEN(found),
                          {"anchor", mote_input_vector(s, FROM_INSTANCE, BIRTH_ANCHOR)});
    term base = s->space == SPACE_LOCAL ? ZERO_VECTOR : mote_input_vector(s, FROM_INSTANCE, BIRTH_BASE);
    return COMBINE(s->g, OP_ADD, base, mote_convert_vector(at, offset, SPACE_SCENE, s->space));
}

static void build(module_run *run) {
    const site *at = &run->at;
    stage *s = at->s;
    node arguments[BODY_ARGUMENTS], results[BODY_RESULTS];
    memcpy(arguments + BODY_CHANCES, compute(at, "[chance(0), chance(1), chance(2)]").c, 3 * sizeof(node));
    arguments[BODY_ID] = field_value(run, "id").c[0];
    arguments[BODY_STEP] = mote_input(s, FROM_INSTANCE, INSTANCE_WHOLE_STEP);
    arguments[BODY_TIME_LEFT] =
        APPLY(s->g, OP_ELAPSED, mote_input(s, FROM_INSTANCE, INSTANCE_STEP_END),
              mote_input(s, FROM_INSTANCE, INSTANCE_STEP_END_LOW), mote_input(s, FROM_INSTANCE, INSTANCE_CLOCK),
              mote_input(s, FROM_INSTANCE, INSTANCE_CLOCK + 1));
    mote_graph_call(s->g, (call){CALL_BODY, BODY_ARGUMENTS, BODY_RESULTS}, arguments, results);

    BIND(&run->names,
         {"surface", own_point(at, number_term(results[BODY_IS_FOUND]), result_vector(results, BODY_POINT))},
         {"outward", mote_convert_direction(at, result_vector(results, BODY_NORMAL), SPACE_SCENE, s->space)},
         {"carried", mote_convert_vector(at, result_vector(results, BODY_VELOCITY), SPACE_SCENE, s->space)});
}

const module_type mote_body_zone_type = {
    .name = "body",
    .help = "The triangles of one of the host's bodies, wherever it has moved them.",
    .fields = fields,
    .build = build,
    .code = "point = surface + outward * lift;"
            "velocity += outward * speed + carried * inherit;",
};
