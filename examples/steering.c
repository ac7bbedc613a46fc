/* Particles steered by the host: coins are emitted where enemies fall, fly to the player, and are collected. */
#include <mote/mote.h>

#include <math.h>
#include <stdio.h>

enum { MOST_COINS = 256 };

static const char coins[] = "{mote: 1, emitters: [{"
                            "  name: 'coins', capacity: 256,"
                            "  init: [{type: 'cone_velocity', value: [0, 6, 0], angle: 40}],"
                            "  update: [{type: 'drag', value: 3}],"
                            "}]}";

/* Returns how many coins have arrived. */
static int steer(mote_world *world, mote_instance loot, const float player[3], float dt) {
    static float position[3][MOST_COINS], velocity[3][MOST_COINS], life[MOST_COINS];
    mote_particles arrays = {MOST_COINS, .life = life, .position = {position[0], position[1], position[2]},
                             .velocity = {velocity[0], velocity[1], velocity[2]}};
    mote_read_particles(world, loot, "coins", &arrays); /* lowers arrays.count to the number alive */
    int arrived = 0;
    for (int i = 0; i < arrays.count; i++) {
        float distance =
            hypotf(hypotf(player[0] - position[0][i], player[1] - position[1][i]), player[2] - position[2][i]);
        if (distance < 0.5F) {
            life[i] = 0;
            arrived++;
            continue;
        }
        for (int axis = 0; axis < 3; axis++)
            velocity[axis][i] += (player[axis] - position[axis][i]) / distance * 25 * dt;
    }
    mote_write_particles(world, loot, "coins", &arrays);
    return arrived;
}

int main(void) {
    mote_error error;
    mote_effect *effect = mote_effect_parse(coins, NULL, &error);
    mote_world *world = effect ? mote_world_create(NULL, &error) : NULL;
    if (!world) return fprintf(stderr, "%s\n", error.message), 1;

    /* It emits nothing by itself, so it is asked to stay. */
    mote_instance loot = mote_play(world, effect, &(mote_play_options){.persistent = true});
    float x[] = {-8, -8, 3, 5, 9}, z[] = {2, 2, -6, 7, 0};
    mote_emit(world, loot, "coins", &(mote_particles){.count = 5, .position = {x, NULL, z}});

    int collected = 0;
    for (int step = 0; step < 600; step++) {
        collected += steer(world, loot, (const float[]){0, 1, 0}, 1.0F / 60);
        mote_world_step(world, 1.0 / 60);
    }
    printf("collected %d coins, with %d left\n", collected, mote_count_particles(world, loot, "coins"));

    mote_world_destroy(world);
    mote_effect_release(effect);
    return 0;
}
