/* The field is a sum of plane waves, with many lengths and directions, and paces that never fall into step. A wave that
 * pushes across its own heading has no divergence, so `curl` costs nothing, and neither does `evolve`. */
#include "base/hash.h"
#include "modules/module.h"
#include "program/calls.h"

static const field fields[] = {
    {"strength", VECTOR, "The typical acceleration.", .unit = "units/s^2"},
    {"frequency", NUMBER,
     "How often the push reverses within one unit. Higher gives smaller swirls. The pattern repeats every 48 / `frequency` units.",
     .fallback = "1", AT_LEAST(0), .unit = "1/unit"},
    {"octaves", NUMBER, "Layers of detail, each twice as fine and half as strong.", .fallback = "1", .min = 1,
     .max = MAX_OCTAVES, .flags = WHOLE | FIXED},
    {"evolve", NUMBER, "How often the push at one place reverses. With 0, the pattern stands still.", .fallback = "0",
     .unit = "1/s", .flags = STEADY},
    {"curl", BOOLEAN, "Makes it swirl, without gathering particles or thinning them out.", .fallback = "true"},
    END_OF_FIELDS,
};

/* The six axes of an icosahedron, which are as evenly spread as six can be, tilted off the axes of the world. */
static const double headings[WAVES_PER_OCTAVE][3] = {
    {0.2185, 0.3143, 0.9238},   {0.8632, 0.4769, 0.1657},  {0.7502, -0.4842, 0.4503},
    {-0.3061, -0.6271, 0.7163}, {-0.8459, 0.2457, 0.4734}, {-0.1233, 0.9280, 0.3516},
};

static wave make_wave(uint32_t seed, int octave, int index, bool curls) {
    wave made = {.phase = hash_fraction(hash_join(seed, 4))};
    made.pace =
        (float)((index % 2 ? 0.5 : -0.5) * (0.6 + 0.8 * hash_fraction(hash_join(seed, 5))) * (1 + octave / 2.0));
    double heading[3], push[3], side[3];
    double cycles = 0.5 * WAVE_PERIOD * (0.7 + 0.6 * ((index * 5 % 6 + hash_fraction(hash_join(seed, 3))) / 6));
    EACH_AXIS(axis) {
        /* Each octave takes the axes in another order. */
        heading[axis] = floor(headings[index][(axis + octave) % 3] * (axis == octave / 3 ? -cycles : cycles) + 0.5);
        side[axis] = hash_fraction(hash_join(seed, (uint32_t)axis)) - 0.5;
    }
    /* Neighbouring waves push about different axes, so that no direction is favoured. */
    side[(index + octave) % 3] += 1.5;
    memcpy(push, side, sizeof push);
    if (curls) cross3(heading, side, push);
    normalize3(push);
    EACH_AXIS(axis) made.heading[axis] = (int16_t)heading[axis], made.push[axis] = (int16_t)(push[axis] * INT16_MAX);
    return made;
}

/* The kernel folds what is uniform into its waves, in doubles. That saves passes, and digits far from the origin. */
static void gather_arguments(module_run *run, node arguments[TURBULENCE_ARGUMENTS]) {
    stage *s = run->at.s;
    graph *g = s->g;
    bool is_even = !graph_varies(g, field_value(run, "frequency").c[0]);
    term point = mote_run_code(&run->at, is_even ? "position" : "position * frequency", &run->names);
    EACH_AXIS(axis) {
        const graph_node *sum = graph_at(g, point.c[axis]);
        bool is_shifted = sum->op == OP_ADD && !graph_varies(g, sum->in[1]);
        arguments[TURBULENCE_POINT + axis] = is_shifted ? sum->in[0] : point.c[axis];
        arguments[TURBULENCE_OFFSET + axis] = is_shifted ? sum->in[1] : ZERO;
        node strength = field_value(run, "strength").c[axis];
        arguments[TURBULENCE_STRENGTH + axis] = graph_varies(g, strength) ? ONE : strength;
    }
    arguments[TURBULENCE_FREQUENCY] = is_even ? field_value(run, "frequency").c[0] : ONE;
    arguments[TURBULENCE_EVOLVE] = field_value(run, "evolve").c[0];
    arguments[TURBULENCE_CLOCK] = mote_input(s, FROM_INSTANCE, INSTANCE_CLOCK);
    arguments[TURBULENCE_CLOCK + 1] =
        APPLY(g, OP_SUB, mote_input(s, FROM_INSTANCE, INSTANCE_CLOCK + 1), run->at.now.ago);
}

static void build(module_run *run) {
    stage *s = run->at.s;
    turbulence_settings *settings = mote_keep(s->c, 1, sizeof *settings);
    node push[3] = {ZERO, ZERO, ZERO};
    if (settings) {
        settings->octaves = (int)clamp(graph_value(s->g, field_value(run, "octaves").c[0]), 1, MAX_OCTAVES);
        bool curls = field_is_true(run, "curl");
        for (int i = 0; i < settings->octaves * WAVES_PER_OCTAVE; i++) {
            int octave = i / WAVES_PER_OCTAVE, index = i % WAVES_PER_OCTAVE;
            settings->waves[octave][index] = make_wave(hash_join(run->at.salt, (uint32_t)i), octave, index, curls);
        }
        s->call_cost += 4 * WAVES_PER_OCTAVE * settings->octaves;
        node arguments[TURBULENCE_ARGUMENTS];
        gather_arguments(run, arguments);
        mote_graph_call(s->g, (call){CALL_TURBULENCE, TURBULENCE_ARGUMENTS, 3, .turbulence = settings}, arguments,
                        push);
        EACH_AXIS(axis) {
            node strength = field_value(run, "strength").c[axis];
            if (graph_varies(s->g, strength)) push[axis] = APPLY(s->g, OP_MUL, strength, push[axis]);
        }
    }
    BIND(&run->names, {"push", vector_term(push[0], push[1], push[2])});
}

const module_type mote_turbulence_type = {
    .name = "turbulence",
    .help = "Pushes with smooth noise.",
    .fields = fields,
    .phase = PHASE_FORCE,
    .space = SPACE_WORLD,
    .build = build,
    .code = "acceleration += push;",
};
