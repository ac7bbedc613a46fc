/* Reading the numbers that are the same for all of an emitter's particles, on the calling thread. */
#ifndef MOTE_SIM_SETTINGS_H
#define MOTE_SIM_SETTINGS_H

#include "base/hash.h"
#include "sim/world.h"

/* A moment at which a setting is read. The key is for its own random draws. */
typedef struct {
    double time, cycle_time;
    uint32_t key;
} setting_moment;

/* A parent's state, if the setting reads one, must have been loaded into the workshop's own worker. */
static inline double setting_at(mote_world *world, const setting *of, const instance *owner, setting_moment at) {
    const program *p = of->varying;
    if (!p) return of->constant;
    /* Most settings that vary are one parameter. */
    if (!p->uniform_count && p->inputs[0] % SOURCES == FROM_PARAMETERS)
        return owner->around.parameters[p->inputs[0] / SOURCES];
    world->work += 4 * (uint64_t)p->uniform_count;
    const float inputs[EMITTER_INPUTS] = {
        [EMITTER_SEED] = bits_float(at.key),
        [EMITTER_TIME] = (float)at.time,
        [EMITTER_TIME_LOW] = (float)(at.time - (float)at.time),
        [EMITTER_CYCLE_TIME] = (float)at.cycle_time,
    };
    return mote_evaluate(&world->shop, p, &owner->around, inputs);
}

/* For a setting that cannot read the time. */
static inline double steady_setting(mote_world *world, const setting *of, const instance *owner) {
    return of->varying ? setting_at(world, of, owner, (setting_moment){.key = hash_mix(owner->seed)}) : of->constant;
}

/* The moment, on the instance's clock, at which the cycle that holds `time` began. */
static inline double cycle_start(const emitter_state *state, double time) {
    const schedule *plan = &state->plan;
    if (!emitter_of(state)->emit.loop || time <= plan->origin) return MIN(plan->origin, time);
    return MIN(plan->origin + floor((time - plan->origin + TIME_TOLERANCE) / plan->duration) * plan->duration, time);
}

/* For a setting at the instance's present. */
static inline double setting_now(mote_world *world, const setting *of, const instance *owner,
                                 const emitter_state *state) {
    if (!of->varying) return of->constant;
    double now = owner->around.clock;
    return setting_at(world, of, owner, (setting_moment){now, now - cycle_start(state, now)});
}

#endif
