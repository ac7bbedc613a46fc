/* How a call on a world tells the host that something went wrong. */
#ifndef MOTE_SIM_FAILURE_H
#define MOTE_SIM_FAILURE_H

#include "sim/world.h"

/* Records a failed call for mote_world_error, and reports it. Returns `status`. */
PRINTF_LIKE(3) mote_status mote_world_fail(mote_world *world, mote_status status, const char *format, ...);

void mote_world_warn(const mote_world *world, const char *message);

/* Ends a call that may have allocated: fails if memory ran out, and lets the next call ask for it again. */
mote_status mote_world_check_memory(mote_world *world);

#endif
