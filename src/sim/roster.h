/* Making, finding and ending instances, and the troupes that they belong to. */
#ifndef MOTE_SIM_ROSTER_H
#define MOTE_SIM_ROSTER_H

#include "sim/sweep.h"
#include "sim/world.h"

/* The first id of a new world. Its high bits number the world, so that another world's ids are stale in it. */
mote_instance mote_first_id(void);

/* An instance with empty cohorts and nothing else set, which is in no roster; NULL if memory has run out. */
instance *mote_make_instance(mote_world *world, mote_effect *effect);
void mote_free_instance(mote_world *world, instance *owner);

/* Makes an instance, and gives it the next id; NULL if memory has run out. */
instance *mote_add_instance(mote_world *world, mote_effect *effect);
void mote_end_instance(mote_world *world, instance *owner);

/* Drops the entries of instances that have ended. */
void mote_sweep_roster(mote_world *world);

/* NULL for an id that is stale. */
instance *mote_find_instance(const mote_world *world, mote_instance id);

/* Clamps it to its range. */
static inline void set_parameter(instance *owner, int index, const float values[3]) {
    const mote_parameter_info *of = &owner->troupe->effect->parameters[index];
    EACH_AXIS(k)
        owner->around.parameters[3 * index + k] = (float)clamp(values[k % of->components], of->min[k], of->max[k]);
    owner->has_changed = owner->has_new_parameters = true;
}

/* Only for an instance whose troupe sweeps. */
static inline sweep sweep_of(const instance *owner) {
    const surroundings *around = &owner->around;
    return (sweep){around->sweep, around->inputs, around->parameters, around->parameter_numbers};
}

#endif
