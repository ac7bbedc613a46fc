/* A zone of the program's own: a helix, which files can then use as they do a box or a sphere. */
#include <mote/module.h>
#include <mote/mote.h>

#include <math.h>
#include <stdio.h>

enum { RADIUS, HEIGHT, TURNS, FIELDS };

static const mote_field helix_fields[FIELDS] = {
    [RADIUS] = {"radius", MOTE_FIELD_NUMBER, .max = INFINITY, .unit = "units", .help = "From the axis to the wire."},
    [HEIGHT] = {"height", MOTE_FIELD_NUMBER, .max = INFINITY, .unit = "units", .help = "From the bottom to the top."},
    [TURNS] = {"turns", MOTE_FIELD_NUMBER, .fallback = "3", .help = "How often it goes round."},
};

/* Every field arrives as an array, whether the file gave it a constant, a range, a curve or a formula. */
static void place_on_helix(const mote_module_call *call) {
    for (int i = 0; i < call->particles.count; i++) {
        float along = mote_random(call->seeds[i], 0);
        float angle = along * call->fields[TURNS][0][i] * 6.2831853F, radius = call->fields[RADIUS][0][i];
        call->particles.position[0][i] = radius * cosf(angle);
        call->particles.position[1][i] = along * call->fields[HEIGHT][0][i];
        call->particles.position[2][i] = radius * sinf(angle);
    }
}

static const mote_module helix = {"game.helix", "A spring.", MOTE_MODULE_ZONE,
                                  helix_fields, FIELDS,      .run = place_on_helix};

static const char spring[] =
    "{mote: 1, emitters: [{"
    "  emit: {bursts: [{count: 5000}]},"
    "  init: [{type: 'position', zone: {type: 'game.helix', radius: {min: 1.9, max: 2}, height: 6}},"
    "         {type: 'size', value: 0.01}],"
    "}]}";

int main(void) {
    mote_error error;
    mote_effect *effect =
        mote_effect_parse(spring, &(mote_effect_options){.modules = &helix, .module_count = 1}, &error);
    mote_world *world = effect ? mote_world_create(NULL, &error) : NULL;
    if (!world) return fprintf(stderr, "%s\n", error.message), 1;

    mote_box box;
    if (mote_instance_bounds(world, mote_play(world, effect, NULL), &box)) {
        printf("%.1f wide and %.1f high\n", box.max[0] - box.min[0], box.max[1] - box.min[1]);
    }
    mote_world_destroy(world);
    mote_effect_release(effect);
    return 0;
}
