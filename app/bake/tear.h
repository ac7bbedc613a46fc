/* Whether repeating births would tear an effect. Each repeat has its own `time`, from 0, so neighbouring particles of
 * two repeats are a period apart in it. If their update reads `time`, they can part company. */
#ifndef MOTE_APP_BAKE_TEAR_H
#define MOTE_APP_BAKE_TEAR_H

#include "stage.h"

/* Follows two like crowds of each emitter, born a period apart, for so many seconds. It sets torn[i] if those of
 * emitter i come to look unlike. They are compared as crowds, so turbulence that only stirs one differently is no tear.
 */
bool find_tears(const stage *shown, double period, double seconds, bool *torn);

#endif
