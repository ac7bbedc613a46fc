/* Effect files as they were released still open without a warning, play, and draw. */
#include "mote/mote.h"

#include <stdio.h>

static void count_problem(void *problems, const mote_error *problem) {
    fprintf(stderr, "%s\n", problem->message);
    ++*(int *)problems;
}

static bool still_plays(const char *path) {
    int problems = 0, drawn = 0;
    mote_effect *effect =
        mote_effect_load(path, &(mote_effect_options){.report = count_problem, .user = &problems}, NULL);
    mote_world *world = mote_world_create(&(mote_world_options){.budget = 10000}, NULL);
    mote_instance instance = effect && world ? mote_play(world, effect, NULL) : 0;
    for (int step = 1; instance && step <= 20; step++) {
        mote_move(world, instance, &(mote_transform){.position = {step * 0.1, 0, 0}});
        problems += mote_world_step(world, 0.1) != MOTE_OK || !mote_world_draw(world, NULL);
        drawn += mote_world_stats(world).drawn;
    }
    mote_world_destroy(world);
    mote_effect_release(effect);
    printf("%s: %d records drawn\n", path, drawn);
    return problems == 0 && drawn > 0;
}

int main(int count, char **paths) {
    bool passed = count > 1;
    for (int i = 1; i < count; i++) passed &= still_plays(paths[i]);
    return !passed;
}
