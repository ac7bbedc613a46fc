/* Which processor an instance plays on. */
#include "sim/failure.h"
#include "sim/gpu_link.h"
#include "sim/roster.h"

bool mote_place_instance(mote_world *world, instance *owner) {
    if (owner->simulate == MOTE_SIMULATE_CPU) return true;
    owner->why_on_cpu = world->gpu ? world->gpu->place(world, owner) : NO_GPU;
    if (!owner->why_on_cpu || owner->simulate == MOTE_SIMULATE_AUTO) return true;
    mote_world_fail(world, MOTE_ERROR_UNSUPPORTED, CANNOT_PLAY_ON_GPU, owner->why_on_cpu);
    return false;
}

const char *mote_why_on_cpu(const mote_world *world, mote_instance id) {
    const instance *found = mote_find_instance(world, id);
    return found ? found->why_on_cpu : NULL;
}

void mote_world_set_waiting(mote_world *world, mote_waiting waiting) {
    if (world) world->waiting = waiting;
}

mote_gpu_stats mote_world_gpu_stats(const mote_world *world) {
    return world && world->gpu ? world->gpu->stats : (mote_gpu_stats){0};
}
