/* A behaviour of the program's own: particles float on the game's water, which the effect knows nothing about. */
#include <mote/module.h>
#include <mote/mote.h>

#include <math.h>
#include <stdio.h>

typedef struct {
    float level;
} lake;

static const mote_field float_fields[] = {
    {"lift", MOTE_FIELD_NUMBER, "20", 0, INFINITY, .unit = "1/s", .help = "How fast a sunken particle comes up."},
};

/* Workers may run this at once, on different particles, so it only reads the lake. */
static void float_on_water(const mote_module_call *call) {
    const lake *water = call->user;
    for (int i = 0; i < call->particles.count; i++) {
        float depth = water->level - call->particles.position[1][i];
        if (depth <= 0) continue;
        call->particles.position[1][i] += depth * fminf(call->fields[0][0][i] * call->dt[i], 1);
        call->particles.velocity[1][i] = 0;
    }
}

static const char petals[] =
    "{mote: 1, emitters: [{"
    "  name: 'petals', emit: {bursts: [{count: 1000}]},"
    "  init: [{type: 'position', zone: {type: 'box', center: [0, 8, 0], size: 4}}],"
    "  update: [{type: 'accelerate', value: [0, -3, 0]}, {type: 'game.float', space: 'world'}],"
    "}]}";

int main(void) {
    lake water = {.level = 2};
    mote_module floating = {"game.float",
                            "Floats on the lake.",
                            MOTE_MODULE_BEHAVIOUR,
                            float_fields,
                            1,
                            .writes = MOTE_POSITION | MOTE_VELOCITY,
                            .run = float_on_water,
                            .user = &water};
    mote_error error;
    mote_effect *effect =
        mote_effect_parse(petals, &(mote_effect_options){.modules = &floating, .module_count = 1}, &error);
    mote_world *world = effect ? mote_world_create(NULL, &error) : NULL;
    if (!world) return fprintf(stderr, "%s\n", error.message), 1;

    mote_instance fall = mote_play(world, effect, NULL);
    for (int step = 0; step < 300; step++) mote_world_step(world, 1.0 / 60);
    float height = 0;
    mote_read_particles(world, fall, "petals", &(mote_particles){.count = 1, .position[1] = &height});
    printf("the first petal floats at %.1f\n", height);

    mote_world_destroy(world);
    mote_effect_release(effect);
    return 0;
}
