#include "modules/module.h"

static const field fields[] = {
    {"size", VECTOR, "The whole length of each edge. An axis with a length of 0 is left alone.", AT_LEAST(0),
     .unit = "units"},
    CENTER_FIELD,
    {"action", CHOICES, "What happens to one that leaves: for every axis, or for each.", .fallback = "'wrap'",
     .choices = "wrap|kill"},
    {"follow_camera", BOOLEAN,
     "Centres the box, and the emitter's births, on the camera, while the particles stay fixed in the world.",
     .fallback = "false"},
    END_OF_FIELDS,
};

static void note_camera(module_run *run) {
    if (field_is_true(run, "follow_camera")) run->at.s->layout->made->follows_camera = true;
}

const module_type mote_bounds_type = {
    .name = "bounds",
    .help = "Keeps particles in a box.",
    .fields = fields,
    .phase = PHASE_BOUNDS,
    .build = note_camera,
    .code = "let offset = position - center - (follow_camera ? camera_position : 0);"
            "let laps = size > 0 ? floor(offset / size + 0.5) : 0;"
            "let wraps = action ? 0 : laps;"
            "let travel = position - previous;"
            "position -= wraps * size;"
            "wrapped = wrapped + (dot(wraps, wraps) > 0);"
            "let beyond = action * (size > 0) * (abs(offset) > size / 2);"
            /* One that is killed is taken back to where and when it left. */
            "let overshoots = beyond ? clamp((abs(offset) - size / 2) / abs(travel), 0, 1) : 0;"
            "let overshoot = max(max(overshoots.x, overshoots.y), overshoots.z);"
            "position -= travel * overshoot;"
            "life = dot(beyond, [1, 1, 1]) > 0 ? min(max(age - overshoot * dt, 0), life) : life;",
};
