/* Free flight: when an emitter's only forces are one constant acceleration, its particles stay as they were born, and
 * whatever reads them works out the rest from their ages. */
#ifndef MOTE_STORE_FLIGHT_H
#define MOTE_STORE_FLIGHT_H

#include "store/cohort.h"

/* Nothing is checked for overflow in free flight, so no position or velocity may start beyond this. */
#define FARTHEST_FLIGHT 1e15F

/* Ends free flight: stores the particles as they are at the instance's clock, to be stepped from then on. */
void mote_land(cohort *c);

#endif
