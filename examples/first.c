/* A first effect: load a file, play it for two seconds, and take a frame to draw. */
#include <mote/mote.h>

#include <stdio.h>

int main(int count, char **arguments) {
    mote_error error;
    mote_effect *snow = mote_effect_load(count > 1 ? arguments[1] : "effects/snow.mote.json", NULL, &error);
    mote_world *world = snow ? mote_world_create(NULL, &error) : NULL;
    if (!world) return fprintf(stderr, "%s\n", error.message), 1;

    mote_play(world, snow, &(mote_play_options){.position = {0, 20, 0}});
    for (int step = 0; step < 120; step++) mote_world_step(world, 1.0 / 60);

    const mote_frame *frame = mote_world_draw(world, NULL); /* what a renderer takes */
    if (frame) printf("%d particles, in %d batch\n", mote_world_stats(world).particles, frame->batch_count);

    mote_world_destroy(world);
    mote_effect_release(snow);
    return 0;
}
