/* Plays an effect with the core alone. */
#include <mote/mote.h>

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    mote_error error;
    mote_effect *effect = mote_effect_parse("{mote: 1, emitters: [{emit: {rate: 100}}]}", NULL, &error);
    mote_world *world = effect ? mote_world_create(NULL, &error) : NULL;
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    mote_play(world, effect, NULL);
    if (mote_world_step(world, strtod("nan", NULL)) == MOTE_OK) return 1;
    mote_world_step(world, 0.5);
    mote_world_draw(world, NULL);
    printf("%d drawn\n", mote_world_stats(world).drawn);
    mote_world_destroy(world);
    mote_effect_release(effect);
    return 0;
}
