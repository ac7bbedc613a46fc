/* What follows from a particle's identity and age. */
#ifndef MOTE_LANGUAGE_PARTICLE_H
#define MOTE_LANGUAGE_PARTICLE_H

#include "language/stage.h"

/* Both are integers. The key decides all of a particle's random numbers. */
node mote_particle_id(stage *s);
node mote_particle_key(stage *s);

/* From 0 up to 1. A particle gets the same number for the same salt in every stage. */
node mote_chance(stage *s, uint32_t salt);

node mote_lived_age(stage *s); /* which stops at death */
node mote_age_at(const site *at);
node mote_progress_at(const site *at);

#endif
