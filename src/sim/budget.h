/* Who gives way when a world's budget is short. */
#ifndef MOTE_SIM_BUDGET_H
#define MOTE_SIM_BUDGET_H

#include "sim/world.h"

/* Frees up to `wanted` of the budget for an instance's births, by removing the particles of other instances. */
void mote_claim_budget(mote_world *world, const instance *claimant, int64_t wanted);

/* Removes particles, of whoever gives way first, until the world is within its budget. */
void mote_keep_to_budget(mote_world *world);

#endif
